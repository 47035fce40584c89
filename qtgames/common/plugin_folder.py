"""The folder ``plugins`` in the home folder: wheels, and what ``pip install --target`` leaves."""

import re
import sys
import zipfile
from pathlib import Path

from qtgames.common.home import home
from qtgames.common.i18n import _
from qtgames.common.system_errors import cause_of


def add_to_path() -> list[tuple[str, str]]:
    """Make its packages importable. Gives each file that cannot be used, with the reason.

    They go last, so a copy of qtgames or Qt that pip put there is never the one imported.
    """
    folder = (home() / "plugins").absolute()
    try:
        files = sorted(folder.iterdir(), key=_by_version, reverse=True)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        return [(str(folder), cause_of(error))]
    sys.path.append(str(folder))
    unusable = []
    for path in files:
        name = path.name.lower()
        if name.startswith("."):  # Such as the companion that macOS gives a copied file.
            continue
        if name.endswith(".whl") and not (fault := _fault_in(path)):
            sys.path.append(str(path))
        elif name.endswith(".whl"):
            unusable.append((str(path), fault))
        elif name.endswith((".tar.gz", ".zip")):
            unusable.append((str(path), _("It is not a wheel. Install it there with pip.")))
    return unusable


def _by_version(path: Path) -> str:
    """Orders 1.10 after 1.9."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(10), path.name)


def _fault_in(wheel: Path) -> str:
    try:
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
    except Exception as error:  # A damaged archive raises many kinds.
        return _("It cannot be read as a wheel: {cause}.").format(cause=error)
    if any(name.endswith((".so", ".pyd")) for name in names):
        return _("It holds compiled code, which cannot run from a wheel. Install it with pip.")
    return ""
