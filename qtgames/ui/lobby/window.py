"""The lobby's widgets. They are painted before the network code loads, so this imports little."""

from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.games.catalogue import BUILT_IN, entry
from qtgames.storage.settings import Settings
from qtgames.ui.lobby.cards import Cards
from qtgames.ui.lobby.sessions import SessionList
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    button,
    caption,
    column,
    fields,
    heading,
    label,
    line_up,
    panel,
    row,
    scrolling,
)
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import LEVEL_NAMES


class LobbyWindow(Window):
    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__("lobby", QSize(940, 570))
        self.setWindowTitle("qtgames")
        self.painted = False
        self.player = QLineEdit(name, maxLength=limits.PLAYER_NAME_CHARS)
        self.sessions = SessionList()
        self.add = button(_("&Add"))
        self.add.setToolTip(_("List the sessions of a server"))
        self.run_server = button(_("&Run server"))
        self.missing_link = label()
        self.watch, self.join = button(_("&Watch")), button(_("&Join"), primary=True)
        self.cards = Cards(BUILT_IN, settings.game)
        self.blurb = label(muted=True, wrap=True)
        self.session_name = QLineEdit(maxLength=limits.SESSION_NAME_CHARS)
        self.where, self.level = QComboBox(), QComboBox()
        self.options = scrolling()
        self.options.setMinimumHeight(56)
        self.computer, self.new = button(_("Play the &computer")), button(_("&New"), primary=True)
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.quit = button(_("&Quit"))
        self.menus = [self.menuBar().addMenu(t) for t in (_("&File"), _("&Settings"), _("&Help"))]
        for level, text in LEVEL_NAMES.items():
            self.level.addItem(text, level)
        self.level.setCurrentIndex(max(0, self.level.findData(settings.level)))
        for field in (self.player, self.password):
            field.setMaximumWidth(200)
        self.level.setAccessibleName(_("The computer's level"))
        self.where.addItem(_("Nearby"), "p2p")
        self.missing_link.setTextFormat(Qt.TextFormat.RichText)
        self.missing_link.setText('<a href="why">' + _("Missing a session?") + "</a>")
        self.missing_link.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.sessions.show_rows([], _("Looking for sessions\u2026"))
        self._lay_out()
        self.session_name.textChanged.connect(self.refresh)
        self.sessions.itemSelectionChanged.connect(self.refresh)
        self.cards.picked.connect(self.refresh)
        self.refresh()
        self.restore_layout(settings.windows)
        self.session_name.setFocus()

    def _lay_out(self) -> None:
        listed = heading(_("Sess&ions"))
        listed.setBuddy(self.sessions)
        found = column(
            row(listed, STRETCH, self.add, self.run_server),
            (self.sessions, 1),
            row(self.missing_link, STRETCH, self.watch, self.join),
        )
        self._form = fields((_("Session Na&me:"), self.session_name), (_("Wh&ere:"), self.where))
        title = heading(_("New session"))
        title.setMinimumHeight(self.add.sizeHint().height())
        self.blurb.setMinimumHeight(2 * self.fontMetrics().height() + 2)
        self.blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        fresh = column(
            title,
            self.cards,
            self.blurb,
            self._form,
            (self.options, 1),
            row(self.computer, self.level, STRETCH, self.new, spacing=6),
        )
        hint = label(_("Joins a secure session, or locks a new one."), muted=True)
        whole = column(
            row(
                heading("qtgames", 1.7),
                STRETCH,
                caption(_("Pla&ying as"), self.player),
                self.player,
            ),
            (row((found, 1), (fresh, 1), spacing=22), 1),
            row(caption(_("&Password:"), self.password), self.password, hint, STRETCH, self.quit),
            spacing=12,
        )
        whole.setContentsMargins(16, 6, 16, 14)
        self.setCentralWidget(panel(whole))

    def show_options(self, form: QWidget) -> None:
        self.options.setWidget(form)
        line_up(self._form, *form.findChildren(QFormLayout))
        for typed in form.findChildren(QLineEdit):
            typed.returnPressed.connect(self.new.click)
        fields = (
            one for one in form.findChildren(QWidget) if one.objectName() and one.parent() is form
        )
        for first, second in pairwise([self.where, *fields]):
            self.setTabOrder(first, second)

    def refresh(self) -> None:
        chosen, game = self.sessions.chosen, entry(self.cards.game)
        self.join.setEnabled(chosen is not None)
        self.watch.setEnabled(self.sessions.can_watch)
        self.new.setEnabled(bool(self.session_name.text().strip()))
        self.computer.setEnabled(bool(game.bot))
        self.blurb.setText(game.blurb)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted = True
