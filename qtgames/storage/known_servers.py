"""The key of each server whose address was typed, as it was on first use."""

import json
import logging
from pathlib import Path
from typing import Any

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.storage.files import home, read_file, set_aside, write_file
from qtgames.storage.locks import taking_turns
from qtgames.storage.versioned_json import Steps, read_shared, upgraded, version_of

log = logging.getLogger(__name__)

VERSION = 1
STEPS: Steps = {}


def remember(server: str, key: str) -> str:
    """The key that ``host:port`` must have, which is ``key`` unless another is remembered."""
    with taking_turns("known-servers"):
        keys, path = _read()
        if server not in keys:
            try:
                _write(path, {**keys, server: key})
            except BadFile as error:
                log.warning(_("The server's key was not remembered. {cause}").format(cause=error))
    return keys.get(server, key)


def forget(server: str) -> bool:
    """Whether there was a key to forget."""
    with taking_turns("known-servers"):
        keys, path = _read()
        if keys.pop(server, None) is None:
            return False
        _write(path, keys)
    return True


def _read() -> tuple[dict[str, str], Path]:
    stored, path = read_shared(home() / "known-servers.json", VERSION, STEPS, _load)
    try:
        return _keys(stored), path
    except (KeyError, AttributeError):  # There is no file, or a newer one lists them otherwise.
        return {}, path


def _keys(stored: dict[str, Any]) -> dict[str, str]:
    return {server.strip().lower(): key.strip().lower() for server, key in stored["keys"].items()}


def _load(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        stored: dict[str, Any] = upgraded(json.loads(read_file(path, MIB)), STEPS)
        if version_of(stored) <= VERSION:
            _keys(stored)
        return stored
    except (ValueError, RecursionError, TypeError, KeyError, AttributeError):
        notice = _("The list of servers' keys was damaged and starts afresh. It is now {path}.")
        log.warning(notice.format(path=set_aside(path)))
        return {}


def _write(path: Path, keys: dict[str, str]) -> None:
    text = json.dumps({"version": VERSION, "keys": keys}, indent=2)
    write_file(path, f"{text}\n".encode(), private=True)
