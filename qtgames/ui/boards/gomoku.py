"""Gomoku: shaded black and white stones on the intersections of a wooden board."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QActionGroup, QColor, QContextMenuEvent, QIcon, QPainter
from PySide6.QtWidgets import QMenu

from qtgames.client.duel_questions import gomoku_question
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.gomoku.rules.swap2 import Step
from qtgames.games.squares import Square, parse_square
from qtgames.games.values import Phase
from qtgames.ui.boards import highlights
from qtgames.ui.boards.duel import DuelBoard
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import faded, inset, paint_stone, paint_wood, pen
from qtgames.ui.boards.view_choices import ViewChoice
from qtgames.ui.toolkit.widgets import action

_SIZES = range(9, 20)
_INK = "#3b2710"
_STONES = {"X": ("#6c717b", "#07080a"), "O": ("#ffffff", "#c4c1b8")}
_ON_STONES = {"X": "white", "O": "black"}
_UNDER_NUMBERS = {"X": "#23262b", "O": "#eeece7"}


class GomokuBoard(DuelBoard):
    def __init__(self) -> None:
        super().__init__()
        menu, group = QMenu(_("Board Si&ze"), self), QActionGroup(self)
        self._sizes = {
            size: action(
                group, f"{size} \u00d7 {size}", partial(self._choose, size), checkable=True
            )
            for size in _SIZES
        }
        menu.addActions(list(self._sizes.values()))
        self._numbers = ViewChoice(self, _("&Move Numbers"), "move_numbers")
        self._from_bottom = ViewChoice(self, _("Rows from the &Bottom"), "rows_from_bottom")
        choices = [self._numbers.action, self._from_bottom.action]
        for choice in choices:
            choice.toggled.connect(self.redraw)
        self._from_bottom.action.toggled.connect(self.moves_reworded)
        self._display = QMenu(_("&Display"), self)
        self._display.addActions(choices)
        self.commands = [menu.menuAction(), self._display.menuAction()]
        self.addActions(choices)
        self._forbidden: set[Square] = set()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._display.popup(event.globalPos())

    def _choose(self, size: int) -> None:
        if self.view is not None:  # The tick moves when the referee has agreed.
            self._sizes[self.view.options["size"]].setChecked(True)
        self.options_chosen.emit({"size": size})

    def view_changed(self, before: View | None, view: View) -> None:
        super().view_changed(before, view)
        self._sizes[view.options["size"]].setChecked(True)
        may_choose = view.hosting and self.live and not self.options_fixed
        self.commands[0].setEnabled(may_choose and view.state.phase is not Phase.PLAYING)
        if before is None or before.state.size != view.state.size:
            self.moves_reworded.emit()
        forbidden, self._forbidden = self._forbidden, set(view.state.forbidden)
        if self._numbers.on or forbidden != self._forbidden:
            self.update()

    def question(self, view: View) -> Question | None:
        return gomoku_question(view, shared=self.shared)

    def badge(self, name: str) -> QIcon | None:
        return super().badge(name) if self.view and self.view.state.colours_known else None

    def ghost(self, view: View) -> str | None:
        return None if view.state.swap2_step is Step.FINAL else super().ghost(view)

    def ghost_square(self, view: View, square: Square) -> Square | None:
        return None if square in self._forbidden else super().ghost_square(view, square)

    # In words. Move text always counts rows from the top. Where the rim counts from the bottom,
    # whatever the window says follows the rim, and is in capitals as in Renju books.

    def listed_move(self, text: str) -> str:
        if self._from_bottom.on and self.view is not None:
            with suppress(IllegalMove):
                size = self.view.state.size
                column, row = parse_square(text, size)
                return str(Square(column, size - 1 - row)).upper()
        return text

    def show_hints(self, hints: Sequence[Hint]) -> None:
        super().show_hints([hint._replace(text=self.listed_move(hint.text)) for hint in hints])

    def _emit_move(self, move: str) -> None:
        if self._from_bottom.on and self._square_in(move) in self.pieces:
            self.objected.emit(
                _("{square} is already taken.").format(square=self.listed_move(move))
            )
        else:
            super()._emit_move(move)

    def spoken_square(self, square: Square) -> str:
        if square in self._forbidden:
            return _("{square}, forbidden to black").format(square=self.listed_move(str(square)))
        return super().spoken_square(square)

    def piece_name(self, piece: str) -> str:
        return _("black") if piece == "X" else _("white")

    # Painting

    def paint_board(self, painter: QPainter, geometry: Geometry) -> None:
        wood = "#b98c4e" if self.theme.dark else "#e2b673"
        paint_wood(painter, geometry.frame, wood, geometry.rim * 0.45)
        last, ratio = geometry.size - 1, self.devicePixelRatioF()
        width = max(1, round(geometry.cell * ratio / 40))

        def point(column: int, row: int) -> QPointF:  # On whole pixels, so lines are crisp.
            centre = geometry.rect(Square(column, row)).center() * ratio
            return QPointF(int(centre.x()) + width % 2 / 2, int(centre.y()) + width % 2 / 2) / ratio

        for index in range(geometry.size):
            painter.setPen(pen(faded(_INK, 1 if index in (0, last) else 0.72), width / ratio))
            painter.drawLine(QLineF(point(index, 0), point(index, last)))
            painter.drawLine(QLineF(point(0, index), point(last, index)))
        edge = 3 if geometry.size > 11 else 2
        stars = list(product((edge, last - edge), repeat=2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_INK))
        for column, row in stars + [(last // 2, last // 2)] * (geometry.size % 2):
            painter.drawEllipse(point(column, row), geometry.cell * 0.1, geometry.cell * 0.1)
        turned = self._from_bottom.on
        geometry.paint_coordinates(painter, faded(_INK, 0.85), capitals=turned, from_bottom=turned)

    def paint_piece(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        paint_stone(painter, cell, *_STONES[piece])

    def paint_last(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        if self._numbers.on:  # The ring goes round the number.
            painter.setPen(pen("#e5352b", max(1.5, cell.width() * 0.07)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(inset(cell, cell.width() * 0.08))
        else:
            highlights.paint_dot(painter, cell, QColor(_ON_STONES[piece]))

    def paint_over_pieces(self, painter: QPainter, geometry: Geometry, view: View) -> None:
        for square in self._forbidden:
            highlights.paint_cross(painter, geometry.rect(square))
        if not self._numbers.on:
            return
        state: GomokuState = view.state
        for square in {square for line in state.lines for square in line}:  # Over the stroke.
            centre = inset(geometry.rect(square), geometry.cell * 0.2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(_UNDER_NUMBERS[self.pieces[square]]))
            painter.drawEllipse(centre)
        font = painter.font()
        font.setBold(True)
        for number, square in enumerate(state.placed[state.set_up_count :], 1):
            font.setPixelSize(max(6, round(geometry.cell * (0.44 if number < 100 else 0.34))))
            painter.setFont(font)
            painter.setPen(QColor(_ON_STONES[self.pieces[square]]))
            painter.drawText(geometry.rect(square), Qt.AlignmentFlag.AlignCenter, str(number))
