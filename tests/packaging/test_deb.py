import os
import re
import shutil
import subprocess

import pytest

import qtgames
from qtgames.games.scrabble.tile_sets import LANGUAGES
from qtgames.storage.saves import SUFFIX
from tests.packaging.bundle import LINUX, download
from tests.packaging.scripts import ROOT, script


def said(*command, **options):
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT, **options)


@pytest.fixture(scope="module")
def usr(packages_wanted, tmp_path_factory):
    if not LINUX:
        pytest.skip("only Linux has a .deb")
    root = tmp_path_factory.mktemp("deb")
    said("dpkg-deb", "--extract", download("*.deb"), root)
    yield root / "usr"
    shutil.rmtree(root)


def test_the_commands_run_through_their_links(usr):
    assert said(usr / "bin" / "pbrain-qtgames", input="START 15\nEND\n") == "OK\n"
    assert said(usr / "bin" / "qtgames", "--version") == f"qtgames {qtgames.__version__}\n"


def test_the_menu_entry_and_the_appstream_data_are_valid(usr):
    assert said("desktop-file-validate", usr / "share/applications/qtgames.desktop") == ""
    (metainfo,) = usr.glob("share/metainfo/*.xml")
    assert "successful" in said("appstreamcli", "validate", "--no-net", metainfo)
    assert len(list(usr.glob("share/icons/hicolor/*/apps/qtgames.*"))) == 7


def test_the_menu_entry_claims_the_types_of_saves_and_records(usr):
    said("update-mime-database", usr / "share" / "mime")
    globs = (usr / "share/mime/globs2").read_text()
    types = {suffix: kind for kind, suffix in re.findall(r"(?m)^\d+:(.+):\*(\.\w+)$", globs)}
    assert types.keys() == {SUFFIX, ".gcg", ".psq"}
    entry = (usr / "share/applications/qtgames.desktop").read_text()
    assert set(re.search("MimeType=(.*);", entry)[1].split(";")) == set(types.values())


def test_every_library_is_in_the_package_or_depended_on(usr):
    contents = script("contents")
    binaries = [path for path in usr.rglob("*.so*") if path.name != "libqgtk3.so"]
    wanted = set().union(*map(contents.imports, binaries)) - {path.name for path in binaries}
    glibc = re.compile(r"ld-linux|lib(c|m|mvec|dl|rt|pthread|util)\.so")
    depends = said("dpkg-deb", "--field", download("*.deb"), "Depends").strip().split(", ")
    for library in wanted:
        assert glibc.match(library) or contents.SYSTEM_LIBRARIES.get(library) in depends, library


def test_every_part_has_its_licence(usr):
    texts = {path.stem.lower(): path.read_text() for path in usr.glob("lib/qtgames/licences/*")}
    needs = {re.match(r"[\w-]+", one)[0] for one in script("contents").PROJECT["dependencies"]}
    libraries = (path for path in usr.glob("lib/qtgames/_internal/lib*") if not path.is_symlink())
    parts = {path.name.partition(".so")[0] for path in libraries if "python" not in path.name}
    parts |= needs - {"PySide6-Essentials"} | {"qt", "icu", "python", "qtgames"}
    parts |= {f"words-{language}" for language in LANGUAGES}
    assert parts <= {name for name, text in texts.items() if len(text) > 300}
    assert "LESSER GENERAL PUBLIC LICENSE" in texts["qt"]


def test_no_file_names_the_folder_that_it_was_built_in(usr):
    files = (path for path in usr.rglob("*") if path.is_file())
    # With what is in it, since a short name such as /src/ is part of many paths in the libraries.
    inside = re.compile(b"|".join(re.escape(os.fsencode(path)) for path in ROOT.iterdir()))
    assert [path for path in files if inside.search(path.read_bytes())] == []
