"""Finding text that is not translated, or does not fit, in a window in the pseudo-language."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAction, QFontMetrics, QFontMetricsF, QPainter, QPixmapCache
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTreeWidget,
    QTreeWidgetItemIterator,
    QWidget,
)

from qtgames.ui.menus.help import About
from qtgames.ui.toolkit.widgets import ElidedLabel
from tests.ui.tour import described, showing

_IN_ANY_LANGUAGE = re.compile(
    r"qtgames|SCOWL, .*wordfreq|\bPython, .*platformdirs"  # Names.
    r"|English|Deutsch|Español|Français|Nederlands|Polski"
    r"|&\w|\((Ctrl|Alt)\+[\w+]+\)"  # Keys.
    r"|\w+://\S+|(?<!\w)/\S+|\.qtgame\b|\b[0-9a-f]{32}\b"  # Addresses, files and fingerprints.
    r"|\b[A-Za-z]+[A-Z][A-Za-z]*\b(?<!\bOK)"  # Tiles, with blanks in lower case.
)


def untranslated(window):
    for one in (window, *showing(window), *window.findChildren(QAction)):
        for text in _texts(one):
            if _is_english(text):
                yield f"{type(window).__name__}: {type(one).__name__} {text!r} is not translated"


def _is_english(text):
    """The pseudo-language has no plain letters, and a square's name has only one."""
    return re.search("[A-Za-z]{2}", _IN_ANY_LANGUAGE.sub(" ", text))


def _texts(one):
    yield one.toolTip()
    if isinstance(one, QAction):
        yield from (one.text(), one.statusTip())
        return
    yield from (one.windowTitle(), one.accessibleName(), one.accessibleDescription())
    if isinstance(one, QLabel):
        yield re.sub("<[^>]*>", "", one.text())
    elif isinstance(one, QAbstractButton | QAbstractSpinBox):
        yield one.text()
    elif isinstance(one, QLineEdit):
        yield one.placeholderText()
    elif isinstance(one, QPlainTextEdit) and not isinstance(one.window(), About):
        yield from one.toPlainText().splitlines()  # A licence holds only in its own words.
    elif isinstance(one, QComboBox) and not isinstance(one.window(), About):
        yield from map(one.itemText, range(one.count()))
    elif isinstance(one, QTabBar):
        yield from map(one.tabText, range(one.count()))
    elif isinstance(one, QTreeWidget):
        for item, column in _cells(one):
            yield from (item.text(column), item.toolTip(column))


def _cells(tree):
    items = [place.value() for place in QTreeWidgetItemIterator(tree)]
    items += [] if tree.isHeaderHidden() else [tree.headerItem()]
    return [(item, column) for item in items for column in range(tree.columnCount())]


def clipped(window):
    room, least = window.screen().availableSize(), window.minimumSizeHint()
    if least.boundedTo(room) != least:
        yield f"{type(window).__name__} needs {least.toTuple()}, which is more than the screen"
    for one in showing(window):
        if _is_too_small(one) or _sticks_out(one):
            yield f"{described(one)} is clipped"
        if isinstance(one, QTreeWidget):
            for item, column in _cells(one):
                wanted = one.sizeHintForIndex(one.indexFromItem(item, column)).width()
                text, spans = item.text(column), item.isFirstColumnSpanned()
                if (
                    text
                    and not one.isColumnHidden(column)
                    and wanted > (one.width() if spans else one.columnWidth(column))
                ):
                    yield f"{described(one)} cuts {text!r} short"


def _is_too_small(one):
    if isinstance(one, ElidedLabel):
        return False  # It paints itself, and is caught by ``painted``.
    if isinstance(one, QLabel) and one.wordWrap():
        return one.text() and one.heightForWidth(one.width()) > one.height()
    if isinstance(one, QLabel | QAbstractButton) and one.text():
        return one.sizeHint().width() > one.width() or one.fontMetrics().height() > one.height()
    if isinstance(one, QLineEdit) and not one.text():
        return one.fontMetrics().horizontalAdvance(one.placeholderText()) > one.width() - 20
    if isinstance(one, QScrollArea):
        return one.horizontalScrollBar().maximum() > 0
    if isinstance(one, QComboBox):
        return one.fontMetrics().horizontalAdvance(one.currentText()) > one.width() - 24
    return isinstance(one, QTabBar) and one.sizeHint().width() > one.width()


def _sticks_out(one):
    """Unless it can be scrolled to."""
    parent = one.parentWidget()
    scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea)
    matters = type(one) is QWidget or any(_texts(one))
    return matters and not scrolls and not parent.rect().contains(one.geometry())


def painted(window, monkeypatch):
    """Both kinds of fault, in what boards and other widgets draw for themselves."""
    found, name, draw = set(), type(window).__name__, QPainter.drawText

    def drawing(painter, area, flags, text):
        wanted, area = painter.boundingRect(QRectF(area), flags, text), QRectF(area)
        if _is_english(text):
            found.add(f"{name}: the painted {text!r} is not translated")
        if len(text) > 2 and wanted.width() > area.width() + 1:
            found.add(f"{name}: the painted {text!r} is clipped")
        return draw(painter, area, flags, text)

    def watched(elide):
        def eliding(metrics, text, *how):
            if (shown := elide(metrics, text, *how)) != text:
                found.add(f"{name}: the painted {text!r} is cut short")
            return shown

        return eliding

    with monkeypatch.context() as patch:
        patch.setattr(QPainter, "drawText", drawing)
        for kind in (QFontMetrics, QFontMetricsF):
            patch.setattr(kind, "elidedText", watched(kind.elidedText))
        QPixmapCache.clear()
        window.grab()
    return found
