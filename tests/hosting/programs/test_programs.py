"""Real child processes in a tournament's seats. A fault loses one game, and says why."""

import asyncio
import subprocess
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from qtgames.client.bot_thread import BotHung
from qtgames.client.bot_worker import BotWorker
from qtgames.common.errors import Refused
from qtgames.common.programs import allowance, running_program
from qtgames.common.programs.allowance import Allowance
from qtgames.common.programs.transcript import PRINTED, ProgramTranscript
from qtgames.games.bot import Hint
from qtgames.hosting.programs import local_tournament, runner
from qtgames.hosting.programs.local_tournament import LocalTournament
from qtgames.hosting.programs.program import Program
from qtgames.tournament.changes import new_tournament
from qtgames.tournament.standings import standings
from tests.hosting.programs.commands import arguments, command, running
from tests.hosting.tournaments.conftest import club as club
from tests.waiting import until


def engine(manner="behaves"):
    return Program("engine", command=command("engine", manner))


def gomoku(manner="behaves", **more):
    return Program("caller", command=command("gomoku_player", manner), **more)


def ttt(kind, manner="behaves"):
    return Program(kind, command=command("ttt_player", manner))


@pytest.fixture(autouse=True)
def two_cores_and_nothing_left_running(monkeypatch):
    for module in (local_tournament, runner):
        monkeypatch.setattr(module, "core_count", lambda: 2)
    yield
    assert not running()


def tournament(game="gomoku", move_s=0.2, **options):
    options = {"size": 9} | options if game == "gomoku" else options
    made = new_tournament("Friday", game, options, system="double-round-robin")
    return aclosing(LocalTournament(made, move_s))


async def played(local):
    games = []
    await local.run(games.append)
    return sorted(games, key=lambda game: game.slot)


async def match(ann, bob, game="gomoku", **terms):
    """Both games, Ann's points, and the faults."""
    async with tournament(game, **terms) as local:
        await local.enter([("Ann", ann), ("Bob", bob)])
        games = await played(local)
    points = {row.name: row.points for row in standings(local.tournament)}
    return games, points["Ann"], [fault for game in games for fault in game.faults]


@pytest.mark.parametrize(
    "program", [engine(), engine("starts-slowly"), gomoku(), gomoku("counts-from-1", base=1)]
)
async def test_a_sound_program_plays_both_sides_and_is_not_charged_for_starting(program, home):
    games, _points, faults = await match(program, engine())
    assert not faults
    assert {game.copy.state.players[0].name for game in games} == {"Ann", "Bob"}
    assert {game.copy.state.ending.value for game in games} == {"line"}
    assert not list(home.rglob("*.qtgame"))


@pytest.mark.parametrize(
    ("program", "cause", "shown"),
    [
        (engine("crashes"), "stopped unexpectedly", "| KeyError: 'lost my board'"),
        (engine("hangs"), "did not answer within 1.2 seconds", "> START 9"),
        (engine("floods"), "printed without end", "lines are left out"),
        (engine("cheats"), "a1, which is taken", "< 0,0"),
        (gomoku("crashes"), "quit or hung up", "exit status 1"),
        (gomoku("hangs"), "did not move within 1.2 seconds", "| thinking"),
        (gomoku("floods"), "did not move", "< continue"),
        (gomoku("cheats"), "8 0 is on a point that is already taken", "> -1 -1"),
        (gomoku("counts-from-1"), "If the program counts from 1", "< 9 1"),
    ],
)
async def test_a_fault_loses_the_game_with_its_cause_and_a_transcript(
    program, cause, shown, monkeypatch
):
    monkeypatch.setattr(running_program, "_FLOOD_LINES", 5000)
    games, points, faults = await match(program, engine())
    assert (points, [fault.name for fault in faults]) == (0, ["Ann", "Ann"])
    for fault in faults:
        assert cause in fault.cause
        assert shown in fault.transcript
    assert {game.copy.state.ending.value for game in games} == {"forfeit"}


async def test_of_two_who_cannot_start_each_has_a_report_and_the_games_end():
    games, _points, faults = await match(*[Program("engine", command=command("absent"))] * 2)
    assert [game.copy.state.phase.value for game in games] == ["over", "over"]
    assert sum("absent.py" in fault.transcript for fault in faults) == 4


async def test_an_engine_that_lets_its_clock_run_out_is_told_so():
    _games, points, faults = await match(engine("hangs"), engine(), move_s=60, clock_seconds=1)
    assert (points, {fault.cause for fault in faults}) == (
        0,
        {"The program ran out of time on its clock."},
    )


async def test_a_tic_tac_toe_client_and_a_server_each_open_one_game():
    games, points, faults = await match(ttt("caller"), ttt("server"), "tictactoe")
    assert (points, faults) == (1, [])
    assert [len(game.copy.state.placed) for game in games] == [7, 7]


async def test_a_client_that_always_opens_is_let_open_and_forfeits_only_to_its_like():
    opener = ttt("caller", "always-opens")
    games, points, faults = await match(opener, ttt("caller"), "tictactoe")
    assert ([game.names[0] for game in games], points, faults) == (["Ann", "Ann"], 2, [])
    _games, points, faults = await match(opener, opener, "tictactoe")
    assert points == 1
    assert ["was to move second" in fault.cause for fault in faults] == [True, True]


async def test_a_board_that_does_not_follow_loses():
    _games, points, faults = await match(ttt("server", "cheats"), ttt("caller"), "tictactoe")
    assert (points, ["BXXXXXXXXX" in fault.cause for fault in faults]) == (0, [True, True])


async def test_a_program_that_its_author_runs_is_known_by_its_port():
    async with tournament() as local:
        await local.enter([("Ann", Program("caller")), ("Bob", engine())])
        port = local.programs["Ann"].port
        _reader, gave_up = await asyncio.open_connection("127.0.0.1", port)
        gave_up.close()
        call = [*arguments("gomoku_player"), "127.0.0.1", str(port)]
        calls = asyncio.to_thread(lambda: [subprocess.run(call, check=False) for _game in "12"])
        await gave_up.wait_closed()
        runs, games = await asyncio.gather(calls, played(local))
    assert [run.returncode for run in runs] == [0, 0]
    assert [(game.faults, len(game.copy.state.placed)) for game in games] == [((), 9)] * 2


async def test_a_caller_found_to_open_always_has_that_game_again_the_other_way_round():
    async with tournament("tictactoe") as local:
        await local.enter([("Ann", Program("caller")), ("Bob", ttt("server"))])
        call = [
            *arguments("ttt_player", "always-opens"),
            "127.0.0.1",
            f"{local.programs['Ann'].port}",
        ]
        calls = asyncio.to_thread(lambda: [subprocess.run(call, check=False) for _call in "123"])
        _runs, games = await asyncio.gather(calls, played(local))
    assert [(game.names, game.faults) for game in games] == [(("Ann", "Bob"), ())] * 2


async def test_an_author_who_never_calls_loses(monkeypatch):
    monkeypatch.setattr(local_tournament, "WAIT_S", 0.2)
    monkeypatch.setattr(local_tournament, "START_S", 0.1)
    _games, points, faults = await match(Program("caller"), engine())
    assert points == 0
    assert [fault.cause[-12:] for fault in faults] == ["0.2 seconds.", "0.1 seconds."]


@pytest.mark.parametrize(
    ("game", "options", "program", "reason"),
    [
        ("gomoku", {"opening": "swap2"}, engine(), "Swap2"),
        ("gomoku", {"renju": True}, engine("takes-six"), "may not know Renju"),
        ("gomoku", {}, engine("wants-20"), "will not play on a board of size 9"),
        ("gomoku", {}, Program("engine", command="./no-such"), "could not be started"),
        ("gomoku", {}, Program("caller", command="./no-such"), "could not be started"),
        ("gomoku", {}, gomoku("wants-19"), "size 19, and this one is 9"),
        ("gomoku", {"exact_five": True}, gomoku(), "exactly five"),
        ("gomoku", {"renju": True}, Program("caller"), "no Renju"),
        ("gomoku", {}, ttt("server"), "not a server"),
        ("tictactoe", {}, engine(), "only Gomoku"),
        ("scrabble", {}, gomoku(), "only for Gomoku and tic-tac-toe"),
    ],
)
async def test_a_program_that_cannot_play_the_options_is_refused(game, options, program, reason):
    async with tournament(game, **options) as local:
        with pytest.raises(Refused, match=f"^Ann cannot enter.*{reason}"):
            await local.enter([("Ann", program), ("Bob", Program("bot"))])


async def test_bots_play_scrabble_in_the_order_of_the_pairing_and_the_racks_are_kept():
    easy = Program("bot", "easy")
    games, _points, faults = await match(easy, easy, "scrabble", challenge="double")
    assert not faults
    for game in games:
        state = game.copy.state
        assert tuple(player.name for player in state.players) == game.names
        assert min(state.scores) > 50
        assert {turn.rack.reader for turn in state.turns if turn.rack} == {""}


async def test_a_bot_that_hangs_at_scrabble_loses(monkeypatch):
    async def think(worker, seat, state, rack, **_more):
        if seat.level == "hard":
            raise BotHung.after(60)
        return (Hint("pass", "pass"),)

    monkeypatch.setattr(BotWorker, "think", think)
    _games, points, faults = await match(Program("bot", "hard"), Program("bot"), "scrabble")
    assert (points, [fault.name for fault in faults]) == (0, ["Ann", "Ann"])


async def test_on_a_server_a_game_on_a_clock_does_not_begin_without_a_core(club):
    await club.open(game="gomoku", options={"clock_seconds": 600}, move_s=600)
    for name in "ABCDEF":
        await club.organiser.add_program(name, "", engine("hangs"))
    await club.organiser.start_round()
    await until(lambda: len(running("time.sleep")) == 2)
    await until(lambda: sum(table.begun for table in club.listing.tables) == 2)
    first = next(table for table in club.listing.tables if table.begun)
    await club.organiser.correct(first.slot, "draw")
    await until(lambda: [table.begun for table in club.listing.tables] == [True, True])
    await club.stop()


async def test_games_run_side_by_side_up_to_the_number_of_cores():
    async with tournament(move_s=60) as local:
        await local.enter([(name, engine("hangs")) for name in ("Ann", "Bob", "Cy")])
        playing = asyncio.create_task(played(local))
        await until(lambda: len(running("time.sleep")) >= 2)
        assert len(local._tasks) == 2
        playing.cancel()


def test_time_in_which_a_program_had_no_core_or_the_computer_slept_is_not_charged(monkeypatch):
    now, waited = [0.0], {"thread": 7.0}
    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: now[0]))
    allowed = Allowance(1, lambda: dict(waited))
    assert allowed.next_wait_s() == 0.5
    now[0] += 3600
    assert allowed.next_wait_s() == 0.25
    now[0], waited["thread"] = now[0] + 0.25, 7.25
    assert allowed.next_wait_s() == 0.25
    now[0] += 0.25
    assert allowed.next_wait_s() == 0


def test_a_transcript_keeps_its_first_and_last_lines_and_nothing_that_a_terminal_obeys():
    transcript = ProgramTranscript()
    for number in range(5000):
        transcript.add(PRINTED, f"\x1b[2J{number}." + "x" * 1000)
    text = transcript.text()
    assert len(text) < 70_000
    assert "\x1b" not in text
    assert all(part in text for part in ("2J0.", "(4600 lines are left out)", "2J4999."))
