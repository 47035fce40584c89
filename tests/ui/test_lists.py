import pytest
from PySide6.QtCore import QTimer

from qtgames.common import limits
from qtgames.games.values import MoveLine
from qtgames.ui.table.chat import Log
from qtgames.ui.table.moves import MoveList
from tests.ui.people import PATIENCE_MS


@pytest.fixture(params=["chat", "moves"])
def growing(request, qtbot):
    """A list on show, and the function that adds lines to it."""
    view, lines = Log("Chat") if request.param == "chat" else MoveList(), []

    def grow(count):
        for _line in range(count):
            lines.append(MoveLine(len(lines) + 1, "Alice", "a line that is long enough to wrap"))
            if request.param == "chat":
                view.add((lines[-1].text, "plain"))
        if request.param == "moves":
            view.show_moves(lines)
        view.grab()  # The lines are laid out now, and the bar follows them on a timer.
        timer = view.verticalScrollBar().findChild(QTimer)
        qtbot.waitUntil(lambda: not timer.isActive(), timeout=PATIENCE_MS)

    qtbot.addWidget(view)
    view.resize(400, 400)
    view.show()
    return view, grow


@pytest.mark.parametrize("count", [50, limits.CHAT_LINES + 50])
def test_the_last_line_stays_in_sight_as_a_list_grows_and_its_window_shrinks(growing, qtbot, count):
    view, grow = growing
    bar = view.verticalScrollBar()
    grow(count)
    end = bar.maximum()
    qtbot.waitUntil(lambda: 0 < bar.maximum() == bar.value(), timeout=PATIENCE_MS)
    view.resize(200, 100)
    qtbot.waitUntil(lambda: end < bar.maximum() == bar.value(), timeout=PATIENCE_MS)
    grow(3)
    qtbot.waitUntil(lambda: bar.maximum() == bar.value(), timeout=PATIENCE_MS)


@pytest.mark.parametrize("width", [400, 150], ids=["wide", "wrapped"])
def test_a_reader_who_has_scrolled_back_is_left_there(growing, qtbot, width):
    view, grow = growing
    view.resize(width, 400)
    grow(50)
    qtbot.waitUntil(lambda: view.verticalScrollBar().value() > 5, timeout=PATIENCE_MS)
    view.verticalScrollBar().setValue(5)
    end = view.verticalScrollBar().maximum()
    grow(5)
    assert view.verticalScrollBar().maximum() > end
    assert view.verticalScrollBar().value() == 5
