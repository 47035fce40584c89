"""What presses, drags and drops do to the tiles. ``QDrag`` is not used: it blocks the loop."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication

from qtgames.games.scrabble.rules.tiles import BLANK
from qtgames.games.squares import Square
from qtgames.ui.boards.scrabble import typist
from qtgames.ui.boards.scrabble.desk import Desk
from qtgames.ui.boards.scrabble.hand import Tile
from qtgames.ui.boards.scrabble.layout import Layout


@dataclass
class Grip:
    """A press, from the button going down until it comes up."""

    start: QPointF
    at: QPointF
    tile: Tile | None
    dragged: bool = False


class Pointer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.grip: Grip | None = None

    @property
    def carried(self) -> Tile | None:
        return self.grip.tile if self.grip and self.grip.dragged else None

    def check(self) -> None:
        """Let go of a tile that the game has taken away."""
        desk, tile = self._desk, self.grip and self.grip.tile
        if isinstance(tile, Tile) and not (tile in desk.hand.order and self._movable(tile)):
            self.grip = None

    def tile_at(self, layout: Layout, point: QPointF) -> Tile | None:
        """One that can be picked up."""
        hand = self._desk.hand
        for slot, tile in enumerate(hand.order):
            square = hand.square_of(tile)
            place = layout.slot(slot) if square is None else layout.board.rect(square)
            if place.contains(point) and self._movable(tile):
                return tile
        return None

    def press(self, layout: Layout, point: QPointF) -> None:
        self.grip = Grip(point, point, self.tile_at(layout, point))

    def move(self, point: QPointF) -> None:
        if grip := self.grip:
            grip.at = point
            far = (point - grip.start).manhattanLength() >= QApplication.startDragDistance()
            grip.dragged = grip.dragged or far

    def release(self, layout: Layout, point: QPointF) -> None:
        """May raise ``IllegalMove``."""
        self.move(point)
        desk, target, order = self._desk, self.target(layout), self.order(layout)
        grip, self.grip = self.grip, None
        if grip is None:
            return
        if grip.tile is None or not grip.dragged:
            self._click(layout, grip)
        elif target is not None:
            desk.hand.lay(grip.tile, target)
            desk.caret = None
        elif layout.slot_near(point) is not None:
            desk.hand.order = order
            desk.hand.recall(filter(None, [desk.hand.square_of(grip.tile)]))

    def recall(self, layout: Layout, point: QPointF) -> None:
        """The right button: it also calls off a drag."""
        square = layout.board.square_at(point)
        if self.grip is None and square is not None and self._desk.can_draft:
            self._desk.hand.recall([square])
        self.grip = None

    def target(self, layout: Layout) -> Square | None:
        """The square that the carried tile would land on."""
        if self.grip and self.carried and self._desk.can_draft:
            square = layout.board.square_at(self.grip.at)
            return square if square is not None and self._desk.is_free(square) else None
        return None

    def order(self, layout: Layout) -> list[Tile]:
        """The rack, making room for the tile that is carried over it."""
        hand = self._desk.hand
        if self.grip and self.carried and (slot := layout.slot_near(self.grip.at)) is not None:
            return hand.arranged(self.carried, slot)
        return hand.order

    def carried_place(self, layout: Layout) -> QRectF:
        """Smaller over the board, so that the square under it shows."""
        assert self.grip is not None
        over_rack = layout.slot_near(self.grip.at) is not None
        side = layout.slots.height() * 1.06 if over_rack else layout.board.cell * 1.2
        return QRectF(self.grip.at.x() - side / 2, self.grip.at.y() - side / 2, side, side)

    def _movable(self, tile: Tile) -> bool:
        desk = self._desk
        return desk.can_arrange if desk.hand.square_of(tile) is None else desk.can_draft

    def _click(self, layout: Layout, grip: Grip) -> None:
        desk, tile, square = self._desk, grip.tile, layout.board.square_at(grip.at)
        if square != layout.board.square_at(grip.start):
            return
        if desk.covered:
            desk.covered = not layout.rack.contains(grip.at)
        elif tile is not None and desk.swapping is not None:
            desk.swapping ^= {tile}
        elif not desk.can_draft:
            return
        elif square is None:
            if tile is not None and desk.caret is not None:
                typist.lay(desk, tile)
        elif tile is not None and tile.kind == BLANK:
            desk.hand.lay(tile, square, BLANK)  # Which asks for its letter again.
        else:
            typist.point_at(desk, square)
