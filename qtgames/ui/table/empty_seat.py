"""The place under the players' cards that stands for the free seats."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from qtgames.client.commands import has_free_seat
from qtgames.client.membership import Membership
from qtgames.common.i18n import _
from qtgames.games.values import Phase


class EmptySeat(QPushButton):
    def __init__(self, invite_phone: QAction, parent: QWidget) -> None:
        super().__init__(_("Empty seat: Invite a Phone"), parent)
        self._invite = invite_phone
        self.setObjectName("seat")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(invite_phone.trigger)
        self.hide()

    def follow(self, member: Membership, *, cramped: bool) -> None:
        """In a ``cramped`` window it gives way to a game that has begun, and to its ending."""
        offered = self._invite.isVisible() and self._invite.isEnabled() and has_free_seat(member)
        self.setVisible(offered and (not cramped or member.copy.state.phase is Phase.WAITING))
