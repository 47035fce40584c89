"""The real command, in a process of its own, from a folder that is not the checkout."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import qtgames
from tests.processes import STOPPABLE, ask_to_stop, installed
from tests.waiting import view_where

QTGAMES = installed("qtgames")
WON = (
    "Piskvorky 15x15, 11:11, 0\n" + "".join(f"{x},1,0\n{x},2,0\n" for x in range(1, 5)) + "5,1,0\n"
)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, **environment):
    env = {k: v for k, v in {**os.environ, **environment}.items() if v is not None}
    done = subprocess.run(
        [QTGAMES, *arguments], capture_output=True, encoding="utf-8", env=env, timeout=90
    )
    assert "Traceback" not in done.stderr
    return done


def test_version_and_help_go_to_standard_output():
    assert run("--version").stdout == f"qtgames {qtgames.__version__}\n"
    text = run("--help").stdout
    assert all(word in text for word in ("--p2p", "--watch", "list", "serve", "QTGAMES_PASSWORD"))
    assert "think" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--p2p"], "needs your name"),
        (["--p2p", "--new", "Friday"], "needs your name"),
        (["--p2p", "Alice", "Smith"], "“Smith”"),
        (["--p2p", " "], "empty"),
        (["--p2p", "x" * 33], "32"),
        (["lsit"], "“lsit”"),
        (["--new", "Friday"], "--p2p"),
        (["--p2p", "Alice", "--new", "A", "--join", "B"], "not allowed"),
        (["--p2p", "Alice", "--watch"], "--join"),
        (["--p2p", "Alice", "--new", "A", "--game", "chess"], "chess"),
        (["--connect", "host:99999"], "65535"),
        (["--connect", "ftp://host"], "ftp://"),
        (["list", "p2p", "more"], "more"),
        (["check"], "FILE"),
    ],
)
def test_a_wrong_call_gets_the_cause_on_standard_error_and_status_2(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("display", [None, ":987"])
def test_with_no_display_one_sentence_says_so(display):
    done = run("--p2p", "Alice", DISPLAY=display, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=None)
    assert done.returncode == 1
    assert done.stderr.startswith("qtgames: There is no display")
    assert done.stderr.count("\n") == 1


def test_an_address_outside_the_allowed_interfaces_is_refused_before_any_packet():
    done = run("list", "p2p://example.invalid")
    assert done.returncode == 1
    assert "limited to loopback" in done.stderr


async def test_list_shows_nearby_sessions_as_text_and_as_json_without_importing_qt():
    assert (await asyncio.to_thread(run, "list", "--json")).stdout == "[]\n"
    async with qtgames.connect("p2p", name="Alice") as lobby:
        await lobby.create("Friday", password="tea")
        text = await asyncio.to_thread(run, "--verbose", "list")
        data = await asyncio.to_thread(run, "list", "--json", PYTHONPROFILEIMPORTTIME="1")
    assert text.stdout == "Friday  Take 4  1 here  secure\n"
    expected = {"name": "Friday", "game": "take4", "secure": True, "members": 1}
    assert json.loads(data.stdout)[0].items() >= expected.items()
    assert "qtgames.client" in data.stderr
    assert "PySide6" not in data.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_window_joins_with_the_password_from_the_environment_and_ends_on_a_signal(number):
    async with qtgames.connect("p2p", name="Alice") as lobby:
        session = await lobby.create("Friday", password="tea")
        command = [QTGAMES, "--p2p", "Bob", "--join", "Friday", "--watch"]
        environment = {**os.environ, "QTGAMES_PASSWORD": "tea"}
        with subprocess.Popen(command, env=environment, **STOPPABLE) as window:
            try:
                view = await view_where(session, lambda view: "Bob" in view.members)
                assert view.seats == ("Alice",)
                ask_to_stop(window, number)
                assert await asyncio.to_thread(window.wait, 60) == 0
            finally:
                window.kill()
        await view_where(session, lambda view: view.members == ("Alice",))


def test_check_reports_each_file_goes_on_past_a_bad_one_and_ends_with_status_1():
    Path("won.psq").write_text(WON)
    Path("broken.psq").write_text(WON.replace("2,2,0", "1,1,0"))
    done = run("check", "broken.psq", "missing.sgf", "won.psq", "--json")
    broken, missing, won = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert broken.keys() == missing.keys() == {"file", "error"}
    assert "Line 5" in broken["error"]
    assert won == {"file": "won.psq", "game": "gomoku", "moves": 9, "winner": 0, "warnings": []}
    assert run("check", "won.psq").stdout == "won.psq: Gomoku, 9 moves, Black won\n"


def test_opening_a_file_that_is_no_game_fails_with_a_sentence():
    Path("game.qtgame").write_text("{}")
    done = run("open", "game.qtgame")
    assert (done.returncode, done.stderr) == (1, "qtgames: game.qtgame is not a saved game.\n")
