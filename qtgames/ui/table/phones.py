"""A table's invitation to phones. The gateway is imported only once someone asks for one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from qtgames.client.membership import Membership
from qtgames.common.i18n import _
from qtgames.ui.table.banner import BannerButton, BannerFrame
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs

if TYPE_CHECKING:
    from qtgames.web.invitation import Invitation
    from qtgames.web.link import Link


class TablePhones(QObject):
    changed = Signal()

    def __init__(
        self, window: QWidget, member: Membership, jobs: Jobs, banner: BannerFrame
    ) -> None:
        super().__init__(window)
        self.invitation: Invitation | None = None
        self.banner = banner
        self._window, self._member, self._jobs = window, member, jobs
        if (kept := member.personal.browsers) and kept.guests:
            jobs.run(self._invite_again)

    @property
    def link(self) -> Link | None:
        return self.invitation.link if self.invitation else None

    async def invite(self) -> None:
        if self._member.password and self.invitation is None:
            question = _(
                "This session is secure, but what phones see and send is not encrypted, so "
                "someone on this network could read it. Invite phones, and tell the table so?"
            )
            await dialogs.choose(self._window, question, _("&Invite"), safe=True)
        await self._show(await self._open(offer=True))

    async def take_over(self, old: TablePhones) -> None:
        """From the table of the last game, so that the link and its guests come along."""
        if old.invitation is not None:
            from qtgames.web.gateway import move_invitation

            self._attend(old.invitation)
            await move_invitation(old.invitation, self._member)

    async def _invite_again(self) -> None:
        """A continued game cannot go on without its phones."""
        invitation = await self._open(offer=False)
        if invitation.link is not None and invitation.missing:
            await self._show(invitation)

    async def _open(self, *, offer: bool) -> Invitation:
        from qtgames.web.gateway import invite

        opening = invite(self._member, offer=offer)
        invitation = await dialogs.with_progress(self._window, _("Getting ready\u2026"), opening)
        if self.invitation is None:
            self._attend(invitation)
        return invitation

    async def _show(self, invitation: Invitation) -> None:
        from qtgames.ui.table.phone_dialog import PhoneDialog

        dialog = PhoneDialog(self._window, invitation)
        self.changed.connect(dialog.refresh)
        await dialogs.shown(dialog)

    def _attend(self, invitation: Invitation) -> None:
        self.invitation, invitation.attended = invitation, True
        self._jobs.run(partial(self._follow, invitation))

    async def _follow(self, invitation: Invitation) -> None:
        def read() -> object:
            return invitation.link, invitation.addresses, invitation.arrived, [*invitation.claims]

        async for _now in invitation.changes.values(read):
            self._show_claim(invitation)
            self.changed.emit()
        self.invitation = None
        self.changed.emit()

    def _show_claim(self, invitation: Invitation) -> None:
        if not invitation.claims:
            self.banner.show_banner("")
            return
        claim = invitation.claims[0]
        text = _("Someone in another browser says that they are {name}, and asks for that seat.")
        answers = [
            BannerButton(_("It Is Them"), partial(claim.settle, True)),
            BannerButton(_("Refuse"), partial(claim.settle, False)),
        ]
        self.banner.show_banner(text.format(name=claim.name), answers)
