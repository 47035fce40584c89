"""The owner's switches: who may come in, make sessions and chat."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.hosting.server.moderation import Moderation
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import STRETCH, button, column, row


class RuleSwitches(QWidget):
    def __init__(self, moderation: Moderation, jobs: Jobs) -> None:
        super().__init__()
        self._moderation = moderation
        self.password = QCheckBox(_("Ask for a class &password"))
        self.change = button(
            _("C&hange\u2026"), lambda: jobs.run(partial(self._ask_password, True))
        )
        self.owner_only = QCheckBox(_("Only I &make sessions"))
        self.quiet = QCheckBox(_("Mute &all chat but mine"))
        self.password.clicked.connect(lambda on: jobs.run(partial(self._ask_password, on)))
        self.owner_only.clicked.connect(
            lambda on: jobs.run(partial(_now, moderation.set_owner_only, on))
        )
        self.quiet.clicked.connect(
            lambda on: jobs.run(partial(_now, moderation.allow_chat, not on))
        )
        first = row(self.password, self.change, STRETCH)
        self.setLayout(column(first, self.owner_only, self.quiet))

    def refresh(self) -> None:
        self.password.setChecked(self._moderation.asks_password)
        self.change.setEnabled(self._moderation.asks_password)
        self.owner_only.setChecked(self._moderation.rules.owner_only)
        self.quiet.setChecked(not self._moderation.rules.chat)

    async def _ask_password(self, on: bool) -> None:
        note = _("Those who are here now stay. Anyone else is asked once. It is not shown again.")
        title, prompt = _("Class Password"), _("&Class password:")
        try:
            ask = partial(dialogs.ask_text, self, title, prompt, note=note, check=_not_blank)
            await self._moderation.set_class_password(await ask() if on else "")
        finally:
            self.refresh()


async def _now(decide: Callable[[bool], None], on: bool) -> None:
    decide(on)


def _not_blank(password: str) -> None:
    if not password.strip():
        raise Refused(_("Type the password."))
