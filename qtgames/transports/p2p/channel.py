"""The peer-to-peer channel: a ``Peer`` given a clock, a beacon and a mesh of links."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import closing
from random import SystemRandom

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, Tasks
from qtgames.common.errors import Error, Unreachable
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.games.values import Key, Pace
from qtgames.net import handshake
from qtgames.net.beacons import Beacon, fitted_players
from qtgames.net.framing import LinkError
from qtgames.net.keys import digest
from qtgames.net.link import Link
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.net.wire import Wire
from qtgames.session.changes import Played
from qtgames.session.messages import Event, Upward
from qtgames.session.state import SessionState
from qtgames.storage.attachments import home_attachments
from qtgames.storage.identity import Identity
from qtgames.transports import refusals
from qtgames.transports.base import Incoming
from qtgames.transports.inbox import Inbox
from qtgames.transports.listing import Listing
from qtgames.transports.p2p.carrier import Carrier
from qtgames.transports.p2p.dialling import Call, Contact, Dialling
from qtgames.transports.p2p.discovery import Discovery
from qtgames.transports.p2p.forwarding import Detour
from qtgames.transports.p2p.mesh import Mesh
from qtgames.transports.p2p.peer import Peer
from qtgames.transports.p2p.tunnel import Tunnel, splice
from qtgames.transports.referee_runner import listing_of

log = logging.getLogger(__name__)

_CONNECT_S = 2.5
_REACH_S = 8.0
_SPEAK_UP_S = 0.4
"""How long a joiner tries to dial in before it asks to be dialled."""
_MOST_REST_S = 0.5
_DIALLING_SHARE = 0.1
"""Of the time, at most, to spend choosing whom to dial. Anyone can forge a flood of beacons."""


class PeerChannel:
    def __init__(
        self,
        session: Listing,
        me: Identity,
        password: bytes | None,
        copy: Callable[[], SessionState | None],
        carrier: Carrier,
        discovery: Discovery,
        port: int,
        accept: Callable[[Wire], None],
        *,
        joining: bool,
    ) -> None:
        now_s = time.monotonic()
        self.closed = False
        self._accept = accept
        self._session, self._me, self._replica, self._port = session, me.key, copy, port
        self._carrier, self._discovery = carrier, discovery
        self._game = load_game(session.game)
        versions = range(self._game.oldest_rules, self._game.rules_version + 1)
        self._rooms = {rules: _room(session, rules) for rules in versions}
        """An option can raise a session's rules while a member is away."""
        self._brought = copy() if joining else None
        self._quiet_until_s = now_s + _SPEAK_UP_S
        self._tasks = Tasks()
        self._inbox = Inbox()
        self._outdated = True
        """Of the presence and the beacon, which moves in real time leave as they are."""
        self._alarm = Alarm(self._wake)
        self._redial = Alarm(self.dial)
        self._rested_s = now_s
        self._dialled_instance = session.instance
        self._dialling = Dialling(me.key, secure=session.secure)
        guesses = PasswordGuesses(now_s)
        self._mesh = Mesh(me.key, port, self, self._dialling, guesses)
        self.credentials = handshake.Credentials(
            me.private_key, password, guesses, self._mesh.report_miss
        )
        self._reached = asyncio.Event()
        self._turned_away: Error | None = None
        self._was_busy = self._was_listed = False
        self._peer = Peer(
            self._game,
            me.key,
            self._copy,
            SystemRandom(),
            now_s,
            session.instance,
            home_attachments(),
        )
        self._flush()

    # The channel

    def send(self, message: Upward) -> None:
        if not self.closed:
            self._peer.send(message, time.monotonic())
            self._flush()

    async def receive(self) -> Incoming:
        if self._outdated and not self._inbox and not self.closed:
            self._outdated = False
            self._wake()  # The replica has caught up, which may change its presence and beacon.
            self._publish()
        item = await self._inbox.get()
        self._outdated |= self._game.pace is Pace.TURNS or not _is_only_play(item)
        return item

    async def aclose(self) -> None:
        self.closed = True
        self._alarm.set(None)
        self._redial.set(None)
        self._discovery.retract(self._me)
        try:
            await self._mesh.aclose()
        finally:
            await self._tasks.aclose()

    # The mesh's listener

    def link_up(self, member: Key, *, older: bool) -> None:
        self._reached.set()
        self._peer.link_up(member, time.monotonic(), older=older)
        self._flush()
        self.dial()

    def link_down(self, member: Key) -> None:
        self._peer.link_down(member, time.monotonic())
        self._flush()

    def heard(self, member: Key, message: bytes) -> None:
        self._peer.receive(member, message, time.monotonic())
        self._flush()

    def called(self, tunnel: Tunnel) -> None:
        self._accept(tunnel)

    def pass_on(self, tunnel: Tunnel, to: Contact) -> None:
        self._tasks.start(self._pass_on(tunnel, to))

    # Making links

    async def reach(self) -> None:
        """Wait for a joiner's first link."""
        self.dial()
        self._was_listed = self._listed
        try:
            async with asyncio.timeout(_REACH_S):
                await self._reached.wait()
        except TimeoutError:
            raise self._out_of_reach() from None
        if self._turned_away is not None and not self._mesh.linked:
            raise self._turned_away

    def tick(self, now_s: float, beaconing: bool) -> None:
        # Heartbeats go out with the beacon, so that the two wake each neighbour once.
        self._mesh.beat(now_s, early=beaconing)
        if self._was_listed and not self._reached.is_set() and not self._listed:
            self._turn_away(refusals.no_such_session(self._session.name))
        for stranger in self._peer.strangers(now_s):
            self._mesh.drop(stranger)
        for detour in self._mesh.forwarder.tick(now_s):
            self._tasks.start(self._go_round(detour))
        self._publish()
        self.dial()

    def concerns(self, beacon: Beacon) -> bool:
        same = _kind(beacon) == _kind(self._session) and beacon.rules in self._rooms
        return same and self._mixes_with(beacon.instance)

    @property
    def room(self) -> str:
        return self._rooms[self._rules]

    def admits(self, request: handshake.LinkRequest) -> bool:
        return request.room in self._rooms.values() and self._mixes_with(request.instance)

    def _mixes_with(self, instance: str) -> bool:
        """Sessions without turns merge by name."""
        return self._game.pace is not Pace.TURNS or self._instance in ("", instance)

    def dial(self) -> None:
        if self.closed or (self._turned_away is not None and not self._mesh.linked):
            return
        if (now_s := time.monotonic()) < self._rested_s:
            self._redial.set(self._rested_s)
            return
        if not self._mixes_with(self._dialled_instance):
            self._dialling.forget_contacts()  # They are of the session that this branched off.
        self._dialled_instance = self._instance
        for call in self._dialling.calls(
            [sighting for sighting in self._discovery.directory if self.concerns(sighting.beacon)],
            self._mesh.direct,
            now_s,
            instance=self._instance,
            joining=self._copy() is None,
            refereeing=self._peer.referee is not None,
        ):
            self._tasks.start(self._call(call))
        self._rested_s = now_s + min(_MOST_REST_S, (time.monotonic() - now_s) / _DIALLING_SHARE)

    async def take(self, link: Link) -> None:
        """Keep a link whose handshake is done. Raises ``LinkError``."""
        await self._mesh.adopt(link)
        self._tasks.start(self._mesh.serve(link))

    def mismatched(self, instance: str) -> None:
        """A handshake showed that a member of ``instance`` has another password."""
        self._dialling.mismatched(instance, time.monotonic())
        if instance == self._instance:
            self._turn_away(refusals.wrong_password(self._session.name))

    async def _call(self, call: Call) -> None:
        (key, host, port), wire, instance = call.contact, None, self._instance
        try:
            async with asyncio.timeout(_CONNECT_S):
                wire = await self._carrier.dial(host, port)
            if key not in self._mesh.direct and self._mixes_with(instance):
                await self._shake_hands(wire, key, call.rules)
                wire = None
        except (OSError, LinkError) as error:
            log.debug("No link to %s at %s: %r", key, host, error)
            self._note_failure(call, error)
        finally:
            self._dialling.under_way.discard(key)
            if wire is not None:
                wire.close()

    async def _go_round(self, detour: Detour) -> None:
        tunnel = Tunnel(self._mesh.forwarder, detour.hops)
        tunnel.stream = self._mesh.forwarder.open(detour, tunnel)
        try:
            if tunnel.stream is not None:
                await self._shake_hands(tunnel, detour.to, None)
        except LinkError as error:
            log.debug("No link to %s through %s: %r", detour.to, detour.via, error)
            tunnel.close()

    async def _pass_on(self, tunnel: Tunnel, to: Contact) -> None:
        try:
            async with asyncio.timeout(_CONNECT_S):
                wire = await self._carrier.dial(to.host, to.port)
            with closing(wire):
                await splice(tunnel, wire)
        except OSError as error:
            log.debug("No call could be passed on to %s: %r", to.key, error)
        finally:
            tunnel.close()

    async def _shake_hands(self, wire: Wire, key: Key, rules: int | None) -> None:
        request = handshake.LinkRequest(
            self._rooms[rules] if rules else self.room, key, self._instance
        )
        link = await handshake.dial(wire, request, self.credentials)
        if link.remote_key != key:
            raise LinkError("another member answered")
        await self.take(link)

    def _note_failure(self, call: Call, error: Exception) -> None:
        if isinstance(error, handshake.BadPassword | handshake.OtherVersion):
            self._dialling.shun(call.contact.key, time.monotonic())
        elif call.contact.key in self._mesh.linked:
            self._dialling.went_round(call.contact.key, time.monotonic())
        else:
            self._dialling.failed(call.contact.key, time.monotonic())
        if isinstance(error, handshake.BadPassword) and call.instance is not None:
            self.mismatched(call.instance)
        elif isinstance(error, handshake.OtherVersion):
            self._turn_away(refusals.other_version(theirs_is_newer=error.theirs_is_newer))
        elif isinstance(error, handshake.Busy):
            self._was_busy = True
        elif isinstance(error, handshake.UnknownSession):
            self._dialling.gone(call.contact.key)

    def _turn_away(self, error: Error) -> None:
        if self._copy() is None and not self._reached.is_set():
            self._turned_away = error
            self._reached.set()

    def _out_of_reach(self) -> Error:
        name = self._session.name
        if self._was_busy:
            return refusals.too_many_guesses()
        if not self._listed:
            return refusals.no_such_session(name)
        return Unreachable(
            _(
                "“{name}” can be seen but not reached. Firewalls may be blocking "
                "connections both to this computer and to theirs."
            ).format(name=name)
        )

    @property
    def _listed(self) -> bool:
        return any(self.concerns(s.beacon) and s.beacon.members for s in self._discovery.directory)

    def _copy(self) -> SessionState | None:
        """A joiner's saved copy goes to the referee, but is not one to take over with."""
        copy = self._replica()
        return None if copy and self._brought and copy.state is self._brought.state else copy

    @property
    def _instance(self) -> str:
        return self._peer.instance

    @property
    def _rules(self) -> int:
        return (self._copy() or self._session).rules

    def _publish(self) -> None:
        copy, s = self._copy(), self._session
        if self.closed or (copy is None and time.monotonic() < self._quiet_until_s):
            return
        members = free_seats = 0
        players: tuple[str, ...] = ()
        if copy is not None:
            now = listing_of(self._game, copy, secure=s.secure, max_members=limits.PEER_MEMBERS)
            members, free_seats = now.members, now.free_seats
            me = copy.member(self._me)
            players = fitted_players(now.players, s.name, me.name if me else "")
        self._discovery.publish(
            Beacon(
                protocol=s.protocol,
                rules=self._rules,
                name=s.name,
                instance=self._instance,
                game=s.game,
                secure=s.secure,
                members=members,
                free_seats=free_seats,
                key=self._me,
                port=self._port,
                players=players,
            )
        )

    def _wake(self) -> None:
        self._peer.wake(time.monotonic())
        self._flush()

    def _flush(self) -> None:
        for member, message in self._peer.take_messages():
            self._mesh.send(member, message)
        for item in self._peer.take_inbox():
            self._inbox.put(item)
        if not self.closed:
            self._alarm.set(self._peer.next_wake_s)


def _is_only_play(item: Incoming) -> bool:
    return isinstance(item, Event) and all(isinstance(one, Played) for one in item.changes)


def _kind(session: Listing | Beacon) -> tuple[object, ...]:
    """Members link only if they agree on all of this."""
    return session.name, session.game, session.secure, session.protocol


def _room(session: Listing, rules: int) -> str:
    return digest(*map(str, (*_kind(session), rules))).hex()[:32]
