"""What the table window expects of a board widget."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QSizePolicy, QWidget

from qtgames.client.personal import Personal
from qtgames.client.view import Question, View
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.catalogue import title
from qtgames.ui.toolkit.theme import theme


class Board(QWidget):
    """A board never changes the game: it emits a move, and draws the next view when it comes."""

    moved = Signal(str)
    options_chosen = Signal(dict)
    """Changes to the game's options, for the host."""
    said = Signal(str)
    """A reason or a hint for the status line. An empty one takes the last away."""
    objected = Signal(str)
    """Why the board itself will not do what was asked, shown as a refusal."""
    job_wanted = Signal(object)
    """A ``Job`` for the window to run, such as one that awaits a dialog."""
    moves_reworded = Signal()
    """``listed_move`` now gives other words."""
    quit_wanted = Signal()
    chat_wanted = Signal()
    """The keyboard should go to the chat."""
    panel_wanted = Signal(QWidget)
    """``side_panel``, or one of ``side_tabs``, should come into sight."""

    shows_refusals: ClassVar[bool] = True
    """False where moves are key presses, too frequent for each refusal to be worth a sentence."""
    has_move_list: ClassVar[bool] = True
    has_takeback: ClassVar[bool] = False
    extra_room: ClassVar[QSize] = QSize(0, 0)
    """How much larger than usual its window first opens."""
    hosts_moves: ClassVar[frozenset[str]] = frozenset()
    """First words of the moves that are the host's, whoever's turn it is at a shared screen."""

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.live = True
        """False in the viewer, and once the session has ended: nothing can be played."""
        self.shared = False
        """Several people play at this screen, so each view may be another's."""
        self.options_fixed = False
        """The options were settled on connecting, as in a classic match."""
        self.buttons: list[QAction] = []
        """Shown beside the status line, and in the menus."""
        self.commands: list[QAction] = []
        """Shown in the menus only."""
        self.side_panel: QWidget | None = None
        """What must be in sight during a turn. It goes in the side column, under the tabs."""
        self.side_tabs: dict[str, QWidget] = {}
        """By title. They follow Moves and Chat."""
        self.personal = Personal()
        """That of the member whose view is on show."""
        self.theme = theme()
        self.theme.changed.connect(self.restyle)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @classmethod
    def display(cls) -> "Board":
        """A board of this game for a whole room to look at. It shows nothing but what is played."""
        return cls()

    def show_view(self, view: View) -> None:
        before, self.view = self.view, view
        if before is None:
            self.setAccessibleName(_("{game} board").format(game=title(view.game)))
        self.view_changed(before, view)

    def view_changed(self, before: View | None, view: View) -> None:
        """Any number of events may lie between the two, and either may be a new game."""
        self.update()

    def restyle(self) -> None:
        self.update()

    def refused(self, move: str, reason: str) -> None:
        """The referee turned down a move that this board emitted."""

    def show_clock(self, left_s: float | None) -> None:
        """What remains of the turn, about once a second; None while no clock is set."""

    def show_hints(self, hints: Sequence[Hint]) -> None:
        if hints:
            self.said.emit(_("Hint: {move}").format(move=hints[0].text))

    def question(self, view: View) -> Question | None:
        """What the game is waiting for this member to answer, such as a take-back."""
        return None

    def badge(self, name: str) -> QIcon | None:
        """This player's piece, for the list of players. Return the same icon while it holds."""
        return None

    def listed_move(self, text: str) -> str:
        """A move as the list of moves should show it."""
        return text

    def squares_of(self, view: View, move: str) -> Sequence[tuple[QRectF, str]]:
        """Where a move made in ``view`` lies, for a review to mark: each square, and its letter."""
        return ()

    def widest_at(self, height: int) -> int | None:
        """The width beyond which it draws no larger, so that the side column can stay close."""
        return None

    def announce(self, text: str) -> None:
        """Tell a screen reader."""
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        self.setAccessibleDescription(text)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def sizeHint(self) -> QSize:
        return QSize(560, 560)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 260)
