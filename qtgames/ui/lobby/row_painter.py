"""Draws a session on two lines: its name and badges, and under them who is playing."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget

from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import scaled

LOOK = Qt.ItemDataRole.UserRole + 2
"""An item's role: ``heading``, ``note``, ``notice``, ``open`` or ``secure``."""

_Index = QModelIndex | QPersistentModelIndex
_PAD = 7
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class RowPainter(QStyledItemDelegate):
    """A session's cells are its name, a line about it, its seats and whether it is secure."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        metrics, look = self._tree.fontMetrics(), index.data(LOOK)
        if look in ("note", "notice"):
            room = QRect(0, 0, self._tree.viewport().width() - 2 * _PAD, 0)
            height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data()).height()
            return QSize(0, height + _PAD * (1 if look == "note" else 2))
        lines = 1 if look == "heading" else 2
        return QSize(0, lines * (metrics.height() + _PAD) + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        look, colours, font = index.data(LOOK), theme().colours, self._tree.font()
        area = option.rect.adjusted(_PAD, 0, -_PAD, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(option.rect, QColor(colours.base))
        if look == "heading":
            _write(painter, area, index.data(), scaled(font, 0.92, bold=True), colours.muted)
        elif look in ("note", "notice"):
            if look == "notice":
                painter.setPen(QColor(colours.notice_border))
                painter.setBrush(QColor(colours.notice))
                painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            painter.setPen(QColor(colours.muted if look == "note" else colours.text))
            painter.drawText(area, _MIDDLE | Qt.TextFlag.TextWordWrap, index.data())
        else:
            self._paint_backing(painter, option.rect, index)
            self._paint_session(painter, area.adjusted(0, _PAD - 1, 0, 1 - _PAD), index)
        painter.restore()

    def _paint_backing(self, painter: QPainter, area: QRect, index: _Index) -> None:
        """It asks the tree, since the option's state would load all of QStyle's enumerations."""
        colours, tree = theme().colours, self._tree
        focused = tree.hasFocus() and tree.currentIndex().row() == index.row()
        painter.setPen(QColor(colours.accent) if focused else Qt.GlobalColor.transparent)
        if tree.selectionModel().isSelected(index):
            painter.setBrush(QColor(colours.selected))
        painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

    def _paint_session(self, painter: QPainter, area: QRect, index: _Index) -> None:
        colours, font = theme().colours, self._tree.font()
        name, about, seats, safety = (index.sibling(index.row(), c).data() for c in range(4))
        side, small = area.height(), scaled(font, 0.9)
        index.data(Qt.ItemDataRole.DecorationRole).paint(painter, area.x(), area.y(), side, side)
        upper = area.adjusted(side + 10, 0, 0, -side // 2)
        lower = upper.translated(0, side - upper.height())
        secure = index.data(LOOK) == "secure"
        for text, backing in ((safety, colours.notice if secure else colours.hover), (seats, "")):
            if text:
                badge = QRect(upper)
                badge.setLeft(
                    upper.right() - QFontMetrics(small).horizontalAdvance(text) - 2 * _PAD
                )
                if backing:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(backing))
                    painter.drawRoundedRect(badge, badge.height() / 2, badge.height() / 2)
                ink = colours.text if backing else colours.accent
                _write(painter, badge.adjusted(_PAD, 0, 0, 0), text, small, ink)
                upper.setRight(badge.left() - 2)
        _write(painter, upper, name, scaled(font, 1.05, bold=True), colours.text)
        _write(painter, lower, about, font, colours.muted)


def _write(painter: QPainter, area: QRect, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, _MIDDLE | Qt.TextFlag.TextSingleLine, fitted)
