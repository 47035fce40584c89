"""Games and damaged files for testing the record formats."""

import contextlib

from hypothesis import strategies as st
from msgspec.structs import replace

from qtgames.common.errors import BadFile
from qtgames.games.clocks import Clocks
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.rules import GAME, SIZES, empty_game
from qtgames.games.gomoku.rules.swap2 import COLOURS, ColourChoice, Step
from qtgames.games.squares import Square, parse_square
from qtgames.games.text_decoding import plain_name
from tests.games.table import over_the_wire

AWKWARD_NAMES = ["1,2,3", "-1", "2,Standard", '"', '"x"', "a.zip", "a]\\", "CA[big5]", "a,b,c"]
AWKWARD_NAMES += ["1", "homo-x"]
ENDINGS = [None, (Ending.DRAW,), (Ending.STOPPED,)] + [
    (ending, side) for ending in (Ending.RESIGNED, Ending.FORFEIT, Ending.TIME) for side in (0, 1)
]
names = (st.sampled_from(AWKWARD_NAMES) | st.text()).map(plain_name)


def after(moves, size=15, **rules):
    state = empty_game(size, **rules)
    for move in moves.split():
        state = state.after(parse_square(move, size))
    return state


@st.composite
def games(draw):
    size = draw(st.sampled_from(SIZES))
    rule = draw(st.sampled_from([{}, {"exact_five": True}, {"renju": True}]))
    state = empty_game(
        size, black=draw(names), white=draw(names), swap2=draw(st.booleans()), **rule
    )
    squares = [Square(column, row) for column in range(size) for row in range(size)]
    draw(st.randoms(use_true_random=True)).shuffle(squares)
    for square in squares[: draw(st.integers(0, len(squares)))]:
        if state.swap2_step is Step.FINAL or (state.swap2_step is Step.CHOOSE and square.row % 2):
            state = state.after_choice(ColourChoice(len(state.placed), COLOURS[square.column % 2]))
        elif state.ending is None and not state.foul_at(square):
            state = state.after(square)
    if draw(st.booleans()):
        clocks = Clocks(600_000, draw(st.sampled_from([0, 1_500])), (600_000, 600_000))
        for number, side in enumerate(state.placing_sides, 1):
            clocks = clocks.charged(side, number * 7).after_move(side, number, last=False)
        state = replace(state, clocks=clocks.charged(0, draw(st.integers(0, 9))).rewound(400))
    ending = draw(st.sampled_from(ENDINGS))
    return state.ended(*ending) if ending and state.ending is None else state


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
    rule = state.size, state.exact_five, state.renju
    return *rule, state.placed, state.times_ms, names, GAME.record(state).winner
