"""The Windows installer: its script on any system, and on Windows the real one, run silently."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import qtgames
from tests.packaging.bundle import LINUX, PATIENCE_S, Computer, download, open_folder
from tests.packaging.scripts import ROOT, script

if sys.platform == "win32":
    import winreg

APPS_ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\qtgames"
CLASSES = r"Software\Classes"
IS_RUNNING, REFUSED = 3, 2


def compile_installer(archive):
    command = [sys.executable, ROOT / "packaging" / "installer.py", archive]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def nsis():
    if not script("installer").find_makensis():
        reason = "needs NSIS: `sudo apt-get install nsis`, or on Windows `choco install nsis`"
        is_required = LINUX and os.environ.get("CI") == "true"
        (pytest.fail if is_required else pytest.skip)(reason)


def test_the_script_compiles_with_no_warning_so_no_language_lacks_a_sentence(nsis, tmp_path):
    (tmp_path / "qtgames").mkdir()
    (tmp_path / "qtgames" / "qtgames.exe").touch()
    name = tmp_path / "qtgames-1.2rc1-windows-amd64"
    done = compile_installer(shutil.make_archive(name, "zip", tmp_path, "qtgames"))
    assert done.returncode == 0, done.stdout + done.stderr
    assert Path(f"{name}-setup.exe").read_bytes().startswith(b"MZ")
    assert "is not a qtgames-VERSION" in compile_installer(tmp_path / "other.zip").stderr


def registered(root, key, name=""):
    try:
        with winreg.OpenKey(root, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def install(*switches, folder):
    """NSIS takes the folder last and without quotes, spaces and all."""
    line = " ".join([f'"{download("*-setup.exe")}"', "/S", *switches, f"/D={folder}"])
    return subprocess.run(line, timeout=10 * PATIENCE_S, check=False).returncode


def uninstall(folder):
    """It starts a copy of itself, so as to be deleted too, and does not wait for that."""
    subprocess.run([folder / "uninstall.exe", "/S"], timeout=PATIENCE_S, check=True)
    give_up_s = time.monotonic() + PATIENCE_S
    while (folder / "uninstall.exe").exists():
        assert time.monotonic() < give_up_s
        time.sleep(0.05)


@pytest.fixture
def place(packages_wanted, request):
    if sys.platform != "win32":
        pytest.skip("only Windows can run its installer")
    if not any((ROOT / "dist").glob("*-setup.exe")):  # Without NSIS, the build makes none.
        request.getfixturevalue("nsis")
    for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
        if registered(root, APPS_ENTRY, "InstallLocation"):
            pytest.skip("qtgames is installed here, and this would remove it")
    with open_folder("qtgames setup ") as folder:
        yield folder / "Zoë's programs"
        if (folder / "Zoë's programs" / "uninstall.exe").exists():
            uninstall(folder / "Zoë's programs")


@pytest.fixture(params=["everyone", "one account"])
def scope(request, place):
    import ctypes

    if request.param == "one account":
        root, data, switches = winreg.HKEY_CURRENT_USER, "APPDATA", ["/CurrentUser"]
    elif ctypes.windll.shell32.IsUserAnAdmin():
        root, data, switches = winreg.HKEY_LOCAL_MACHINE, "PROGRAMDATA", []
    else:
        pytest.skip("needs an administrator")
    shortcut = Path(os.environ[data], "Microsoft/Windows/Start Menu/Programs/qtgames.lnk")
    return SimpleNamespace(root=root, shortcut=shortcut, switches=switches)


@pytest.mark.timeout(900)
def test_it_installs_upgrades_in_place_and_removes_only_what_it_brought(scope, place):
    computer = Computer(place / "qtgames-cli.exe", place.parent)
    assert install(*scope.switches, folder=place) == 0
    assert registered(scope.root, APPS_ENTRY, "DisplayVersion") == qtgames.__version__
    assert scope.shortcut.is_file()
    kind = registered(scope.root, rf"{CLASSES}\.qtgame")
    opener = registered(scope.root, rf"{CLASSES}\{kind}\shell\open\command")
    assert opener == f'"{place / "qtgames.exe"}" --desktop "%1"'
    assert registered(scope.root, rf"{CLASSES}\.gcg\OpenWithProgids", "qtgames.gcg") == ""

    (outdated := place / "_internal" / "outdated.pyd").touch()
    (place / "licences" / "qtgames.txt").write_text("older")
    (mine := place / "my game.qtgame").write_text("mine")
    engine = computer.start("a", "pbrain")
    try:
        engine.stdin.write("START 15\n")
        engine.stdin.flush()
        assert engine.stdout.readline() == "OK\n"
        assert install(folder=place) == IS_RUNNING
        assert outdated.exists()
    finally:
        computer.switch_off()
    assert install(folder=place.parent / "elsewhere") == 0
    assert not outdated.exists() and not (place.parent / "elsewhere").exists()
    assert "MIT" in (place / "licences" / "qtgames.txt").read_text()
    assert computer.run("a", "--version").stdout == f"qtgames {qtgames.__version__}\n"

    uninstall(place)
    assert list(place.iterdir()) == [mine]
    assert not scope.shortcut.exists()
    for key in (rf"{CLASSES}\.qtgame", rf"{CLASSES}\{kind}"):
        assert registered(scope.root, key) is None
    assert registered(scope.root, APPS_ENTRY, "DisplayName") is None


def test_a_file_type_that_another_program_opens_stays_with_it(place):
    root, key = winreg.HKEY_CURRENT_USER, rf"{CLASSES}\.psq"
    if registered(root, key):
        pytest.skip("a real program has it")
    winreg.SetValue(root, key, winreg.REG_SZ, "other.psq")
    try:
        assert install("/CurrentUser", folder=place) == 0
        assert registered(root, key) == "other.psq"
        uninstall(place)
        assert registered(root, key) == "other.psq"
    finally:
        winreg.SetValue(root, key, winreg.REG_SZ, "")
    winreg.DeleteKey(root, key)


def test_it_will_not_take_another_programs_folder(place):
    (place / "_internal").mkdir(parents=True)
    (theirs := place / "_internal" / "theirs.dll").touch()
    assert install("/CurrentUser", folder=place) == REFUSED
    assert theirs.exists()
