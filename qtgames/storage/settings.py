"""What is remembered between runs, in one JSON file that several running copies can share.

This is read before the first window is painted, so it imports little.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from qtgames.common import ports
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB, PLAYER_NAME_CHARS
from qtgames.storage.files import home, read_file, set_aside, write_file
from qtgames.storage.versioned_json import Steps, read_shared

VERSION = 1
STEPS: Steps = {}


class Settings(NamedTuple):
    name: str = ""
    visible: bool = True
    """Whether other lobbies show this person, and so can invite them."""
    game: str = "take4"
    level: str = "medium"
    first: bool = True
    """Whether to move first against the computer."""
    theme: str = "system"
    animation: bool = True
    muted: bool = False
    move_numbers: bool = False
    rows_from_bottom: bool = False
    """Like ``move_numbers``, for the Gomoku board."""
    servers: Sequence[str] = []
    host: str = ""
    port: int = ports.SERVER
    timeout_s: int = 10
    """How long to wait for a server to answer."""
    interfaces: str = ""
    """As ``QTGAMES_INTERFACES``, which overrides it."""
    browser: str = ""
    """A command that opens the manual; empty for the system's browser."""
    engines: Mapping[str, str] = {}
    """A command line for each Gomocup engine's name."""
    options: Mapping[str, Any] = {}
    """The options last used for each game."""
    windows: Mapping[str, str] = {}
    """Sizes and splitter positions, as Qt encodes them."""


def _log(notice: str) -> None:
    import logging

    logging.getLogger(__name__).warning(notice)


def load_settings(on_damage: Callable[[str], None] = _log) -> Settings:
    """Never fails: a value that makes no sense gives way to its default."""
    try:
        stored, _path = _read(on_damage)
    except BadFile as error:
        stored = {}
        on_damage(str(error))
    return _typed(stored)


def update_settings(change: Callable[[Settings], Settings]) -> Settings:
    """Apply a change to the file as it is now, keeping what other copies and versions wrote."""
    from qtgames.storage.locks import taking_turns

    with taking_turns("settings"):
        stored, path = _read(_log)
        before = _typed(stored)
        after = change(before)
        changed = {k: v for k, v in after._asdict().items() if v != getattr(before, k)}
        if changed:
            text = json.dumps({"version": VERSION, **stored, **changed}, indent=2)
            write_file(path, f"{text}\n".encode(), private=True)
    return after


def default_name() -> str:
    """The remembered name, or else the login name."""
    return load_settings().name or login_name()


def login_name() -> str:
    import getpass

    try:
        name = getpass.getuser()[:PLAYER_NAME_CHARS].strip()
    except (OSError, KeyError):
        name = ""
    return name[0].upper() + name[1:] if name and name.isprintable() else _("Player")


def _read(on_damage: Callable[[str], None]) -> tuple[dict[str, Any], Path]:
    return read_shared(
        home() / "settings.json", VERSION, STEPS, lambda path: _load(path, on_damage)
    )


def _load(path: Path, on_damage: Callable[[str], None]) -> dict[str, Any]:
    try:
        path.stat()
    except OSError:
        return {}
    try:
        stored = json.loads(read_file(path, MIB))
    except (ValueError, RecursionError):
        stored = None
    if isinstance(stored, dict):
        return stored
    notice = _("The settings were damaged and start afresh. The old file is now {path}.")
    on_damage(notice.format(path=set_aside(path)))
    return {}


def _typed(stored: Mapping[str, Any]) -> Settings:
    fields = Settings._field_defaults.items()
    values = {k: stored[k] if _fits(k, stored.get(k)) else usual for k, usual in fields}
    return Settings(**values | {k: values[k].strip().lower() for k in ("level", "theme")})


def _fits(name: str, value: object) -> bool:
    if type(value) is not type(Settings._field_defaults[name]):
        return False
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return all(isinstance(item, dict if name == "options" else str) for item in items)
