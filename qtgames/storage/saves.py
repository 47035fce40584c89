"""The saved-game file: one copy of a session, as JSON."""

import codecs
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.games.attachments import digest_of
from qtgames.games.catalogue import load_game
from qtgames.games.values import Count, Key, Name
from qtgames.session.codec import Decoder, Malformed
from qtgames.session.download import unusable
from qtgames.session.state import SessionState
from qtgames.session.upgrades import TooNew, read_copy
from qtgames.storage.attachments import home_attachments, stored
from qtgames.storage.files import read_file, write_file
from qtgames.storage.versioned_json import Steps, upgraded

SUFFIX = ".qtgame"
VERSION = 1
STEPS: Steps = {}
"""For what surrounds the copy, which has a chain of its own and is passed on unread."""

_MOST_BYTES = limits.SAVED_GAME_BYTES + limits.ATTACHMENT_BYTES * 3 // 2
_FORMAT = b'"qtgames saved game"'
_Token = Annotated[str, Meta(max_length=64)]


class UnusableSave(BadFile):
    """It is a saved game, whatever its name, but cannot be opened."""


class KeptGuest(Struct, frozen=True):
    """Someone who plays through this member, from a browser."""

    id: _Token
    """Their keys are derived from it."""
    device: _Token
    """A digest of what their browser is known by."""
    link: _Token
    """The secret with which they came."""
    name: Name
    key: Key


class KeptGuests(Struct, frozen=True):
    """What lets the same browsers back into the same seats when a game is continued."""

    port: Annotated[int, Meta(ge=0, le=65_535)]
    link: _Token
    """Empty if it has been withdrawn."""
    guests: Annotated[tuple[KeptGuest, ...], Meta(max_length=limits.SERVER_MEMBERS)]


class SavedGame(Struct, frozen=True, kw_only=True):
    format: Literal["qtgames saved game"] = "qtgames saved game"
    version: int = VERSION
    saved_ms: Count
    player: Name
    """The name to open it under again, which gives the same seat."""
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    address: str
    secure: bool
    password_check: Annotated[str, Meta(max_length=16)] = ""
    """Sixteen bits keyed by the player's secret: enough to catch a slip, and no more."""
    replaced: bool = False
    """It lost a merge, or went on without this player, so it is only for looking at."""
    resumable: bool = True
    """False where the transport cannot open a game again."""
    played_ms: Count | UnsetType = UNSET
    rack_order: Annotated[tuple[Count, ...], Meta(max_length=32)] | UnsetType = UNSET
    """Each tile's place in the sorted rack."""
    browsers: KeptGuests | UnsetType = UNSET
    """Only in the history, and only until the game is over."""
    copy: SessionState
    attachments: tuple[bytes, ...] | UnsetType = UNSET
    """What the copy names, in a file that may be taken elsewhere. They are unchecked."""


class _Header(Struct):
    format: Literal["qtgames saved game"]
    version: int


_decode_header = Decoder[_Header](_Header, json=True)
_decode_parts = Decoder[dict[str, msgspec.Raw]](dict[str, msgspec.Raw], json=True)
_decode_plain = Decoder[Any](Any, json=True)


def write_save(path: Path, saved: SavedGame, *, private: bool = False) -> None:
    """One that is not ``private`` may be taken elsewhere, so it carries its attachments."""
    if not private:
        named = load_game(saved.copy.game).attachments(saved.copy.state.options)
        saved = replace(saved, attachments=tuple(filter(None, map(stored, named))) or UNSET)
    write_file(path, msgspec.json.encode(saved) + b"\n", private=private)


def read_save(path: Path) -> SavedGame:
    """Any attachments that it carries join this computer's, where its game will look for them."""
    saved = parse_save(path, read_file(path, _MOST_BYTES))
    if saved.attachments:
        _keep_attachments(path, saved)
    return replace(saved, attachments=UNSET)


def _keep_attachments(path: Path, saved: SavedGame) -> None:
    game, store = load_game(saved.copy.game), home_attachments()
    named = game.attachments(saved.copy.state.options)
    for data in saved.attachments or ():
        if (digest := digest_of(data)) in named and store.get(digest) is None:
            try:
                store.add(data, game.check_attachment).result()
            except Refused as error:
                raise UnusableSave(f"{path}: {unusable(named[digest], error)}") from None


def parse_save(path: Path, data: bytes) -> SavedGame:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        header = _decode_header(data)
    except Malformed as error:
        if _FORMAT in data:
            raise _damaged(path, error) from None
        sentence = _("{path} is not a saved game.") if data.strip() else _("{path} is empty.")
        raise BadFile(sentence.format(path=path)) from None
    try:
        if header.version > VERSION:
            raise TooNew
        return _decode(data)
    except TooNew as error:
        if error.option:
            sentence = _(
                "{path} has the option “{option}”, so it needs a newer qtgames. "
                "Update it on this computer."
            )
        else:
            sentence = _("{path} was saved by a newer qtgames. Update it on this computer.")
        raise UnusableSave(sentence.format(path=path, option=error.option)) from None
    except (Malformed, msgspec.ValidationError) as error:
        raise _damaged(path, error) from None
    except Refused as error:
        raise UnusableSave(f"{path}: {error}") from None


def _damaged(path: Path, cause: Exception) -> BadFile:
    return UnusableSave(
        _("{path} is a damaged saved game: {cause}.").format(path=path, cause=cause)
    )


def _decode(data: bytes) -> SavedGame:
    parts = _decode_parts(data)
    if len(data) - len(parts.get("attachments", b"")) > limits.SAVED_GAME_BYTES:
        raise Refused(_("It is too large: the limit is 1 MiB, apart from a word list."))
    fields = {k: raw if k == "copy" else _decode_plain(bytes(raw)) for k, raw in parts.items()}
    fields = upgraded(fields, STEPS)
    if "copy" in fields:
        fields["copy"] = read_copy(bytes(fields["copy"]), json=True)
    return msgspec.convert(fields, SavedGame)
