"""The system libraries that Qt needs on Linux, and the one command that installs any missing.

The Makefile runs this file before there is an environment, so it imports nothing of ours.
"""

import ctypes
import shutil
import sys

_MANAGERS = (
    "apt-get install -y",
    "dnf install -y",
    "pacman -S --needed --noconfirm",
)
_PACKAGES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_command() -> str:
    """Empty if nothing is missing. Debian's names stand in on a system that is not known."""
    if not sys.platform.startswith("linux"):
        return ""
    kind = next((i for i, tool in enumerate(_MANAGERS) if shutil.which(tool.split()[0])), 0)
    missing = {names[kind] for library, names in _PACKAGES.items() if not _loads(library)}
    return f"{_MANAGERS[kind]} {' '.join(sorted(missing))}" if missing else ""


if __name__ == "__main__":
    print(install_command())
