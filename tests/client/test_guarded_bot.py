"""However a bot is written, the person who plays it is not left waiting."""

import os
import subprocess
import sys
import threading

import pytest

import qtgames
from qtgames.client import bot_thread, bot_worker, child_process
from qtgames.client.guarded_bot import GuardedBot
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.take4.rules import GAME as TAKE4
from qtgames.plugin import Bot, Square
from tests.games.scrabble.playing import Scrabble
from tests.games.table import Play
from tests.waiting import until, view_where


class Documented(Bot):
    def due(self, state, me):
        return state.is_turn_of(me)

    def choose(self, state, me, rack):
        squares = (Square(column, row) for row in range(3) for column in range(3))
        return str(next(square for square in squares if square not in state.placed))

    def pause_s(self, state):
        return 0


def with_methods(**methods):
    return type("Faulty", (Documented,), methods)


def fails(*_arguments):
    raise KeyError("oops")


@pytest.fixture
async def against(monkeypatch):
    async with qtgames.connect("local", name="Alice") as lobby:

        async def begin(bot):
            monkeypatch.setattr(bot_worker, "load", lambda _path: bot)
            session = await lobby.create("Friday", game="tictactoe")
            await session.add_bot()
            await session.play("b2")
            return session

        yield begin


@pytest.mark.parametrize(
    ("bot", "row"),
    [
        (Documented, "..."),
        (
            with_methods(
                due=lambda self, state, me: state.is_turn_of(me) or state.must_answer(me),
                choose=lambda self, state, me, rack: "decline" if state.must_answer(me) else "a1",
            ),
            ".X.",
        ),
    ],
)
async def test_a_take_back_is_accepted_unless_the_bot_itself_answers(against, bot, row):
    session = await against(bot)
    await view_where(session, lambda view: view.turn == "Alice")
    await session.play("takeback")
    await view_where(session, lambda view: view.status == "Alice to move")
    assert session.view.board[1] == row


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"__init__": fails}, "KeyError: 'oops' (test_guarded_bot.py, line"),
        ({"due": fails}, "KeyError"),
        ({"choose": fails}, "KeyError"),
        ({"choose": lambda *_: None}, "found no move"),
        ({"choose": lambda *_: Square(0, 0)}, "a move is text, not Square"),
        ({"choose": lambda *_: "b2"}, "b2 is already taken"),
    ],
)
async def test_a_faulty_bot_resigns_and_the_table_is_told_why(against, methods, cause):
    session = await against(with_methods(**methods))
    await view_where(session, lambda view: view.winner == "Alice")
    assert sum(cause in message.text for message in session.messages) == 1


@pytest.mark.parametrize("method", ["due", "choose"])
async def test_a_plug_ins_bot_that_never_returns_is_stopped_and_loses_only_that_game(
    against, monkeypatch, method
):
    spinning = []

    def spin(self, state, *more):
        if state.number == 1 and state.placed:
            spinning.append(threading.current_thread())
            while True:
                pass
        return getattr(Documented, method)(self, state, *more)

    monkeypatch.setattr(bot_worker, "BUILT_IN", {})
    monkeypatch.setattr(bot_thread, "HUNG_S", 0.5)
    session = await against(with_methods(**{method: spin}))
    await view_where(session, lambda view: view.winner == "Alice")
    assert "did not answer within 0.5 seconds" in session.messages[0].text
    await until(lambda: not spinning[0].is_alive())
    await session.start()
    await view_where(session, lambda view: view.last_move == "a1")


async def test_a_worker_that_hangs_is_ended_and_the_next_game_gets_another(monkeypatch):
    """Its output stays open even then, as when a bot has forked."""
    output, held = os.pipe()
    call = [sys.executable, "-Sc", "import time; time.sleep(60)"]
    worker = subprocess.Popen(call, stdin=subprocess.PIPE, stdout=held)
    worker.stdout = os.fdopen(output, "rb")
    async with qtgames.connect("local", name="Alice") as lobby:
        session = await lobby.create("Friday", game="gomoku")
        await session.add_bot("easy")
        with monkeypatch.context() as hurried:
            hurried.setattr(bot_worker, "HUNG_S", 0.2)
            hurried.setattr(child_process, "_EXIT_S", 0.5)
            hurried.setattr(child_process, "start", lambda _command: worker)
            await session.play("h8")
            await view_where(session, lambda view: view.winner == "Alice")
        os.close(held)
        assert "did not answer within 0.2 seconds" in session.messages[0].text
        await until(lambda: worker.poll() is not None)
        await session.start()
        assert not (await view_where(session, lambda view: view.last_move)).over


def test_a_bot_that_fails_in_a_game_without_turns_stops_playing():
    bot, state = GuardedBot(TAKE4, fails), Play(TAKE4, "Alice").state
    assert bot.due(state, "key")
    bot.give_up(state)
    assert not bot.due(state, "key")


def test_a_scrabble_bot_in_a_persons_seat_accepts_a_take_back():
    play = Scrabble("Alice", "Bob")
    play.lay("8H HELLO")
    play.move("Alice", "takeback")
    bot = GuardedBot(play.game, lambda: ScrabbleBot("easy", play.rng))
    assert bot.due(play.state, "key-Bob") and not bot.due(play.state, "key-Alice")
    assert bot.choose(play.state, "key-Bob", "") == "accept"
