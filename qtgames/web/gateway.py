"""The one port on which this process takes invited browsers. It is open only while it is needed."""

from __future__ import annotations

import asyncio
import time
from importlib import import_module
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from qtgames.client.membership import Membership
from qtgames.client.network import listening_address
from qtgames.client.update import Update
from qtgames.common import limits, ports
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.limits import Bucket, Buckets
from qtgames.common.system_errors import cause_of
from qtgames.web.guest import Caller, Guest, warn_table
from qtgames.web.invitation import Invitation, no_such_link, same
from qtgames.web.link import LONGEST_CODE
from qtgames.web.messages import Hello

if TYPE_CHECKING:
    from qtgames.web.listener import Listener

_PORTS_TRIED = 20

_gateways: WeakValueDictionary[asyncio.AbstractEventLoop, _Gateway] = WeakValueDictionary()


class WrongCode(Refused):
    """A page that is told this asks for the code, and does not try again by itself."""


async def invite(member: Membership, *, offer: bool = True) -> Invitation:
    """It lasts until the member leaves. Without ``offer``, a withdrawn link stays so."""
    if member.gone:
        raise Refused(_("You have left this session."))
    if not member.can_seat_guests:
        raise Refused(_("A classic match has no seat for a browser."))
    gateway = _gateways.setdefault(asyncio.get_running_loop(), _Gateway())
    invitation = await gateway.invitation_for(member)
    if offer:
        invitation.offer()
    return invitation


async def move_invitation(invitation: Invitation, to: Membership) -> None:
    """For when the member goes on to another game. Their guests follow by themselves."""
    _gateways[asyncio.get_running_loop()].tie(invitation, to)
    invitation.note_change()
    if to.password:
        await _warn_table(to)


async def _warn_table(member: Membership) -> None:
    text = _("I have invited browsers. What they see and send crosses the network unencrypted.")
    await warn_table(member, text)


class _Gateway:
    def __init__(self) -> None:
        self._invitations: list[Invitation] = []
        self._listener: Listener | None = None
        self._turn = asyncio.Lock()
        self._tasks = Tasks()
        self._guesses = Buckets(limits.CODE_GUESSES_PER_ADDRESS)
        self._all_guesses = Bucket(limits.CODE_GUESSES, time.monotonic())

    async def invitation_for(self, member: Membership) -> Invitation:
        async with self._turn:
            for invitation in self._invitations:
                if invitation.member is member:
                    return invitation
            if member.password:
                await _warn_table(member)
            kept = member.personal.browsers
            listener = self._listener or await self._listen(kept.port if kept else ports.PHONES)
            if member.gone:
                if not self._invitations:
                    await listener.aclose()
                raise Refused(_("You have left this session."))
            self._listener = listener
            invitation = Invitation(member, listener.port)
            self._invitations.append(invitation)
            self.tie(invitation, member)
            return invitation

    def tie(self, invitation: Invitation, member: Membership) -> None:
        def close_if_gone(update: Update | None = None) -> None:
            # At once, since nothing would store a move that a guest made from now on.
            if member.gone and invitation.member is member and invitation in self._invitations:
                self._invitations.remove(invitation)
                closing = self._tasks.start(self._close(invitation))
                member.clean_up.push_async_callback(asyncio.wait, [closing])

        invitation.member = member
        member.watch(close_if_gone)

    async def _close(self, invitation: Invitation) -> None:
        await invitation.aclose()
        async with self._turn:
            if not self._invitations and self._listener is not None:
                listener, self._listener = self._listener, None
                await listener.aclose()

    async def _listen(self, last_port: int) -> Listener:
        """A phone that was here before looks for the same port."""
        # aiohttp takes a third of a second to import, in which the games here should go on.
        await asyncio.to_thread(import_module, "qtgames.web.listener")
        from qtgames.web.listener import Listener

        listener = Listener(self._admit)
        for port in (last_port, *range(ports.PHONES, ports.PHONES + _PORTS_TRIED), 0):
            try:
                await listener.start(listening_address(), port)
            except OSError as error:
                cause = cause_of(error)
            else:
                return listener
        raise Unreachable(_("Cannot listen for browsers: {cause}.").format(cause=cause))

    def _admit(self, hello: Hello, caller: Caller) -> Guest:
        secret = hello.key if len(hello.key) > LONGEST_CODE else self._secret_for(hello.key, caller)
        for invitation in self._invitations:
            if guest := invitation.guest_for(secret, caller):
                return guest
        raise no_such_link()

    def _secret_for(self, code: str, caller: Caller) -> str:
        """Over the limit a right code is refused too, or the limit would not slow a search."""
        if not code:
            raise WrongCode("")
        now_s = time.monotonic()
        allowances = self._guesses.of(caller.source, now_s), self._all_guesses
        if any(allowance.level(now_s) < 1 for allowance in allowances):
            raise WrongCode(_("Too many wrong codes. Scan the QR code, or try again in a minute."))
        for invitation in self._invitations:
            if same(code, invitation.code):
                return invitation.secret
        for allowance in allowances:
            allowance.take(now_s)
        raise WrongCode(_("That is not the code. Check it on the computer's screen."))
