"""One member's invitation to browsers: its secret, and the guests who have come by it."""

from __future__ import annotations

import asyncio
import secrets
import time
from hashlib import sha256
from typing import NamedTuple

from qtgames.client.connection import LobbyConnection
from qtgames.client.membership import Membership
from qtgames.client.network import OwnAddress, is_loopback, own_addresses
from qtgames.client.sources import SessionSource
from qtgames.common.asyncio_helpers import Alarm, ChangeNotifier
from qtgames.common.errors import Dismissed, Error, Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded, player_name
from qtgames.games.catalogue import title
from qtgames.storage.identity import guest_secret
from qtgames.storage.saves import KeptGuest, KeptGuests
from qtgames.web.guest import Caller, Guest
from qtgames.web.link import Link, link_to
from qtgames.web.messages import GiveName, Request

_CLAIM_S = 120
NETWORK_LOOK_S = 2.0


class Claim(NamedTuple):
    """Someone says that the seat of an absent guest is theirs, but has come in another browser."""

    name: str
    answer: asyncio.Future[bool]

    def settle(self, granted: bool) -> None:
        if not self.answer.done():
            self.answer.set_result(granted)


class Recognised(Refused):
    """The page has become another guest's, and must call again at once."""


class Invitation:
    def __init__(self, member: Membership, port: int) -> None:
        self.member, self.port = member, port
        self.addresses: list[OwnAddress] = []
        self.host = self._chosen_host = ""
        self.secret = self.code = ""
        """Both are empty while the link is withdrawn."""
        self.guests: list[InvitedGuest] = []
        self.claims: list[Claim] = []
        self.attended = False
        """Someone is there to answer ``claims``."""
        self.closed = False
        self.changes = ChangeNotifier()
        self._next_look = Alarm(self.follow_network)
        self.follow_network()
        self._kept = member.personal.browsers
        if self._kept is not None:
            self.guests = [InvitedGuest(self, kept) for kept in self._kept.guests]
            if self._kept.link:
                self.offer(self._kept.link)

    @property
    def link(self) -> Link | None:
        if not self.secret:
            return None
        return link_to(self.host, self.port, secret=self.secret, code=self.code)

    @property
    def arrived(self) -> list[str]:
        return [guest.table.member.view.me for guest in self.guests if guest.table]

    @property
    def missing(self) -> bool:
        """Some guest has a seat, and is not at the table."""
        return any(guest.has_seat and guest.table is None for guest in self.guests)

    def offer(self, secret: str = "") -> None:
        if not self.secret:
            self.secret = secret or secrets.token_urlsafe(16)
            self.code = f"{secrets.randbelow(10**6):06}"
            self.note_change()

    def withdraw(self) -> None:
        """Those who have joined can still come back. Nobody else can come."""
        self.secret = self.code = ""
        for guest in self.guests:
            for page in guest.pages if not guest.name else ():
                page.end(no_such_link())
        self.note_change()

    def use_host(self, host: str) -> None:
        self.host = self._chosen_host = host
        self.changes.notify()

    def follow_network(self) -> None:
        """While there is no network the link keeps its address, which is likely to come back."""
        self._next_look.set(None if self.closed else time.monotonic() + NETWORK_LOOK_S)
        if (addresses := own_addresses()) != self.addresses:
            self.addresses, hosts = addresses, [one.host for one in addresses]
            if not (self.host and is_loopback(hosts[0])):
                self.host = self._chosen_host if self._chosen_host in hosts else hosts[0]
            self.changes.notify()

    def guest_for(self, secret: str, caller: Caller) -> InvitedGuest | None:
        device = sha256(caller.device.encode()).hexdigest()[:32]
        known = next((guest for guest in self.guests if guest.device == device), None)
        if known and known.name and same(secret, known.came_by):
            return known
        if not same(secret, self.secret):
            return None
        if known is None:
            self.guests.append(known := InvitedGuest(self, KeptGuest(device, device, "", "", "")))
        known.came_by = secret
        return known

    def note_change(self) -> None:
        """It is stored with the game, so that Continue can let the same browsers back in."""
        if self.closed or self.member.gone:
            return
        self.guests = [guest for guest in self.guests if guest.matters]
        named = tuple(guest.kept for guest in self.guests if guest.name and not guest.removed)
        kept = KeptGuests(self.port, self.secret, named)
        if kept != self.member.personal.browsers:
            self.member.keep_browsers(kept)
        self.changes.notify()

    async def aclose(self) -> None:
        self.closed = True
        self._next_look.set(None)
        text = _("{name} has closed the table. If the game is continued, this page will come back.")
        why = Refused(text.format(name=self.member.view.me))
        await asyncio.gather(*(guest.aclose(why) for guest in self.guests))
        self.changes.end()

    async def recognise(self, newcomer: InvitedGuest, name: str) -> bool:
        """Whether the newcomer's browser has become that of an absent guest of this name."""
        absent = (one for one in self.guests if not one.pages and one.has_seat)
        guest = next((one for one in absent if folded(one.name) == folded(name)), None)
        if guest is None or guest is newcomer or not self.attended:
            return False
        if any(claim.name == guest.name for claim in self.claims):
            raise Refused(_("Someone has already asked for that seat."))
        claim = Claim(guest.name, asyncio.get_running_loop().create_future())
        self.claims.append(claim)
        newcomer.set_note(_("Asking {host} for your seat\u2026").format(host=self.member.view.me))
        try:
            self.changes.notify()
            await asyncio.wait([claim.answer], timeout=_CLAIM_S)
        finally:
            self.claims.remove(claim)
            self.changes.notify()
            newcomer.set_note("")
        if not (claim.answer.done() and claim.answer.result()):
            raise Refused(_("That name has a seat here already. Choose another."))
        guest.device, guest.came_by, newcomer.device = newcomer.device, newcomer.came_by, ""
        self.note_change()
        return True


class InvitedGuest(Guest):
    def __init__(self, invitation: Invitation, kept: KeptGuest) -> None:
        super().__init__()
        self.id, self.device, self.came_by = kept.id, kept.device, kept.link
        self.name, self.key = kept.name, kept.key
        self.removed: Error | None = None
        self._invitation = invitation
        self._wants_in = bool(kept.name)
        self._note = self._problem = ""

    @property
    def kept(self) -> KeptGuest:
        return KeptGuest(self.id, self.device, self.came_by, self.name, self.key)

    @property
    def has_seat(self) -> bool:
        return any(member.key == self.key for member in self._invitation.member.copy.seated)

    @property
    def matters(self) -> bool:
        """If not, the invitation forgets them."""
        here = self.pages or self.table or self.busy
        return bool(here or self.parked or self.removed or self.has_seat)

    def set_note(self, note: str) -> None:
        self._note = note
        self.wake()

    def screen(self) -> dict[str, object]:
        member = self._invitation.member
        parts: dict[str, object] = {"key": self.came_by}
        if self.table is not None:
            return parts
        about = {"name": member.copy.name, "game": member.game.id, "title": title(member.game.id)}
        problem = str(self.removed or self._problem)
        welcome = {**about, "note": self._note, "problem": problem}
        return {**parts, "screen": "waiting" if self._wants_in else "name", "welcome": welcome}

    async def do_own(self, request: Request) -> object:
        if not isinstance(request, GiveName) or self.table is not None:
            raise Refused(_("That is for the computer that invited you."))
        if self.removed is not None:
            raise self.removed
        name, self._problem = player_name(request.name), ""
        if self.has_seat:
            name = self.name  # Another name would have another key, and so not that seat.
        elif await self._invitation.recognise(self, name):
            for page in self.pages:
                page.end(Recognised())
            return None
        await self._sit_down(name, watch=False)
        return None

    async def come_back(self) -> None:
        if self._wants_in and self.removed is None:
            view = self.parked.view if self.parked else None
            try:
                await self._sit_down(self.name, watch=bool(view and view.me not in view.seats))
            except Error as error:
                self._wants_in, self._problem = False, str(error)
                self.wake()

    async def leave(self, *, park: bool = False) -> None:
        error = self.table.member.error if self.table else None
        self.removed = self.removed or (error if isinstance(error, Dismissed) else None)
        self._wants_in = self._wants_in and park and self.removed is None
        await super().leave(park=park)

    def on_change(self) -> None:
        if self.table is not None:
            self.name, self.key = self.table.member.me.name, self.table.member.me.key
        self._invitation.note_change()

    async def _sit_down(self, name: str, *, watch: bool) -> None:
        beside, secret = self._invitation.member, guest_secret(self.id)
        # The transport stays the inviter's, so this connection is neither started nor closed.
        connection = LobbyConnection(beside.address, beside.transport, secret=secret)
        source = SessionSource(beside.address, self.wake)
        source.connection = connection
        await self.enter(source, lambda: connection.join_beside(beside, name, watch=watch))
        self._wants_in = True


def same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def no_such_link() -> Refused:
    return Refused(_("This link leads to no table now. Ask for a new one, or wait here."))
