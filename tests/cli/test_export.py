"""``qtgames export``."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from qtgames.cli import main
from qtgames.storage.records import read_game, read_games

SAVES = Path(__file__).parents[1] / "storage" / "version-1"
WON = "(;GM[4]SZ[15]PB[Ann]PW[Bob]" + "".join(f";B[{x}a];W[{x}b]" for x in "abcd") + ";B[ea])"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("won.sgf").write_text(WON)


@pytest.mark.parametrize(
    ("source", "out"),
    [
        (SAVES / "scrabble.qtgame", "out.GCG"),
        (SAVES / "gomoku.qtgame", "out.sgf"),
        (SAVES / "take4.qtgame", "out.qtgame"),
        (Path("won.sgf"), "out.psq"),
    ],
)
def test_an_export_reads_back_with_the_same_result(source, out, capsys):
    assert main(["export", str(source), out]) == 0
    (game, ours), (same, (theirs,)) = read_game(source), read_games(Path(out))
    assert (game, ours[1:4]) == (same, theirs[1:4])
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "out", "cause"),
    [
        ("won.sgf", "out.gcg", "cannot hold a game of Gomoku. Give it a name that ends in .psq or"),
        ("won.sgf", "out", "ends in .psq or .sgf"),
        ("won.sgf", "out.qtgame", "is a record"),
        ("won.sgf", "./won.sgf", "is the file being read"),
        ("won.sgf", "nowhere/out.psq", "Cannot write nowhere"),
        ("lost.sgf", "out.psq", "Cannot read lost.sgf"),
        (str(SAVES / "take4.qtgame"), "out.sgf", "Take 4 has no record format"),
    ],
)
def test_an_export_that_cannot_be_made_names_the_cause_and_changes_nothing(
    source, out, cause, capsys
):
    before = set(Path().iterdir())
    assert main(["export", source, out]) == 1
    assert cause in capsys.readouterr().err
    assert (set(Path().iterdir()), Path("won.sgf").read_text()) == (before, WON)


def test_the_faults_of_the_source_are_passed_on_as_warnings(capsys):
    Path("slip.gcg").write_text(">ann: ACT 8H CAT +12 12\n")
    assert main(["export", "slip.gcg", "out.gcg"]) == 0
    assert "warning: Line 1: The file gives this turn 12" in capsys.readouterr().err


def test_what_an_export_leaves_out_is_said(capsys):
    Path("two.sgf").write_text(WON.replace(";B[ea]", ";B[ea]C[Five]") + WON)
    assert main(["export", "two.sgf", "out.psq"]) == 0
    said = capsys.readouterr().err
    assert "first of 2 games" in said
    assert "out.psq cannot hold the notes" in said


def test_exporting_loads_no_qt():
    command = [sys.executable, "-m", "qtgames", "export", str(SAVES / "scrabble.qtgame"), "a.gcg"]
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=90, check=True)
    assert "gcg" in done.stderr
    assert "PySide6" not in done.stderr
