"""What goes into the bundle, of all that PyInstaller finds or misses."""

import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePath

from qtgames import __version__

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

ENGINE = "pbrain-qtgames"
"""The program again, under the kind of name by which Gomocup managers know an engine."""

Entry = tuple[str, str, str]
"""PyInstaller's: the place in the bundle, the source and the kind."""

UNSEEN_MODULES = ("_cffi_backend", "pkgutil")
"""Which cryptography and miniaudio import from compiled code, and nats through ``__import__``."""

PACKAGES_WITH_DATA = ("confusable_homoglyphs",)
"""Which read files from beside their modules."""

PLUGIN_MODULES = (
    *("array", "base64", "bisect", "cmath", "colorsys", "configparser", "copy", "csv"),
    *("dataclasses", "datetime", "decimal", "difflib", "fractions", "graphlib", "gzip", "hashlib"),
    *("heapq", "hmac", "html", "importlib.resources", "json", "pickle", "pprint", "queue"),
    *("secrets", "shlex", "sqlite3", "ssl", "statistics", "string", "struct", "textwrap"),
    *("tomllib", "unicodedata", "uuid", "xml.etree.ElementTree", "zipfile"),
    *("PySide6.QtCore", "PySide6.QtGui", "PySide6.QtSvg", "PySide6.QtWidgets"),
)
"""Promised to plug-ins in docs/building.md, whether or not qtgames itself imports them."""

UNUSED_MODULES = (
    *("PyQt5", "PyQt6", "PySide2", "PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL"),
    *("setuptools", "pkg_resources", "distutils", "pycparser", "cffi", "multiprocessing"),
    *("tkinter", "unittest", "pydoc", "doctest", "pdb", "readline", "curses", "lzma"),
    *("pytest", "_pytest", "pygments"),
    *("numpy", "scipy", "pandas", "matplotlib"),  # miniaudio and networkx would if they could.
)
_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)"
    r"|platformthemes/|platforminputcontexts/lib(compose|ibus)"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
    r"|(iconengines|imageformats)/(lib)?qsvg"
)
_UNUSED_QT = re.compile(r"Qt6?(Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard)|opengl32sw")
_PART_OF_WINDOWS = ("api-ms-win-", "ucrtbase.")
_NOT_OF_THE_ENGINE = re.compile(
    r"(aiohttp|cryptography|idna|nats|networkx|segno"
    r"|qtgames\.(client|hosting|net|session|tournament|transports|ui|web))\b"
)

SYSTEM_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libcrypto.so.3": "libssl3",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libmvec.so.1": "libc6",
    "libssl.so.3": "libssl3",
    "libstdc++.so.6": "libstdc++6",
    "libuuid.so.1": "libuuid1",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
"""With their Debian packages. Every Linux desktop has these, and its drivers, themes and fonts
need its own versions."""

_GTK_THEME = "libqgtk3.so"
"""Qt loads it only on a desktop that has GTK, so what it needs is always there."""


def own_modules() -> list[str]:
    """All of them, since games, boards, transports and commands are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("qtgames/**/*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if name != "qtgames.__main__")


def resources() -> Iterator[Entry]:
    for path in sorted(ROOT.glob("resources/**/*")):
        if path.is_file() and path.suffix not in (".pyc", ".po", ".pot"):
            yield str("qtgames" / path.relative_to(ROOT)), str(path), "DATA"


def metadata() -> dict[str, str]:
    """Written afresh: the installed copy may be stale, and names the folder it was built in."""
    groups = (
        f"[{group}]\n" + "".join(f"{name} = {path}\n" for name, path in points.items())
        for group, points in PROJECT.get("entry-points", {}).items()
    )
    folder = f"qtgames-{__version__}.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.4\nName: qtgames\nVersion: {__version__}\n",
        f"{folder}/entry_points.txt": "\n".join(groups),
        f"{folder}/licenses/LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8"),
    }


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _is_wanted(PurePath(entry[0]).as_posix())]
    if not sys.platform.startswith("linux"):
        return kept
    needed = _needed_libraries(kept)
    return [entry for entry in kept if not _is_library(entry) or _name(entry) in needed]


def for_the_engine(modules: list[Entry]) -> list[Entry]:
    """Each program carries its own copy of its modules, and the engine needs few."""
    return [module for module in modules if not _NOT_OF_THE_ENGINE.match(module[0])]


def _is_wanted(place: str) -> bool:
    if place.startswith(_PART_OF_WINDOWS):
        return False
    if not place.startswith("PySide6/"):
        return not _UNUSED_QT.search(place) and not place.endswith("/RECORD")
    if plugin := place.partition("/plugins/")[2]:
        return bool(_PLUGINS.match(plugin))
    return "/translations/" not in place and not _UNUSED_QT.search(place)


def _name(entry: Entry) -> str:
    return PurePath(entry[0]).name


def _is_library(entry: Entry) -> bool:
    """As opposed to a plug-in or an extension module, which are loaded by name."""
    return entry[2] in ("BINARY", "SYMLINK") and "/plugins/" not in entry[0]


def _needed_libraries(entries: list[Entry]) -> set[str]:
    libraries = {_name(one): one[1] for one in entries if one[2] == "BINARY" and _is_library(one)}
    needed = {name for name in libraries if name.startswith("libpython")}
    waiting = [libraries[name] for name in needed] + [
        one[1]
        for one in entries
        if one[2] in ("BINARY", "EXTENSION") and not _is_library(one) and _name(one) != _GTK_THEME
    ]
    while waiting:
        for name in imports(Path(waiting.pop())) - needed - SYSTEM_LIBRARIES.keys():
            if name in libraries:
                needed.add(name)
                waiting.append(libraries[name])
    return needed


def imports(binary: Path) -> set[str]:
    """The libraries that it names itself. ``ldd`` would add all that those need."""
    headers = subprocess.check_output(["objdump", "-p", binary], text=True)
    return set(re.findall(r"NEEDED\s+(\S+)", headers))
