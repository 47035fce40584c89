"""The released qtgames, installed from Git history into ``build/released`` with no network."""

import os
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

COMMIT = "19f8ba7c59a2cf1a4b0843b922b20e85aa5c776f"
ROOT = Path(__file__).parents[2]

_FOLDER = ROOT / "build" / "released" / COMMIT
_OFFLINE = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"


def source():
    """The folder that holds the released ``qtgames`` package, to put first on a process's path.

    Without the commit this skips the test, or in CI fails it.
    """
    return _installed("qtgames", ".")


def examples():
    """The folder that holds that commit's example plug-ins, with their entry points."""
    return _installed("examples", "./docs/examples/chomp", "./docs/examples/folder")


@cache
def _installed(name, *projects):
    target = _FOLDER / name
    if not target.exists():
        require_history()
        _FOLDER.mkdir(parents=True, exist_ok=True)
        with FileLock(_FOLDER / "lock"):
            if not target.exists():
                _install(projects, target)
    return target


def require_history():
    ask = ["git", "cat-file", "-e", f"{COMMIT}^{{commit}}"]
    if shutil.which("git") and subprocess.run(ask, cwd=ROOT, capture_output=True).returncode == 0:
        return
    reason = f"needs Git, and commit {COMMIT[:7]} in the history: try `git fetch --unshallow`"
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def _install(projects, target):
    """``target`` appears only once it is whole."""
    work = _FOLDER / "work"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    archive, tree, site = work / "archive.zip", work / "tree", work / "site"
    subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(tree)
    pip = sys.executable, "-m", "pip", "install", "--quiet", *_OFFLINE
    subprocess.run([*pip, "--target", site, *projects], cwd=tree, check=True)
    site.rename(target)
    shutil.rmtree(work)
