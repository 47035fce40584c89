"""The key of each server whose address was typed, as it was on first use."""

import logging
from pathlib import Path
from typing import Any

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.storage.edited_json import Place, read_object, write_object
from qtgames.storage.files import home
from qtgames.storage.locks import taking_turns
from qtgames.storage.versioned_json import Steps, read_shared, version_of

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
    return read_object(path, _weed, log.warning)


def _weed(stored: dict[str, Any]) -> dict[Place, str]:
    if version_of(stored) != VERSION or not stored:
        return {}
    cause = _("“keys” must hold each server's address and key, both in double quotes.")
    if not isinstance(keys := stored.get("keys"), dict):
        stored["keys"] = {}
        return {("keys",): cause}
    stored["keys"] = {server: key for server, key in keys.items() if isinstance(key, str)}
    return {("keys", server): cause for server in keys if server not in stored["keys"]}


def _write(path: Path, keys: dict[str, str]) -> None:
    write_object(path, {"version": VERSION, "keys": keys})
