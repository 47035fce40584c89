"""Build the application for this system, and what people download, into dist/."""

import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from contents import ENGINE, ROOT
from debian import build_deb
from installer import build_installer, find_makensis
from libpython import has_libpython

from qtgames import __version__
from qtgames.common import system_libraries

DIST, WORK = ROOT / "dist", ROOT / "build" / "app"
FOLDER = DIST / "qtgames"
MOST_BYTES = 70_000_000


def main() -> None:
    _check_tools()
    for old in DIST.glob("qtgames[-_]*"):
        if old.suffix in (".deb", ".exe", ".zip") or "-linux-" in old.name:
            old.unlink()
    spec = ROOT / "packaging" / "qtgames.spec"
    options = ["--noconfirm", "--clean", "--log-level=WARN", "--distpath", DIST, "--workpath", WORK]
    _run(sys.executable, "-m", "PyInstaller", *options, spec)
    pack = {"win32": _windows, "darwin": _macos}.get(sys.platform, _linux)
    for path in pack():
        size = path.stat().st_size
        print(f"{path.relative_to(ROOT)}: {size / 1e6:.1f} MB")
        if size >= MOST_BYTES:
            raise SystemExit(f"A download must stay under {MOST_BYTES / 1e6:.0f} MB.")


def _check_tools() -> None:
    if find_spec("PyInstaller") is None:
        raise SystemExit("PyInstaller is missing. Install it with: pip install -e '.[app]'")
    if not has_libpython():
        raise SystemExit(
            "This Python has no shared library to put in the bundle. On Debian and Ubuntu, install "
            "libpython3-dev and run: make app PYTHON=/usr/bin/python3 VENV=build/venv"
        )
    if command := system_libraries.install_command():
        raise SystemExit(f"Libraries that go in the bundle are missing. Run: sudo {command}")
    if sys.platform.startswith("linux") and not all(map(shutil.which, ("objdump", "strip"))):
        raise SystemExit("objdump and strip are missing. Install the package binutils.")


def _linux() -> list[Path]:
    # Wheels are stripped already, and stripping again breaks libraries that were patched.
    _run("strip", *FOLDER.glob("_internal/libpython*"), *FOLDER.glob("**/lib-dynload/*.so"))
    _show_licences(FOLDER)
    (FOLDER / ENGINE).symlink_to("qtgames")
    tarball = _download("linux", "tar.gz")
    with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
        archive.add(FOLDER, FOLDER.name, filter=_ownerless)
    if not shutil.which("dpkg-deb"):
        print("There is no dpkg-deb here, so no .deb is made.")
        return [tarball]
    return [tarball, build_deb(FOLDER, WORK / "deb", DIST)]


def _windows() -> list[Path]:
    _show_licences(FOLDER)
    archive = _download("windows", "zip")
    shutil.make_archive(str(archive.with_suffix("")), "zip", DIST, FOLDER.name)
    if not find_makensis():
        print("There is no NSIS here, so no installer is made.")
        return [archive]
    return [archive, build_installer(archive)]


def _macos() -> list[Path]:
    archive = _download("macos", "zip")
    _run("ditto", "-c", "-k", "--keepParent", DIST / "qtgames.app", archive)  # It keeps links.
    return [archive]


def _show_licences(folder: Path) -> None:
    """Beside the program, as well as inside where About reads them."""
    resources = folder / "_internal" / "qtgames" / "resources"
    shown = shutil.copytree(resources / "licences", folder / "licences")
    shutil.copyfile(ROOT / "LICENSE", shown / "qtgames.txt")
    for notice in resources.glob("words/*/NOTICE.txt"):
        shutil.copyfile(notice, shown / f"words-{notice.parent.name}.txt")


def _download(system: str, suffix: str) -> Path:
    return DIST / f"qtgames-{__version__}-{system}-{platform.machine().lower()}.{suffix}"


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def _run(*command: str | Path) -> None:
    if status := subprocess.run(command, check=False).returncode:
        raise SystemExit(status)


if __name__ == "__main__":
    main()
