"""``qtgames tournament``, as a teacher runs it."""

import csv
import json
import signal
import subprocess
import sys

import pytest

from tests.hosting.programs.commands import command, running
from tests.processes import STOPPABLE, ask_to_stop
from tests.waiting import until

TOURNAMENT = [sys.executable, "-X", "importtime", "-m", "qtgames", "tournament"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    done = subprocess.run([*TOURNAMENT, *arguments], capture_output=True, encoding="utf-8")
    assert "PySide6" not in done.stderr
    lines = done.stderr.splitlines(keepends=True)
    done.stderr = "".join(line for line in lines if not line.startswith("import time:"))
    return done


def test_each_pair_meets_once_with_each_side_and_the_files_agree(tmp_path):
    done = run(
        *("--game", "gomoku", "--option", "size=9", "--move-seconds", "0.05", "--bot", "HARD"),
        *("--engine", f"+Ann={command('engine', 'crashes')}"),
        *("--classic", f"Bob={command('gomoku_player')}"),
        *("--json", "--csv", "out.csv", "--records", "games/friday"),
    )
    result = json.loads(done.stdout)
    rows = [(row["name"], row["played"], row["points"]) for row in result["standings"]]
    assert (done.returncode, rows) == (0, [("hard", 4, 4), ("Bob", 4, 2), ("+Ann", 4, 0)])
    assert len({(game["first"], game["second"]) for game in result["games"]}) == 6
    assert "[6/6]" in done.stderr
    assert done.stderr.count("KeyError: 'lost my board'") == 1
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["hard", "Bob", "'+Ann"]
    folder = tmp_path / "games" / "friday"
    reports = [path.read_text("utf-8") for path in folder.glob("*-fault.txt")]
    assert ["lost my board" in report for report in reports] == [True] * 4
    check = [sys.executable, "-m", "qtgames", "check", "--json", *folder.glob("*.qtgame")]
    checked = subprocess.run(check, capture_output=True, encoding="utf-8", check=True).stdout
    assert [json.loads(line)["winner"] in (0, 1) for line in checked.splitlines()] == [True] * 6


def test_bots_of_one_level_get_names_of_their_own_and_a_swiss_has_its_rounds():
    done = run("--game", "tictactoe", *("--bot", "hard") * 4, "--swiss", "2")
    table = [" ".join(line.split()) for line in done.stdout.splitlines()[1:]]
    assert table == [f"1 hard{n} 1 2 2 1 0" for n in ("", " (2)", " (3)", " (4)")]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--engine", "pbrain"], 2, "“pbrain” is not NAME=COMMAND"),
        (["--move-seconds", "0"], 2, "above 0"),
        (["--bot", "best"], 2, "easy, medium or hard"),
        ([], 1, "at least two entrants"),
        (["--bot", "easy", "--option", "size=40"], 1, "from 9 to 19"),
        (["--engine", "Ann=x", "--engine", "ann=y"], 1, "already entered as Ann"),
        (["--bot", "easy", "--csv", "absent/out.csv"], 1, "Cannot write"),
    ],
)
def test_a_wrong_call_is_named_before_any_game(arguments, status, cause):
    done = run("--game", "gomoku", "--bot", "easy", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr


async def test_a_hung_engine_does_not_outlive_a_tournament_that_is_killed():
    entrants = [f"--engine={name}={command('engine', 'hangs')}" for name in ("Ann", "Bob")]
    call = [*TOURNAMENT, "--game", "gomoku", *entrants, "--move-seconds", "600"]
    with subprocess.Popen(call, stderr=subprocess.DEVNULL) as process:
        try:
            await until(lambda: running("time.sleep"))
        finally:
            process.kill()
    await until(lambda: not running())


async def test_ctrl_c_leaves_no_process_and_gives_the_standings_so_far():
    entrants = "--bot", "easy", "--engine", f"Ann={command('engine', 'hangs')}"
    call = [*TOURNAMENT, "--game", "gomoku", *entrants, "--move-seconds", "600", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(call, **pipes, **STOPPABLE) as process:
        try:
            await until(lambda: running("time.sleep"))
        finally:
            ask_to_stop(process, signal.SIGINT)
        result = json.loads(process.communicate(timeout=30)[0])
    assert (process.returncode, result["finished"], result["games"]) == (130, False, [])
    await until(lambda: not running("entrants", "qtgames think"), timeout_s=2)
