"""What is remembered between runs, in one JSON file that several running copies can share.

This is read before the first window is painted, so it imports little.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from qtgames.common import ports
from qtgames.common.errors import BadFile
from qtgames.common.i18n import ENGLISH, LANGUAGES, _, language_for
from qtgames.common.limits import MIB, PLAYER_NAME_CHARS
from qtgames.storage.edited_json import Place, read_object, write_object
from qtgames.storage.files import home, read_file
from qtgames.storage.versioned_json import Steps, read_shared, version_of

VERSION = 1
STEPS: Steps = {}
_CHOICES = {"level": ("easy", "medium", "hard"), "theme": ("system", "light", "dark")}


class Settings(NamedTuple):
    name: str = ""
    visible: bool = True
    """Whether other lobbies show this person, and so can invite them."""
    game: str = "take4"
    level: str = "medium"
    first: bool = True
    """Whether to move first against the computer."""
    language: str = ""
    """Empty for the system's."""
    theme: str = "system"
    animation: bool = True
    muted: bool = False
    move_numbers: bool = False
    rows_from_bottom: bool = False
    """Like ``move_numbers``, for the Gomoku board."""
    servers: Sequence[str] = []
    host: str = ""
    port: int = ports.SERVER
    protocol: str = "qtgames"
    protocol_port: int = 0
    """Like ``protocol`` and ``host``, as last given to Connect. 0 is the protocol's usual one."""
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
    server: Mapping[str, str] = {}
    """The switches of the server's window. The owner's rules are kept with its games."""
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
            write_object(path, {"version": VERSION, **stored, **changed})
    return after


def chosen_language() -> str:
    """It is needed before anything can be said, so slips are left for ``load_settings`` to tell."""
    try:
        data = read_file(home() / "settings.json", MIB)
    except BadFile:
        return ""
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError):
        from qtgames.storage.json_salvage import Salvage

        stored = Salvage(data).stored
    return _typed(stored).language if isinstance(stored, dict) else ""


def default_name() -> str:
    """The remembered name, or else the login name."""
    return load_settings().name or login_name()


def login_name() -> str:
    import getpass

    try:
        name = getpass.getuser()[:PLAYER_NAME_CHARS].strip()
    except (OSError, KeyError, ImportError):  # The last is how Windows has none, before 3.13.
        name = ""
    return name[0].upper() + name[1:] if name and name.isprintable() else _("Player")


def _read(on_damage: Callable[[str], None]) -> tuple[dict[str, Any], Path]:
    return read_shared(
        home() / "settings.json", VERSION, STEPS, lambda path: read_object(path, _weed, on_damage)
    )


def _typed(stored: Mapping[str, Any]) -> Settings:
    fields = Settings._field_defaults.items()
    values = {k: stored[k] if _fits(k, stored.get(k)) else usual for k, usual in fields}
    values |= {k: values[k].strip().lower() for k in _CHOICES}
    values["language"] = _language(values["language"])
    return Settings(**values)


def _language(typed: str) -> str | None:
    """The code for ``DE``, ``de_AT`` or ``Deutsch``. None if there is no such translation."""
    text = typed.strip()
    if text.lower() in ("", "system"):
        return ""
    for code, name in LANGUAGES.items():
        if text.lower() in (code, name.lower()) or text[:3].lower() in (f"{code}_", f"{code}-"):
            return code
    return None if language_for([text]) is ENGLISH else text


def _fits(name: str, value: Any) -> bool:
    if type(value) is not type(Settings._field_defaults[name]):
        return False
    if name in _CHOICES:
        return value.strip().lower() in _CHOICES[name]
    if name == "language":
        return _language(value) is not None
    return not _misfits(name, value)


def _misfits(name: str, value: object) -> list[Any]:
    """The keys or indexes of the items that do not belong in a setting that holds several."""
    listed = enumerate(value) if isinstance(value, list) else ()
    items = value.items() if isinstance(value, dict) else listed
    return [key for key, item in items if not isinstance(item, dict if name == "options" else str)]


def _weed(stored: dict[str, Any]) -> dict[Place, str]:
    causes: dict[Place, str] = {}
    if version_of(stored) != VERSION:  # It may rightly hold other kinds of value.
        return causes
    for name, usual in Settings._field_defaults.items():
        if name not in stored or _fits(name, value := stored[name]):
            continue
        if type(value) is type(usual) and not isinstance(usual, str):
            for key in reversed(_misfits(name, value)):
                del value[key]
                causes[name, key] = _("This does not belong in “{name}”.").format(name=name)
        else:
            del stored[name]
            causes[name,] = _wanted(name, usual)
    return causes


def _wanted(name: str, usual: object) -> str:
    if choices := LANGUAGES if name == "language" else _CHOICES.get(name):
        sentence = _("“{name}” must be one of: {choices}.")
        return sentence.format(name=name, choices=", ".join(choices))
    return {
        bool: _("“{name}” must be true or false, without quotes."),
        int: _("“{name}” must be a whole number, without quotes."),
        str: _("“{name}” must be a text in double quotes."),
        list: _("“{name}” must be a list in square brackets."),
        dict: _("“{name}” must be names and values in curly brackets."),
    }[type(usual)].format(name=name)
