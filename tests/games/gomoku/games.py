"""Games and damaged files for testing the record formats."""

import contextlib

from hypothesis import strategies as st

from qtgames.common.errors import BadFile
from qtgames.games.gomoku.rules import GAME, SIZES, empty_game
from qtgames.games.squares import Square, parse_square
from qtgames.games.text_decoding import plain_name
from tests.games.table import over_the_wire

AWKWARD_NAMES = ["1,2,3", "-1", "2,Standard", '"', '"x"', "a.zip", "a]\\", "CA[big5]", "a,b,c"]
names = (st.sampled_from(AWKWARD_NAMES) | st.text()).map(plain_name)


def after(moves, size=15, **rules):
    state = empty_game(size, **rules)
    for move in moves.split():
        state = state.after(parse_square(move, size))
    return state


@st.composite
def games(draw):
    size = draw(st.sampled_from(SIZES))
    state = empty_game(size, draw(st.booleans()), draw(names), draw(names))
    squares = [Square(column, row) for column in range(size) for row in range(size)]
    draw(st.randoms(use_true_random=True)).shuffle(squares)
    for square in squares[: draw(st.integers(0, len(squares)))]:
        if state.ending is None:
            state = state.after(square)
    return state


@st.composite
def damaged(draw, sample):
    data = bytearray(sample)
    pieces = st.binary(max_size=4) | st.sampled_from([bytes([byte]) for byte in sample])
    for _edit in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 4))] = draw(pieces)
    return bytes(data)


def assert_valid_or_refused(file_format, data):
    with contextlib.suppress(BadFile):
        state = file_format.read(data).state
        assert over_the_wire(state, GAME.state_type) == state


def essentials(state):
    names = [player.name for player in state.players]
    return state.size, state.exact_five, state.placed, names, state.ending, state.winner
