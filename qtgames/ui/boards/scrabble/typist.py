"""Laying tiles at the caret, and saying where it is. No Qt."""

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import SIZE, Premium, premium, step
from qtgames.games.scrabble.rules.tiles import BLANK
from qtgames.games.squares import Square
from qtgames.ui.boards.scrabble.desk import Caret, Desk
from qtgames.ui.boards.scrabble.hand import Tile

_PREMIUMS = {
    Premium(2, 1): _("double letter"),
    Premium(3, 1): _("triple letter"),
    Premium(1, 2): _("double word"),
    Premium(1, 3): _("triple word"),
}


def point_at(desk: Desk, square: Square) -> None:
    """A second click on a square turns the arrow, and a third puts it away."""
    if desk.caret is None or desk.caret.square != square:
        desk.caret = Caret(square)
    else:
        desk.caret = Caret(square, across=False) if desk.caret.across else None


def turn(desk: Desk) -> None:
    desk.caret = Caret(desk.caret.square, not desk.caret.across) if desk.caret else Caret()


def move(desk: Desk, across: bool, by: int) -> None:
    if desk.caret is None:
        desk.caret = Caret()
    elif (square := step(desk.caret.square, across, by)).within(SIZE):
        desk.caret = desk.caret._replace(square=square)


def type_letter(desk: Desk, letter: str, *, blank: bool) -> None:
    """The real tile is used before a blank, unless ``blank``."""
    tile = (None if blank else desk.hand.find(letter)) or desk.hand.find(BLANK)
    if tile is None:
        reason = _("You have no blank.") if blank else _("You have no {letter}, and no blank.")
        raise IllegalMove(reason.format(letter=letter))
    lay(desk, tile, letter)


def lay(desk: Desk, tile: Tile, letter: str = "") -> None:
    """On the first free square from the caret on, which then moves to the next."""
    caret = desk.caret or Caret()
    square = _next_free(desk, caret)
    if square is None:
        raise IllegalMove(_("The word runs off the board."))
    desk.hand.lay(tile, square, letter)
    desk.caret = Caret(_next_free(desk, Caret(square, caret.across)) or square, caret.across)


def backspace(desk: Desk) -> None:
    if desk.hand.laid:
        square, _laid = desk.hand.laid.popitem()
        desk.caret = (desk.caret or Caret())._replace(square=square)


def pick_for_swap(desk: Desk, kind: str) -> None:
    """Choose one more tile of this kind, or if there is no more, let them all go."""
    assert desk.swapping is not None
    alike = [tile for tile in desk.hand.order if tile.kind == kind]
    if not alike:
        raise IllegalMove(_("Your rack lacks {tiles}.").format(tiles=kind))
    if spare := [tile for tile in alike if tile not in desk.swapping]:
        desk.swapping.add(spare[0])
    else:
        desk.swapping.difference_update(alike)


def _next_free(desk: Desk, caret: Caret) -> Square | None:
    squares = (step(caret.square, caret.across, by) for by in range(SIZE))
    return next(filter(desk.is_free, squares), None)


def spoken_tile(letter: str) -> str:
    if letter == BLANK:
        return _("blank")
    return _("blank {letter}").format(letter=letter.upper()) if letter.islower() else letter


def spoken_caret(desk: Desk) -> str:
    if desk.caret is None:
        return ""
    square, across = desk.caret
    if letter := desk.letter_on(square):
        content = spoken_tile(letter)
    else:
        content = _PREMIUMS.get(premium(square), _("empty"))
    text = _("{square}, {content}, across") if across else _("{square}, {content}, down")
    return text.format(square=str(square).upper(), content=content)


def spoken_rack(desk: Desk) -> str:
    if desk.covered:
        return _("The rack of {name} is covered. Press Space to see it.").format(name=desk.owner)
    tiles = ", ".join(spoken_tile(tile.kind) for tile in desk.hand.racked)
    return _("Rack: {tiles}.").format(tiles=tiles) if tiles else ""
