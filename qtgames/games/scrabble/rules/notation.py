"""Plays as text: ``8H WORD`` runs across from h8, and ``H8 WORD`` runs down."""

import re

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import (
    EMPTY,
    SIZE,
    BoardRows,
    DraftTiles,
    letter_at,
    step,
    word_squares,
)
from qtgames.games.scrabble.tile_sets import EVERY_LETTER, from_notation, plain, to_notation
from qtgames.games.squares import Square, parse_square

PLAY = re.compile(
    r"(?:(?P<row>[0-9]{1,3})(?P<column>[A-Za-z])|(?P<square>[A-Za-z][0-9]{1,3}))"
    rf"\s+(?P<word>[{EVERY_LETTER}{EVERY_LETTER.lower()}.]+)"
)


def parse_play(board: BoardRows, text: str) -> dict[Square, str]:
    """The draft that this text describes. A tile already there is a dot, or its letter."""
    match = PLAY.fullmatch(from_notation(text.strip()))
    if not match:
        raise IllegalMove(
            _("A move is “8H WORD” across, “H8 WORD” down, “pass”, “swap ABC” or “resign”.")
        )
    across = match["square"] is None
    square = parse_square(match["square"] or match["column"] + match["row"], SIZE)
    draft = {}
    for letter in match["word"]:
        if not square.within(SIZE):
            raise IllegalMove(_("The word runs off the board."))
        there = letter_at(board, square)
        if there is None:
            if letter == EMPTY:
                raise IllegalMove(
                    _("There is no tile on {square} to play through.").format(square=square)
                )
            draft[square] = letter
        elif letter.upper() not in (EMPTY, there.upper()):
            raise IllegalMove(
                _("The tile on {square} is {there}, not {letter}.").format(
                    square=square, there=plain(there.upper()), letter=plain(letter.upper())
                )
            )
        square = step(square, across)
    return draft


def write_play(board: BoardRows, draft: DraftTiles, *, dots: bool = False) -> str:
    """A legal draft as a move. ``dots`` stand in for the tiles that it plays through."""
    squares = word_squares(board, draft)[0]
    text = "".join(draft.get(at) or (EMPTY if dots else board[at.row][at.column]) for at in squares)
    start, across = str(squares[0]).upper(), squares[0].row == squares[-1].row
    return f"{start[1:] + start[0] if across else start} {to_notation(text)}"
