"""The tiles that have been played, which everyone sees alike."""

from itertools import product

from PySide6.QtGui import QPainter

from qtgames.games.scrabble.rules.board import SIZE, letter_at
from qtgames.games.scrabble.rules.replay import scored_play
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.squares import Square
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.scrabble import marks
from qtgames.ui.boards.scrabble.tiles import Look, TileFace

_SQUARES = [Square(*pair) for pair in product(range(SIZE), repeat=2)]


def played_faces(state: ScrabbleState, board: tuple[str, ...]) -> dict[Square, TileFace]:
    """``board`` is the state's, with or without a play that is being judged."""
    values = state.options.values
    looks = dict.fromkeys(state.last_play.draft if state.last_play else (), Look.LATEST)
    looks |= dict.fromkeys(state.pending.draft if state.pending else (), Look.JUDGED)
    return {
        square: TileFace(letter, worth(letter, values), looks.get(square, Look.PLAIN))
        for square in _SQUARES
        if (letter := letter_at(board, square))
    }


def paint_last_score(painter: QPainter, squares: Geometry, state: ScrabbleState) -> None:
    if play := state.pending or state.last_play:
        words = scored_play(state, play).words
        end = words[0].squares[-1] if words else max(play.draft)
        marks.paint_score(painter, squares, end, play.points, "#5a3d0a", "#ffe9b0")
