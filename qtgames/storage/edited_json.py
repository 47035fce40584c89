"""Reading a JSON object that a person may have edited. A slip costs only the value that it is in.

A sound file is read by ``json`` alone, since the settings are needed before the first paint.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.storage.files import aside_path, read_file, write_file

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

Weed = Callable[[dict[str, Any]], dict[Place, str]]
"""Removes the values that make no sense, and gives a sentence for each."""

_MOST_SLIPS = 5


def read_object(path: Path, weed: Weed, on_damage: Callable[[str], None]) -> dict[str, Any]:
    """Empty if there is no file. One with slips is reported, copied aside and written clean."""
    try:
        path.stat()
    except OSError:
        return {}
    data = read_file(path, MIB)
    try:
        stored = json.loads(data)
        if isinstance(stored, dict) and not weed(stored):
            return stored
    except (ValueError, RecursionError):
        pass
    from qtgames.storage.json_salvage import Salvage

    found = Salvage(data)
    for place, cause in weed(found.stored).items():
        found.blame(place, cause)
    notice = [_("{path} could not be read as it was written.").format(path=path), ""]
    notice += (
        _("Line {line}: {cause}").format(line=line, cause=cause)
        for line, cause in found.slips(_MOST_SLIPS)
    )
    on_damage("\n".join([*notice, "", _mend(path, data, found.stored)]))
    return found.stored


def write_object(path: Path, stored: dict[str, Any]) -> None:
    write_file(path, f"{json.dumps(stored, indent=2)}\n".encode(), private=True)


def _mend(path: Path, original: bytes, stored: dict[str, Any]) -> str:
    aside = aside_path(path)
    try:
        write_file(aside, original, private=True)
        if read_file(path, MIB) == original:  # Or else another copy of qtgames has mended it.
            write_object(path, stored)
    except BadFile as error:
        return _("Whatever could be read is in use. {cause}").format(cause=error)
    return _("Whatever could be read was kept. The old file is now {path}.").format(path=aside)
