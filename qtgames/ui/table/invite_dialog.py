"""The dialog that asks people in other lobbies to a session which is already open."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from qtgames.client.sources import SessionSource
from qtgames.client.values import Person
from qtgames.common.i18n import _
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.people_list import PeopleList
from qtgames.ui.toolkit.widgets import label

_REFRESH_MS = 250


class InviteDialog(dialogs.Form):
    def __init__(self, parent: QWidget, source: SessionSource, copy: Callable[[], None]) -> None:
        self._source = source
        self.people = PeopleList()
        note = label(_("Choose whom to ask, or copy an invitation to send."), wrap=True)
        super().__init__(parent, _("Invite"), note, self.people)
        self._send = self.buttons.button(dialogs.Standard.Ok)
        self._send.setText(_("In&vite"))
        copying = self.buttons.addButton(
            _("&Copy Invitation"), QDialogButtonBox.ButtonRole.ActionRole
        )
        copying.clicked.connect(self.reject)
        copying.clicked.connect(lambda: copy())
        self.people.itemSelectionChanged.connect(self._offer_to_send)
        self.people.enter_pressed.connect(self._send.click)
        timer = QTimer(self, interval=_REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()
        self._refresh()

    @property
    def chosen(self) -> list[Person]:
        return [one for one in self._source.people if one.key in self.people.chosen]

    def _refresh(self) -> None:
        self.people.show_people({one.key: one.name for one in self._source.people})
        self._offer_to_send()

    def _offer_to_send(self) -> None:
        self._send.setEnabled(bool(self.chosen))
