"""The .deb: the bundle in /usr/lib, with its commands, menu entry, icons and file types."""

import gzip
import hashlib
import os
import platform
import shutil
import subprocess
import time
from email.utils import formatdate
from pathlib import Path
from string import Template

from app_icon import DRAWING, draw_icon
from contents import ENGINE, PROJECT, ROOT, SYSTEM_LIBRARIES

from qtgames import __version__

_FILES = ROOT / "packaging" / "linux"
_MAINTAINER = f"The qtgames authors <{os.environ.get('DEBEMAIL', 'qtgames@example.org')}>"
_CONTROL = """\
Package: qtgames
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {kib}
Depends: {depends}
Recommends: fonts-dejavu-core | fonts-noto-core, xdg-utils
Section: games
Priority: optional
Description: {summary}
 Take 4, Gomoku, tic-tac-toe, Scrabble and Mazewar. Play the people nearby with
 no server and no address to type, play through a server, or play the computer.
"""


def build_deb(bundle: Path, tree: Path, into: Path) -> Path:
    shutil.rmtree(tree, ignore_errors=True)
    built_s = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))
    _add_program(bundle, tree / "usr")
    _add_desktop_files(tree / "usr" / "share", built_s)
    _add_documents(tree / "usr" / "share" / "doc" / "qtgames", built_s)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    _add_control(tree, architecture)
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            runs = path.is_dir() or path == tree / "usr" / "lib" / "qtgames" / "qtgames"
            path.chmod(0o755 if runs else 0o644)
    deb = into / f"qtgames_{__version__}_{architecture}.deb"
    command = ["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", str(tree), str(deb)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return deb


def _add_program(bundle: Path, usr: Path) -> None:
    shutil.copytree(bundle, usr / "lib" / "qtgames", symlinks=True)
    (usr / "bin").mkdir()
    for command in ("qtgames", ENGINE):
        (usr / "bin" / command).symlink_to("../lib/qtgames/qtgames")


def _add_desktop_files(share: Path, built_s: int) -> None:
    date = time.strftime("%Y-%m-%d", time.gmtime(built_s))
    for folder, name in (
        ("applications", "qtgames.desktop"),
        ("metainfo", "org.qtgames.qtgames.metainfo.xml"),
        ("mime/packages", "qtgames.xml"),
    ):
        text = Template((_FILES / name).read_text(encoding="utf-8"))
        _write(share / folder / name, text.substitute(version=__version__, date=date).encode())
    icons = share / "icons" / "hicolor"
    _write(icons / "scalable" / "apps" / "qtgames.svg", DRAWING.read_bytes())
    for pixels in (16, 32, 48, 64, 128, 256):
        draw_icon(icons / f"{pixels}x{pixels}" / "apps" / "qtgames.png", pixels)


def _add_documents(folder: Path, built_s: int) -> None:
    others = "\nThe licences of the parts that come with it are in /usr/lib/qtgames/licences.\n"
    _write(folder / "copyright", (ROOT / "LICENSE").read_bytes() + others.encode())
    changes = (
        f"qtgames ({__version__}) stable; urgency=medium\n\n  * Version {__version__}.\n\n"
        f" -- {_MAINTAINER}  {formatdate(built_s).replace('-0000', '+0000')}\n"
    )
    _write(folder / "changelog.gz", gzip.compress(changes.encode(), mtime=0))


def _add_control(tree: Path, architecture: str) -> None:
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    sums = (
        f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n"
        for path in files
    )
    _write(tree / "DEBIAN" / "md5sums", "".join(sums).encode())
    # Python and some libraries come from this system, so they may need all of its glibc.
    others = sorted(set(SYSTEM_LIBRARIES.values()) - {"libc6"})
    depends = [f"libc6 (>= {platform.libc_ver()[1]})", *others]
    summary = PROJECT["description"]
    control = _CONTROL.format(
        version=__version__,
        architecture=architecture,
        maintainer=_MAINTAINER,
        kib=sum(path.stat().st_size // 1024 + 1 for path in files),
        depends=", ".join(depends),
        summary=summary[0].lower() + summary[1:],
    )
    _write(tree / "DEBIAN" / "control", control.encode())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
