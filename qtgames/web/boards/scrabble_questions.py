"""What the Scrabble page may ask. A square is its index, counted along the rows."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from qtgames.games.scrabble.rules.board import SIZE, DraftTiles
from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.games.squares import Square
from qtgames.web.messages import unreadable

_MOST_HINTS = 50

_Index = Annotated[int, Meta(ge=0, lt=SIZE * SIZE)]
_Letter = Annotated[str, Meta(min_length=1, max_length=1)]
_Text = Annotated[str, Meta(max_length=6 * SIZE)]
Laid = Annotated[tuple[tuple[_Index, _Letter], ...], Meta(max_length=RACK_SIZE)]
"""A draft, oldest tile first."""


class _Question(Struct, frozen=True, tag_field="ask"):
    pass


class Score(_Question, frozen=True, tag="score"):
    draft: Laid


class TypeKey(_Question, frozen=True, tag="type"):
    """What this key makes of the draft and the caret."""

    draft: Laid
    caret: tuple[_Index, bool]
    key: _Letter
    blank: bool = False


class ExplainHints(_Question, frozen=True, tag="hints"):
    moves: Annotated[tuple[_Text, ...], Meta(max_length=_MOST_HINTS)]


class LookUp(_Question, frozen=True, tag="look_up"):
    word: _Text


class Overrule(_Question, frozen=True, tag="overrule"):
    """Take up the offer that came with looking this word up."""

    word: _Text


PageQuestion = Score | TypeKey | ExplainHints | LookUp | Overrule


def read_question(question: Mapping[str, Any]) -> PageQuestion:
    try:
        read: PageQuestion = msgspec.convert(question, PageQuestion)
    except msgspec.ValidationError:
        raise unreadable() from None
    return read


def index_of(square: Square) -> int:
    return square.row * SIZE + square.column


def square_at(index: int) -> Square:
    return Square(index % SIZE, index // SIZE)


def laid_of(draft: DraftTiles) -> Laid:
    return tuple((index_of(square), letter) for square, letter in draft.items())
