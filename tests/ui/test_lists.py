import pytest

from qtgames.common import limits
from qtgames.games.values import MoveLine
from qtgames.ui.table.chat import Log
from qtgames.ui.table.moves import MoveList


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
        qtbot.wait(20)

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
    qtbot.waitUntil(lambda: 0 < bar.maximum() == bar.value())
    view.resize(200, 100)
    qtbot.waitUntil(lambda: end < bar.maximum() == bar.value())
    grow(3)
    qtbot.waitUntil(lambda: bar.maximum() == bar.value())


def test_a_reader_who_has_scrolled_back_is_left_there(growing, qtbot):
    view, grow = growing
    grow(50)
    qtbot.waitUntil(lambda: view.verticalScrollBar().value() > 5)
    view.verticalScrollBar().setValue(5)
    grow(5)
    assert view.verticalScrollBar().value() == 5
