import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from qtgames.games.clocks import Clocks
from qtgames.games.gomoku.bot import engine
from qtgames.games.gomoku.bot.player import GomokuBot
from qtgames.games.gomoku.rules import GAME, empty_game
from qtgames.games.squares import parse_square
from qtgames.games.values import LEVELS
from tests.games.gomoku.games import after
from tests.games.table import Play


def game(moves, exact_five=False):
    placed = tuple(parse_square(move, 15) for move in moves.split())
    return replace(empty_game(15, exact_five), placed=placed)


@pytest.mark.parametrize("level", LEVELS)
def test_the_bot_plays_for_its_own_colour_and_only_in_turn(level):
    bot = GomokuBot(level, Random(1))
    both_have_fours = "a1 a15 b1 b15 c1 c15 d1 d15"
    assert bot.choose(game(both_have_fours), "black", "") == "e1"
    assert bot.choose(game(both_have_fours), "white", "") is None
    assert bot.choose(game(both_have_fours + " h8"), "white", "") == "e15"


def test_the_bot_follows_the_rule_of_the_game_in_hand():
    moves = "a1 a15 b1 b15 c1 c15 e1 d15 f1 h8"
    bot = GomokuBot("hard", Random(1))
    assert bot.choose(game(moves), "black", "") == "d1"
    assert bot.choose(game(moves, exact_five=True), "black", "") == "e15"


@pytest.mark.parametrize("level", LEVELS)
def test_under_renju_six_is_a_win_for_the_bot_only_as_white(level):
    bot, moves = GomokuBot(level, Random(1)), "a1 a15 b1 b15 c1 c15 e1 e15 f1 f15"
    assert bot.choose(after(moves, renju=True), "black", "") == "d15"
    assert bot.choose(after(moves + " h8", renju=True), "white", "") == "d15"


@pytest.mark.parametrize("rule", [{}, {"exact_five": True}, {"renju": True}])
def test_bots_that_are_short_of_time_get_through_swap2_and_finish_the_game(rule):
    play, bot = (
        Play(GAME, "Ann", "Bob", size=9, opening="swap2", **rule),
        GomokuBot("easy", Random(2)),
    )
    play.become(replace(play.state, clocks=Clocks(1_000, 0, (1_000, 1_000))))
    while name := play.summary.turn:
        play.move(name, bot.choose(play.state, play.player(name).key, ""))
    assert play.state.choice is not None


def test_importing_the_bot_does_not_load_the_engine():
    code = "import sys, qtgames.games.gomoku.gomocup.engine_bot; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "qtgames.games.gomoku.bot.player" in loaded
    assert "qtgames.games.gomoku.bot.engine" not in loaded


def test_a_long_clock_lengthens_a_move_but_not_a_hint(monkeypatch):
    limits = []
    monkeypatch.setattr(engine, "best_move", lambda *stones, limit, **rest: limits.append(limit))
    bot = GomokuBot("hard", Random(1))
    state = replace(game("h8 h9"), clocks=Clocks(600_000, 0, (600_000, 600_000)))
    bot.choose(state, "black", "")
    bot.hints(state, "black", "")
    assert [limit.seconds for limit in limits] == [5, 1]
