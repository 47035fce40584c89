"""Small widgets. Every label is plain text, so nobody's name or chat is ever read as markup."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from qtgames.ui.toolkit.theme import theme

if TYPE_CHECKING:  # The lobby is painted sooner without these.
    from PySide6.QtGui import QAction, QKeySequence
    from PySide6.QtWidgets import QScrollBar, QSpinBox, QSplitter

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""What a row or column holds: with a number to give it stretch, or ``STRETCH`` for a gap."""


def label(text: str = "", *, muted: bool = False, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if muted:
        made.setObjectName("muted")
    return made


def caption(text: str, field: QWidget) -> QLabel:
    """A field's label, which also names it for screen readers. ``&`` marks its shortcut."""
    made = label(text)
    made.setBuddy(field)
    field.setAccessibleName(text.replace("&", "").rstrip(":"))
    return made


def heading(text: str, scale: float = 1.1) -> QLabel:
    made = label(text)
    made.setFont(scaled(made.font(), scale, bold=True))
    return made


def scaled(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    if font.pointSizeF() > 0:
        font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet goes by."""
    if value != bool(widget.property(name)):
        widget.setProperty(name, value)
        widget.style().polish(widget)


class _Button(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click presses once: by its second half, another button may lie here."""


def button(
    text: str, clicked: Callable[[], object] | None = None, *, primary: bool = False
) -> QPushButton:
    made = _Button(text)
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    if clicked is not None:
        made.clicked.connect(lambda: clicked())
    return made


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    *,
    checkable: bool = False,
) -> QAction:
    from PySide6.QtGui import QAction, QKeySequence

    made = QAction(text, parent)
    made.setShortcut(QKeySequence(keys))
    made.setCheckable(checkable)
    made.triggered.connect(lambda: triggered())
    return made


def port_box(port: int) -> QSpinBox:
    from PySide6.QtWidgets import QSpinBox

    box = QSpinBox(minimum=1, maximum=65_535)
    box.setValue(min(max(port, 1), 65_535))
    return box


def literal(text: str) -> str:
    """Someone's text for a menu or a button, where ``&`` would mark a shortcut."""
    return text.replace("&", "&&")


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def _filled(box: QBoxLayout, items: tuple[Item, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        child, stretch = item if isinstance(item, tuple) else (item, 0)
        if child is None:
            box.addStretch(1)
        elif isinstance(child, QLayout):
            box.addLayout(child, stretch)
        else:
            box.addWidget(child, stretch)
    return box


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def fields(*rows: tuple[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    for text, field in rows:
        form.addRow(caption(text, field), field)
    return form


def line_up(*forms: QFormLayout) -> None:
    """Make the fields of forms that lie one above another begin at the same place."""
    role = QFormLayout.ItemRole.LabelRole
    items = [form.itemAt(line, role) for form in forms for line in range(form.rowCount())]
    captions = [one for item in items if item and (one := item.widget())]
    for one in captions:
        one.setMinimumWidth(0)
    widest = max(one.sizeHint().width() for one in captions)
    for one in captions:
        one.setMinimumWidth(widest)
    for form in forms:
        form.setHorizontalSpacing(forms[0].horizontalSpacing())


def remeasure(widget: QWidget | None) -> None:
    """Drop the sizes cached around a widget. Qt does so itself only in a window that is showing."""
    while widget is not None:
        if (layout := widget.layout()) is not None:
            layout.activate()
        widget.updateGeometry()
        widget = widget.parentWidget()


def scrolling() -> QScrollArea:
    """For a form that may not fit. It has no frame, and the keyboard passes straight through."""
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QScrollArea.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def keep_to_end(bar: QScrollBar, unless: Callable[[], bool] = bool) -> None:
    """Stay at the end as lines are added or the window shrinks, unless scrolled back."""
    end, was_at_end = bar.maximum(), True
    # A text box sets its bar's value again after its range, so this waits for it to finish.
    later = QTimer(bar, singleShot=True, interval=0)
    later.timeout.connect(lambda: bar.setValue(bar.maximum()) if was_at_end else None)

    def follow(_start: int, new_end: int) -> None:
        nonlocal end, was_at_end
        # Only the first of a run of changes shows where the reader is. A text box wraps its lines
        # as they are scrolled to, and moves its bar to the end and back meanwhile.
        if not later.isActive() or not end:
            was_at_end = bar.value() >= end and not unless()
            later.start()
        end = new_end

    bar.rangeChanged.connect(follow)


def titled(name: str, widget: QWidget) -> QWidget:
    return panel(column(heading(name, 1), (widget, 1), spacing=3))


MUTED = Qt.ItemDataRole.UserRole + 1
"""An item's role: set it to show a cell in the theme's quieter colour, whichever theme that is."""


class _MutedCells(QStyledItemDelegate):
    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.data(MUTED):
            option.palette.setColor(QPalette.ColorRole.Text, QColor(theme().colours.muted))


class Rows(QTreeWidget):
    """A plain list with columns, of which one takes the spare room."""

    def __init__(self, name: str, columns: int, wide: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setColumnCount(columns)
        self.setItemDelegate(_MutedCells(self))
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setIndentation(0)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(8)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)


class ElidedLabel(QLabel):
    """Plain text that shrinks, wraps and is at last cut short, rather than widen its window."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, font = self.contentsRect(), self.font()
        if QFontMetrics(font).horizontalAdvance(self.text()) > area.width():
            font = scaled(font, 0.82) if font.bold() else font
        metrics = QFontMetrics(font)
        lines = max(1, area.height() // metrics.height())
        room = area.width() + 1 if lines == 1 else int(area.width() * (lines - 0.25))
        text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.setFont(font)
            flags = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
            painter.drawText(area, self.alignment() | flags, text)


def splitter(name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Each part with its first size."""
    from PySide6.QtWidgets import QSplitter

    made = QSplitter(orientation)
    made.setObjectName(name)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(8)
    for widget, _size in parts:
        made.addWidget(widget)
    made.setSizes([size for _widget, size in parts])
    return made


class ActionButton(_Button):
    """A button that follows an action. With ``only_if_enabled`` it hides while that is not."""

    def __init__(self, command: QAction, parent: QWidget, *, only_if_enabled: bool = False) -> None:
        super().__init__(parent)
        self._command, self._only_if_enabled, self._offered = command, only_if_enabled, True
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
        self.setProperty("primary", command.property("primary"))
        self.setToolTip(command.toolTip())
        self.clicked.connect(command.trigger)
        command.changed.connect(self._follow)
        self._follow()

    def offer(self, offered: bool, *, only_if_enabled: bool = True) -> None:
        if (offered, only_if_enabled) != (self._offered, self._only_if_enabled):
            self._offered, self._only_if_enabled = offered, only_if_enabled
            self._follow()

    def _follow(self) -> None:
        command = self._command
        self.setText(literal(command.iconText()))
        self.setEnabled(command.isEnabled())
        useful = command.isEnabled() or not self._only_if_enabled
        self.setVisible(self._offered and command.isVisible() and useful)
