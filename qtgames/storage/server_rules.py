"""``rules.json`` in a server's folder: what its owner has decided, and about whom."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.games.values import Name
from qtgames.storage.files import read_file, write_file

FILE = "rules.json"
VERSION = 1


class Sanction(Struct, frozen=True, forbid_unknown_fields=True):
    """A mute or a removal. It follows the person's key, and so holds under any new name."""

    key: str
    name: Name
    spared: tuple[Name, ...] = ()
    """Others who shared that key at the time, as windows on one home folder do."""
    address: str = ""
    """It also holds for any older qtgames there, which has no key."""
    address_until_s: int = 0
    """Unix time until which it holds for everyone at that address."""


class _Versioned(Struct, frozen=True):
    version: int = VERSION


class ServerRules(_Versioned, frozen=True, forbid_unknown_fields=True):
    """A misspelt rule is refused, since to skip it would leave the server open."""

    owner: Name = ""
    owner_only: bool = False
    """Nobody else may make a session."""
    chat: bool = True
    class_password: Annotated[bytes, Meta(min_length=32, max_length=32)] | None = None
    """Stretched."""
    admitted: tuple[str, ...] = ()
    """The keys of those who need not give the class password again, the latest last."""
    muted: tuple[Sanction, ...] = ()
    removed: tuple[Sanction, ...] = ()


def read_rules(folder: Path) -> ServerRules:
    """Raises ``BadFile``: to start without them would let in those who were to be kept out."""
    path = folder / FILE
    if not path.exists():
        return ServerRules()
    data = read_file(path, 4 * MIB)
    try:
        stored = json.loads(data)
        if msgspec.convert(stored, _Versioned).version > VERSION:
            sentence = _("{path} was written by a newer qtgames. Update it on this computer.")
            raise BadFile(sentence.format(path=path))
        return msgspec.convert(stored, ServerRules)
    except (ValueError, RecursionError) as error:
        sentence = _(
            "The server's rules in {path} are damaged ({cause}). Put back a backup, or move the "
            "file away to start with no class password and nobody removed."
        )
        raise BadFile(sentence.format(path=path, cause=error)) from None


def write_rules(folder: Path, rules: ServerRules) -> None:
    text = msgspec.json.format(msgspec.json.encode(rules, enc_hook=str), indent=2)
    write_file(folder / FILE, text + b"\n", private=True)
