"""The lobby's widgets. They are painted before the network code loads, so this imports little."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.storage.settings import Settings
from qtgames.ui.lobby.invitation import InvitationPrompt
from qtgames.ui.lobby.new_session import NewSessionPanel
from qtgames.ui.lobby.sessions import SessionList
from qtgames.ui.lobby.style import style_sheet
from qtgames.ui.toolkit.avatars import avatar
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.people_list import PeopleList
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import STRETCH, button, caption, column, heading, label, panel, row
from qtgames.ui.toolkit.window import Window

_LARGEST_CONTENT = QSize(1200, 600)
_MARGIN = 16
_ROOMY_HEIGHT = 520


class LobbyWindow(Window):
    shown_or_hidden = Signal()

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__("lobby", QSize(980, 540))
        self.setWindowTitle("qtgames")
        self.painted = False
        self.missing_link = label()
        self.missing_link.setTextFormat(Qt.TextFormat.RichText)
        self.missing_link.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self._follow_theme()  # While it is empty, there is nothing to style twice.
        self.player = QLineEdit(name, maxLength=limits.PLAYER_NAME_CHARS)
        self._avatar = label()
        self._show_avatar()
        self.note = label(wrap=True)
        """About the name beside it. An invitation takes its place."""
        self.note.setObjectName("welcome")
        self.note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.invitation = InvitationPrompt()
        self.people, self.invite = PeopleList(), button(_("In&vite"), primary=True)
        self.invite.setToolTip(_("Make the new session, and ask the chosen people to it"))
        self.sessions = SessionList()
        self.add, self.run_server = button(_("&Add")), button(_("R&un server"))
        self.add.setToolTip(_("List the sessions of a server"))
        self.watch, self.join = button(_("&Watch")), button(_("&Join"), primary=True)
        self.form = NewSessionPanel(settings)
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.quit = button(_("&Quit"))
        self.menus = [self.menuBar().addMenu(t) for t in (_("&File"), _("&Settings"), _("&Help"))]
        for field in (self.player, self.password):
            field.setFixedWidth(150)
        self.sessions.show_rows([], _("Looking for sessions\u2026"))
        self.form.suggest_name(name, ())
        self._lay_out()
        theme().changed.connect(self._follow_theme)
        self.player.textChanged.connect(self._show_avatar)
        self.form.session_name.textChanged.connect(self.refresh)
        self.sessions.itemSelectionChanged.connect(self.refresh)
        self.people.itemSelectionChanged.connect(self.refresh)
        self.refresh()
        self.restore_layout(settings.windows)
        self.form.session_name.setFocus()
        self.form.session_name.selectAll()

    def _lay_out(self) -> None:
        nearby, listed = heading(_("Peop&le")), heading(_("Sess&ions"))
        nearby.setBuddy(self.people)
        listed.setBuddy(self.sessions)
        found = column(
            row(nearby, (self.people, 1), self.invite, spacing=10),
            row(listed, STRETCH, self.add, self.run_server),
            (self.sessions, 1),
            row(self.missing_link, STRETCH, self.watch, self.join),
            spacing=6,
        )
        hint = label(_("Joins a secure session, or locks a new one."), muted=True)
        self._whole = column(
            panel(self._header()),
            (row((found, 1), (self.form, 1), spacing=18), 1),
            row(caption(_("&Password:"), self.password), self.password, hint, STRETCH, self.quit),
        )
        centre = QWidget()
        self.setCentralWidget(centre)  # While it is empty, or all in it would be styled twice.
        centre.setLayout(self._whole)

    def _header(self) -> QLayout:
        logo = label()
        logo.setPixmap(picture("qtgames").pixmap(QSize(32, 32), self.devicePixelRatio()))
        # As tall as an invitation, so that one which arrives moves nothing.
        logo.setMinimumHeight(2 * self.fontMetrics().height() + 10)
        self.invitation.setFixedHeight(logo.minimumHeight())
        title = heading("qtgames", 1.7)
        title.setContentsMargins(0, 0, 8, 0)
        playing_as = caption(_("Pla&ying as"), self.player)
        playing_as.setContentsMargins(8, 0, 0, 0)
        return row(
            logo, title, (self.note, 1), (self.invitation, 1), playing_as, self._avatar, self.player
        )

    def refresh(self) -> None:
        self.join.setEnabled(self.sessions.chosen is not None)
        self.watch.setEnabled(self.sessions.can_watch)
        self.invite.setEnabled(bool(self.people.chosen) and self.form.new.isEnabled())
        self.note.setVisible(self.invitation.isHidden())

    def _show_avatar(self) -> None:
        icon = avatar(self.player.text().strip())
        self._avatar.setPixmap(icon.pixmap(QSize(26, 26), self.devicePixelRatio()))

    def _follow_theme(self) -> None:
        self.setStyleSheet(style_sheet())
        # A label fixes the colour of its links when its text is set.
        link = f'<a href="why" style="color: {theme().colours.accent}">'
        self.missing_link.setText(link + _("Missing a session?") + "</a>")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        spare = (self.size() - _LARGEST_CONTENT).expandedTo(QSize(0, 0)) / 2
        side, above = max(_MARGIN, spare.width()), spare.height()
        roomy = self.height() >= _ROOMY_HEIGHT
        self._whole.setContentsMargins(side, 5 + above // 2, side, 10 + above * 3 // 2)
        self._whole.setSpacing(12 if roomy else 7)
        self.form.cards.set_picture_size(
            max(44, min(80, self.height() // 5 - 48, self.width() // 16))
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.shown_or_hidden.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.shown_or_hidden.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted = True
