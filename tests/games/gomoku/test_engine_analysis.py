"""What the engine says of a position, checked by the rules."""

from random import Random

import pytest
from msgspec.structs import replace

from qtgames.games.gomoku.bot.analysis import analyse
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.rules import empty_game
from qtgames.games.squares import Square, parse_square
from qtgames.games.values import Phase


def game(moves, size=15, renju=False):
    placed = tuple(parse_square(move, size) for move in moves.split())
    return replace(empty_game(size, renju=renju), placed=placed)


def analysed(state, avoid=(), nodes=1500):
    return analyse(
        state.size,
        state.squares_of(0),
        state.squares_of(1),
        black_to_move=state.to_move == 0,
        exact_five=state.exact_five,
        renju=state.renju,
        limit=SearchLimit(nodes=nodes),
        rng=Random(1),
        avoid=avoid,
    )


@pytest.mark.parametrize("renju", [False, True])
def test_the_line_of_a_proved_win_is_legal_and_wins(renju):
    rng, lengths = Random(2), []
    board = [Square(column, row) for column in range(1, 8) for row in range(1, 8)]
    while len(lengths) < 40:
        state = empty_game(9, renju=renju)
        for square in rng.sample(board, rng.randint(10, 20)):
            if state.phase is Phase.PLAYING and not state.foul_at(square):
                state = state.after(square)
        if state.phase is not Phase.PLAYING or (found := analysed(state, nodes=400)).outcome != 1:
            continue
        winner = state.to_move
        for square in found.line:
            assert state.phase is Phase.PLAYING
            assert square not in state.placed
            assert not state.foul_at(square)
            state = state.after(square)
        if state.winner != winner:
            assert (renju, winner, state.to_move) == (True, 1, 0)
            assert analysed(state, nodes=0).outcome == -1
        lengths.append(len(found.line))
    assert max(lengths) >= 9


def test_a_five_to_make_is_a_win_and_two_to_block_are_a_loss():
    assert analysed(game("a1 d8 b1 e8 c1 f8 d1 g8")) == (Square(4, 0), 1, 1, (Square(4, 0),))
    lost = analysed(game("a1 d8 o1 e8 a15 f8 o15 g8"))
    assert (lost.value, lost.outcome) == (-1, -1)
    assert str(lost.best) in ("c8", "h8")


def test_the_side_that_is_ahead_is_so_whoever_is_to_move():
    assert analysed(game("h8 a1")).value > 0.2
    assert analysed(game("h8 a1 i9")).value < -0.2


@pytest.mark.parametrize(
    "moves", ["", "h8 a1", "a1 a15 b1 b15 c1 c15 d1 d15", "h8 a1 i8 o1 j8 a15"]
)
def test_the_best_move_is_none_of_those_to_avoid(moves):
    state, avoid = game(moves), []
    for _round in range(4):
        best = analysed(state, avoid, nodes=200).best
        assert best not in (None, *avoid, *state.placed)
        avoid.append(best)


def test_there_is_no_best_move_if_all_are_to_be_avoided():
    board = [Square(column, row) for column in range(5) for row in range(5)]
    assert analysed(game("c3", size=5), board).best is None
