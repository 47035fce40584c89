"""What presses, drags and drops do to the tiles. ``QDrag`` is not used: it blocks the loop."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.rack import RackTile
from qtgames.games.scrabble.tile_sets import BLANK
from qtgames.games.squares import Square
from qtgames.ui.boards.scrabble.layout import Layout


@dataclass
class _Press:
    """A press, from the button going down until it comes up."""

    start: QPointF
    at: QPointF
    tile: RackTile | None
    dragged: bool = False


class Pointer:
    def __init__(self, editor: PlayEditor) -> None:
        self._editor = editor
        self.pressed: _Press | None = None

    @property
    def carried(self) -> RackTile | None:
        return self.pressed.tile if self.pressed and self.pressed.dragged else None

    def check(self) -> None:
        """Let go of a tile that the game has taken away."""
        editor, tile = self._editor, self.pressed and self.pressed.tile
        if isinstance(tile, RackTile) and not (
            tile in editor.rack.order and self._editor.can_lift(tile)
        ):
            self.pressed = None

    def tile_at(self, layout: Layout, point: QPointF) -> RackTile | None:
        """One that can be picked up."""
        rack = self._editor.rack
        for slot, tile in enumerate(rack.order):
            square = rack.square_of(tile)
            place = layout.slot(slot) if square is None else layout.board.rect(square)
            if place.contains(point) and self._editor.can_lift(tile):
                return tile
        return None

    def press(self, layout: Layout, point: QPointF) -> None:
        self.pressed = _Press(point, point, self.tile_at(layout, point))

    def move(self, point: QPointF) -> None:
        if pressed := self.pressed:
            pressed.at = point
            far = (point - pressed.start).manhattanLength() >= QApplication.startDragDistance()
            pressed.dragged = pressed.dragged or far

    def release(self, layout: Layout, point: QPointF) -> None:
        """May raise ``IllegalMove``."""
        self.move(point)
        editor, target = self._editor, self.target(layout)
        pressed, self.pressed = self.pressed, None
        if pressed is None:
            return
        if pressed.tile is None or not pressed.dragged:
            self._click(layout, pressed)
        elif target is not None:
            editor.drop_on_board(pressed.tile, target)
        elif (slot := layout.slot_near(point)) is not None:
            editor.drop_in_rack(pressed.tile, slot)

    def recall(self, layout: Layout, point: QPointF) -> None:
        """The right button: it also calls off a drag."""
        square = layout.board.square_at(point)
        if self.pressed is None and square is not None and self._editor.can_draft:
            self._editor.recall(square)
        self.pressed = None

    def target(self, layout: Layout) -> Square | None:
        """The square that the carried tile would land on."""
        if self.pressed and self.carried and self._editor.can_draft:
            square = layout.board.square_at(self.pressed.at)
            return square if square is not None and self._editor.is_free(square) else None
        return None

    def order(self, layout: Layout) -> list[RackTile]:
        """The rack, making room for the tile that is carried over it."""
        rack = self._editor.rack
        if (
            self.pressed
            and self.carried
            and (slot := layout.slot_near(self.pressed.at)) is not None
        ):
            return rack.arranged(self.carried, slot)
        return rack.order

    def carried_place(self, layout: Layout) -> QRectF:
        """Smaller over the board, so that the square under it shows."""
        assert self.pressed is not None
        over_rack = layout.slot_near(self.pressed.at) is not None
        side = layout.tile_side * 1.06 if over_rack else layout.board.cell * 1.2
        return QRectF(self.pressed.at.x() - side / 2, self.pressed.at.y() - side / 2, side, side)

    def _click(self, layout: Layout, pressed: _Press) -> None:
        editor, tile, square = self._editor, pressed.tile, layout.board.square_at(pressed.at)
        if square != layout.board.square_at(pressed.start):
            return
        if editor.covered:
            if layout.rack.contains(pressed.at):
                editor.uncover()
        elif tile is not None and editor.swapping is not None:
            editor.toggle_for_swap(tile)
        elif not editor.can_draft:
            return
        elif square is None:
            if tile is not None and editor.caret is not None:
                editor.lay_at_caret(tile)
            elif tile is not None:
                editor.choose(tile)
        elif editor.chosen is not None:
            if editor.is_free(square):
                editor.drop_on_board(editor.chosen, square)
        elif tile is not None and tile.kind == BLANK:
            editor.unname_blank(tile, square)  # Which asks for its letter again.
        else:
            editor.point_at(square)
