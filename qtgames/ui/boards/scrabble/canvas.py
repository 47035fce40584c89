"""The widget that shows the board and the rack, and takes the mouse."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import letter_at
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.squares import Square
from qtgames.ui.boards.materials import inset, rendered
from qtgames.ui.boards.scrabble import marks
from qtgames.ui.boards.scrabble.animation import TileAnimation
from qtgames.ui.boards.scrabble.background import paint_background
from qtgames.ui.boards.scrabble.layout import Layout
from qtgames.ui.boards.scrabble.played import paint_last_score, played_faces
from qtgames.ui.boards.scrabble.pointer import Pointer
from qtgames.ui.boards.scrabble.tiles import Look, Sprites, TileFace
from qtgames.ui.toolkit.theme import theme

_FRAME_MS = 12


class Canvas(QWidget):
    edited = Signal()
    asked_about = Signal(object)
    """A right click on the square of a tile that has been played."""
    released = Signal(object)
    """The change that a click or a drop asks for, which may raise ``IllegalMove``."""

    def __init__(
        self, editor: PlayEditor, definitions: Callable[[Square], list[str]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.pointer = Pointer(editor)
        self.notice = ""
        """What an empty rack says."""
        self._editor, self._definitions = editor, definitions
        self._animation, self._sprites = TileAnimation(), Sprites()
        self._background: tuple[object, QPixmap] | None = None
        self._hovered: Square | None = None
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._frame.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def layout_now(self) -> Layout:
        return Layout.fitted(QSizeF(self.size()), self.devicePixelRatioF())

    def drop_in(self, squares: list[Square]) -> None:
        """Have these tiles of the board land, one after another."""
        board = self.layout_now().board
        for index, square in enumerate(squares):
            lift = board.cell * (0.2 + 0.08 * index)
            self._animation.put(square, inset(board.rect(square), -lift / 2).translated(0, -lift))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pointer.press(self.layout_now(), event.position())
        elif event.button() == Qt.MouseButton.RightButton:
            square = self.layout_now().board.square_at(event.position())
            if square is not None and letter_at(self._editor.board, square):
                self.asked_about.emit(square)
            self.pointer.recall(self.layout_now(), event.position())
            self.edited.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer.move(event.position())
        self._hover(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.released.emit(partial(self.pointer.release, self.layout_now(), event.position()))
            self._hover(event.position())

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        square = self.layout_now().board.square_at(QPointF(event.pos()))
        lines = [] if square is None else self._definitions(square)
        # A tool tip guesses whether it is given markup, so a host's text is made into some.
        QToolTip.showText(
            event.globalPos(), "".join(f"<p>{escape(one)}</p>" for one in lines), self
        )
        return True

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def _hover(self, point: QPointF) -> None:
        layout, shapes = self.layout_now(), Qt.CursorShape
        if self.pointer.carried:
            self.setCursor(shapes.ClosedHandCursor)
        elif self._editor.covered and layout.rack.contains(point):
            self.setCursor(shapes.PointingHandCursor)
        elif self.pointer.tile_at(layout, point):
            self.setCursor(shapes.OpenHandCursor)
        else:
            self.unsetCursor()
        before, self._hovered = self._hovered, layout.board.square_at(point)
        if before != self._hovered:
            QToolTip.hideText()
        if self.pointer.carried or before != self._hovered:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, hints = self.layout_now(), QPainter.RenderHint
        background = self._background_for(layout)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, background)
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            self._paint_tiles(painter, layout)
        if self._animation.moving:
            self._frame.start()

    def _background_for(self, layout: Layout) -> QPixmap:
        dark, ratio = theme().dark, self.devicePixelRatioF()
        if self._background is None or self._background[0] != (self.size(), ratio, dark):
            picture = rendered(
                QSizeF(self.size()),
                ratio,
                lambda on, _area: paint_background(on, layout, dark=dark),
            )
            self._background = (self.size(), ratio, dark), picture
            self._sprites.clear()
            self._animation.finish()
        return self._background[1]

    def pieces(self, layout: Layout) -> dict[Hashable, tuple[TileFace, QRectF]]:
        """Every tile on show and where it belongs: by its square, or as a ``RackTile``."""
        editor, state, draft = self._editor, self._editor.state, self._editor.draft
        values = state.options.values

        def face(letter: str, look: Look) -> TileFace:
            return TileFace(letter, worth(letter, values), look)

        pieces: dict[Hashable, tuple[TileFace, QRectF]] = {
            square: (played, layout.board.rect(square))
            for square, played in played_faces(state, editor.board).items()
        }
        for slot, tile in enumerate(self.pointer.order(layout)):
            square, place = editor.rack.square_of(tile), layout.slot(slot)
            if square is not None and square in draft:
                look = Look.JUDGED if editor.judged else Look.DRAFT
                pieces[tile] = face(draft[square], look), layout.board.rect(square)
            elif editor.covered:
                pieces[slot] = TileFace("", 0, Look.BACK), place
            elif tile is editor.chosen or tile in (editor.swapping or ()):
                pieces[tile] = face(tile.kind, Look.DRAFT), place.translated(0, -place.height() / 4)
            else:
                pieces[tile] = face(tile.kind, Look.PLAIN), place
        return pieces

    def _paint_tiles(self, painter: QPainter, layout: Layout) -> None:
        pieces, carried = self.pieces(layout), self.pointer.carried
        goals = {thing: goal for thing, (_face, goal) in pieces.items()}
        if not theme().animated:
            self._animation.finish()
        if carried:
            goals[carried] = self.pointer.carried_place(layout)
            self._animation.put(carried, goals[carried])
        places = self._animation.step(goals)
        flying = [
            thing for thing in pieces if thing is not carried and places[thing] != goals[thing]
        ]
        for thing, (face, goal) in pieces.items():
            if thing is not carried and thing not in flying:
                self._sprites.draw(painter, goal, face, goal.width())
        self._paint_cursor(painter, layout)
        for thing in flying:
            self._sprites.draw(painter, places[thing], pieces[thing][0], layout.tile_side)
        self._paint_words(painter, layout)
        if carried:
            marks.paint_shadow(painter, places[carried])
            face = pieces[carried][0]._replace(look=Look.DRAFT)
            self._sprites.draw(painter, places[carried], face, places[carried].width())

    def _paint_cursor(self, painter: QPainter, layout: Layout) -> None:
        editor, board, colours = self._editor, layout.board, theme().colours
        if (target := self.pointer.target(layout)) is not None:
            marks.paint_target(painter, inset(board.rect(target), -3), colours.accent, 1)
        elif self._hovered is not None and editor.can_draft and editor.is_free(self._hovered):
            place = board.rect(self._hovered)
            marks.paint_target(painter, place, colours.accent, 0.5)
            if (tile := editor.chosen) is not None:
                ghost = TileFace(
                    tile.kind, worth(tile.kind, editor.state.options.values), Look.DRAFT
                )
                painter.setOpacity(0.6)
                self._sprites.draw(painter, place, ghost, place.width())
                painter.setOpacity(1)
        if editor.caret is not None and not self.pointer.carried and not editor.judged:
            square, across = editor.caret
            free = editor.is_free(square)
            marks.paint_caret(painter, board.rect(square), colours, across=across, free=free)

    def _paint_words(self, painter: QPainter, layout: Layout) -> None:
        editor, board, colours = self._editor, layout.board, theme().colours
        if editor.covered:
            text = _("Show the tiles of {name}").format(name=editor.owner)
            marks.paint_notice(painter, layout.slots, text, colours)
        elif not editor.rack.order:
            marks.paint_notice(painter, layout.slots, self.notice, None)
        if editor.draft and not editor.judged and not self.pointer.carried:
            with suppress(IllegalMove):
                scored = editor.scored()
                marks.paint_outline(painter, board, (w.squares for w in scored.words), "#22a08f")
                end = scored.words[0].squares[-1]
                marks.paint_score(painter, board, end, scored.points, "#16695f", "#ffffff")
        elif editor.judged or not editor.draft:
            paint_last_score(painter, board, editor.state)
