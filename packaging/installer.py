"""The Windows installer, made from the Windows zip by NSIS, which runs on any system.

build_app.py calls this on Windows. Elsewhere: python packaging/installer.py ZIP
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from app_icon import draw_icon

_SCRIPT = Path(__file__).resolve().parent / "windows" / "installer.nsi"


def find_makensis() -> str | None:
    """Its own installer does not put it on the path."""
    programs = os.environ.get("PROGRAMFILES(X86)")
    usual = programs and shutil.which("makensis", path=Path(programs, "NSIS"))
    return shutil.which("makensis") or usual or None


def four_numbers(version: str) -> tuple[int, ...]:
    """As Windows wants a version."""
    numbers = re.findall(r"\d+", re.split(r"[^\d.]", version)[0])
    return (*map(int, numbers), 0, 0, 0, 0)[:4]


def build_installer(archive: Path) -> Path:
    """Beside the zip, and of the version that its name gives."""
    if (makensis := find_makensis()) is None:
        raise SystemExit("makensis is missing. Install NSIS 3.")
    named = re.fullmatch(r"qtgames-(\d[^-]*)-windows-\w+\.zip", archive.name)
    if named is None or not archive.is_file():
        raise SystemExit(f"{archive} is not a qtgames-VERSION-windows-MACHINE.zip.")
    installer = archive.resolve().with_name(f"{archive.stem}-setup.exe")
    with tempfile.TemporaryDirectory() as work:
        shutil.unpack_archive(archive, work)
        bundle = Path(work, "qtgames")
        names = {
            "VERSION": named[1],
            "FOUR_NUMBERS": ".".join(map(str, four_numbers(named[1]))),
            "BUNDLE": bundle,
            "KIB": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
            "ICON": draw_icon(Path(work, "qtgames.ico"), 256),
            "OUTPUT": installer,
        }
        defined = (f"-D{name}={value}" for name, value in names.items())
        command = [makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, str(_SCRIPT)]
        if status := subprocess.run(command, check=False).returncode:
            raise SystemExit(status)
    return installer


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    print(build_installer(Path(sys.argv[1])))
