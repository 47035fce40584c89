"""Every window can be used with no mouse, and read out with no screen."""

import re
from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QPushButton,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QToolButton,
)

from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import column, panel
from tests.ui.tour import LEGS, Tour, described, showing

WHOLES = (QAbstractItemView, QAbstractSpinBox, QComboBox, QPlainTextEdit, QTextEdit, QTabBar)
CONTROLS = (*WHOLES, QAbstractButton, QAbstractSlider, QLineEdit, Board)


def controls(window):
    """Without the parts of a control, or Qt's button for a toolbar's overflow."""
    wholes = [one for one in showing(window) if isinstance(one, WHOLES)]
    return [
        one
        for one in showing(window)
        if (isinstance(one, CONTROLS) or one.focusPolicy() & Qt.FocusPolicy.TabFocus)
        and not isinstance(one, QScrollBar)
        and not one.objectName().startswith("qt_")
        and not any(whole is not one and whole.isAncestorOf(one) for whole in wholes)
    ]


def unnamed(window):
    for one in controls(window):
        name = QAccessible.queryAccessibleInterface(one).text(QAccessible.Text.Name)
        # Qt names a combo box by its current item on some systems, which says nothing of its use.
        if not (one.accessibleName() if isinstance(one, QComboBox) else name).strip():
            yield f"{described(one)} has no name"


def unreachable(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    start, reached = window.focusWidget(), set()
    for _press in range(2 * len(controls(window)) + 2):
        QTest.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    if start is not None:
        start.setFocus()
    in_menus = {action for menu in window.findChildren(QMenu) for action in menu.actions()}
    for one in controls(window):
        ways = {one, one.focusProxy()} - {None}
        if isinstance(one, QAbstractButton) and one.group():
            ways |= set(one.group().buttons())  # The arrows move within a group.
        action = one.defaultAction() if isinstance(one, QToolButton) else None
        by_command = action is not None and (action in in_menus or not action.shortcut().isEmpty())
        if one.isEnabled() and not ways & reached and not by_command:
            yield f"{described(one)} is not reached by Tab"


def clashing(window):
    def shared(claims, where):
        owners = defaultdict(list)
        for keys, text in claims:
            if not keys.isEmpty():
                owners[keys.toString()].append(text)
        name = type(window).__name__
        return (f"{name}{where}: {k} is {texts}" for k, texts in owners.items() if len(texts) > 1)

    def mnemonics(texts):
        return [(QKeySequence.mnemonic(text), text) for text in texts if re.search("&[^&]", text)]

    def offered(holder):
        return [action.text() for action in holder.actions() if action.isVisible()]

    for menu in window.findChildren(QMenu):
        yield from shared(mnemonics(offered(menu)), f" menu {menu.title()}")
    texts = [one.text() for one in showing(window, QLabel) if one.buddy()]
    texts += [one.text() for one in showing(window, QAbstractButton)]
    texts += [text for bar in showing(window, QMenuBar) for text in offered(bar)]
    actions = (one for one in window.findChildren(QAction) if one.isVisible())
    keys = [(keys, one.text()) for one in actions for keys in one.shortcuts()]
    yield from shared([*mnemonics(texts), *keys], "")


def faults(window):
    return {*unnamed(window), *unreachable(window), *clashing(window)}


@pytest.mark.parametrize("leg", LEGS)
def test_every_control_has_a_name_and_a_key_of_its_own(people, tmp_path, leg):
    found = set()
    Tour(people, lambda window: found.update(faults(window))).go(leg, tmp_path)
    assert not found, "\n".join(sorted(found))


def test_the_checks_find_each_kind_of_fault(qtbot):
    stop, save = QPushButton("&Stop"), QPushButton("&Save")
    save.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    qtbot.addWidget(window := panel(column(QLineEdit(), stop, save)))
    window.show()
    assert faults(window) == {
        "QWidget: QLineEdit '' has no name",
        "QWidget: QPushButton '&Save' is not reached by Tab",
        "QWidget: Alt+S is ['&Stop', '&Save']",
    }


@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize("ticked", [False, True])
def test_a_boxs_outline_stands_out_from_the_window(loop, qtbot, mode, ticked):
    theme().set_mode(mode)
    qtbot.addWidget(window := panel(column(QCheckBox(checked=ticked), margin=4)))
    image = window.grab().toImage()
    shades = [image.pixelColor(x, image.height() // 2).lightness() for x in range(image.width())]
    outline = next(shade for shade in shades if shade != shades[0])
    assert abs(outline - shades[0]) > 80
