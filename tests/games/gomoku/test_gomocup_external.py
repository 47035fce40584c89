"""Other people's engines, played by small scripts in real processes."""

import asyncio
import shlex
import subprocess
import sys
from contextlib import closing
from random import Random

import psutil
import pytest
from msgspec.structs import replace

from qtgames.client.bot_worker import BotSeat, BotWorker, WorkerLost
from qtgames.common.errors import Error
from qtgames.games.clocks import Clocks
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.gomocup.engine_bot import EngineBot
from qtgames.games.gomoku.gomocup.external_engine import EngineFailed, ExternalEngine
from qtgames.games.gomoku.rules import empty_game
from qtgames.games.squares import Square
from tests.benchmarks.gomoku_match import match
from tests.games.gomoku.games import after
from tests.waiting import until

SCRIPT = """
import os, sys, time
def say(text):
    os.write(1, text.encode("latin-1"))
with open(__file__ + ".pid", "w") as file:
    file.write(str(os.getpid()))
turn = 0
for line in sys.stdin:
    with open(__file__ + ".log", "a") as log:
        log.write(line)
    word = line.split()[0]
    if word == "START":
        {start}
    elif word in ("BEGIN", "TURN", "DONE", "PLAY"):
        turn += 1
        {move}
    elif word == "END":
        break
"""

ONE_STONE = empty_game(15).after(Square(7, 7))
quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


@pytest.fixture
def fake(tmp_path):
    def write(move=r"say(f'{turn},0\n')", start=r"say('OK\n')"):
        script = tmp_path / "an engine.py"
        script.write_text(SCRIPT.format(start=start, move=move))
        return quoted([sys.executable, "-S", str(script)])

    yield write
    for file in tmp_path.glob("*.pid"):
        assert not psutil.pid_exists(int(file.read_text())), "the engine was left running"


def test_an_engine_hears_turns_and_is_shown_the_board_afresh_after_a_take_back(fake, tmp_path):
    state = empty_game(9, exact_five=True)
    with closing(EngineBot("hard", Random(1), fake())) as bot:
        assert bot.choose(state, "black", "") == "b1"
        state = state.after(Square(1, 0)).after(Square(4, 5))
        assert bot.choose(state, "black", "") == "c1"
        state = empty_game(9, exact_five=True).after(Square(3, 3)).after(Square(4, 5))
        assert bot.choose(state, "black", "") == "b1"
    heard = (tmp_path / "an engine.py.log").read_text().splitlines()
    assert {"INFO timeout_turn 1000", "INFO rule 1"} <= set(heard)
    assert [line for line in heard if not line.startswith("INFO")] == [
        *("START 9", "BEGIN", "TURN 4,5", "END"),
        *("START 9", "BOARD", "3,3,1", "4,5,2", "DONE", "END"),
    ]


def test_an_engine_is_told_the_rule_and_its_own_clock(fake, tmp_path):
    state = after("h8", renju=True)
    state = replace(state, clocks=Clocks(180_000, 2_000, (170_000, 60_000)))
    with closing(EngineBot("hard", Random(1), fake())) as bot:
        bot.choose(state, "white", "")
    heard = set((tmp_path / "an engine.py.log").read_text().splitlines())
    assert {"INFO rule 4", "INFO timeout_match 180000", "INFO time_increment 2000"} <= heard
    assert {"INFO time_left 60000", "INFO timeout_turn 4000"} <= heard


def test_an_engine_that_fouls_is_stopped_with_the_reason(fake):
    state = after("a1 a9 c1 c9 d1 e9 e1 g9 f1 i9", renju=True)
    with pytest.raises(EngineFailed, match=r"b1, and may not know Renju.*six or more"):
        ExternalEngine(fake()).place(state)


def test_the_built_in_engine_plays_swap2_for_one_that_cannot():
    bot = EngineBot("hard", Random(1), "./no-such-engine")
    assert bot.choose(after("h8", swap2=True), "black", "") not in (None, "h8")


@pytest.mark.parametrize(
    "move",
    [
        r"say('MESSAGE 1,1\r\nDEBUG \xff\r\n\r\nthinking\r\n 3, 4\r\n')",
        r"say('3,4\r')",
        r"say('3,'); time.sleep(0.05); say('4\n')",
        r"say('x' * 1_000_000 + '\n3,4\n'); os.write(2, b'x' * 1_000_000)",
        r"say('3,4\n' if word == 'PLAY' else 'SUGGEST 3,4\n')",
    ],
)
def test_a_move_is_found_among_whatever_else_an_engine_prints(fake, move):
    with closing(ExternalEngine(fake(move))) as engine:
        assert engine.place(ONE_STONE) == Square(3, 4)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"start": "sys.exit(3)"}, "stopped unexpectedly"),
        ({"start": r"say('ERROR only 20\n')"}, "size 15.*only 20"),
        ({"move": "1 / 0"}, "stopped unexpectedly"),
        ({"move": r"[say('\n' * 999) for _ in iter(int, 1)]"}, "printed without end"),
        ({"move": r"say('7,7\n')"}, "h8, which is taken"),
        ({"move": r"say('15,0\n')"}, "15,0, which is off the board"),
        ({"move": r"say('-1,0\n')"}, "-1,0, which is off the board"),
        ({"move": r"say('ERROR no\x1b memory\n')"}, "“ERROR no  memory”, not a move"),
    ],
)
def test_an_engine_that_fails_is_stopped_and_the_player_is_told_why(fake, script, cause):
    with pytest.raises(Error, match=cause):
        EngineBot("hard", Random(1), fake(**script)).choose(ONE_STONE, "white", "")


@pytest.mark.parametrize(
    "move", ["time.sleep(60)", r"[(say('MESSAGE hm\n'), time.sleep(0.01)) for _ in range(6000)]"]
)
def test_an_engine_that_hangs_is_killed_however_much_it_talks(fake, move):
    with pytest.raises(EngineFailed, match=r"did not answer within 0\.2 seconds"):
        ExternalEngine(fake(move), turn_s=0.1, grace_s=0.1).place(ONE_STONE)


async def test_a_hung_engine_does_not_outlive_the_table_that_is_left(fake, tmp_path):
    worker, hung = BotWorker(), tmp_path / "an engine.py.hung"
    command = fake("open(__file__ + '.hung', 'w').close(); time.sleep(60)")
    seat = BotSeat("gomoku", ONE_STONE.players[1].key, "hard", command)
    thinking = asyncio.create_task(worker.think(seat, ONE_STONE, "", hints=False))
    while not (hung.exists() or thinking.done()):
        await asyncio.sleep(0.01)
    await worker.aclose()
    with pytest.raises(WorkerLost):
        await thinking
    engine = int(hung.with_suffix(".pid").read_text())
    await until(lambda: not psutil.pid_exists(engine))


@pytest.mark.parametrize("command", ["", "  ", "./no-such-engine", "'unclosed", "a\0b", "x" * 5000])
def test_a_command_that_cannot_run_is_reported(command):
    with pytest.raises(EngineFailed, match=r"could not be started: \w"):
        ExternalEngine(command).place(ONE_STONE)


def test_a_path_with_spaces_needs_no_quotes(fake, tmp_path):
    name, start = ("one.bat", "@") if sys.platform == "win32" else ("one", "#!/bin/sh\nexec ")
    launcher = tmp_path / f"pbrain {name}"
    launcher.write_text(f"{start}{fake()}\n")
    launcher.chmod(0o755)
    with closing(ExternalEngine(str(launcher))) as engine:
        assert engine.place(ONE_STONE) == Square(1, 0)


def test_pbrain_wins_a_match_with_either_colour_and_a_failing_engine_forfeits(fake):
    pbrain = quoted([sys.executable, "-m", "qtgames", "pbrain"])
    assert match([pbrain, "naive"], 2, SearchLimit(0.1))[0].wins == 2
    easy, broken = match(["easy", fake("sys.exit()")], 2, SearchLimit(0.1))
    assert (easy.wins, broken.forfeits) == (2, 2)
