"""One address, open: the sessions that it lists, and the ways into them."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Container, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import SystemRandom
from typing import TYPE_CHECKING, Any

from qtgames.common.errors import NoSuchSession, Refused, WrongPassword
from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.common.names import folded, player_name, session_name
from qtgames.games.catalogue import load_game
from qtgames.games.options import changed_options, default_options
from qtgames.games.values import Pace
from qtgames.session.branches import family
from qtgames.session.state import SessionState, new_session_state
from qtgames.storage.settings import load_settings
from qtgames.transports import refusals
from qtgames.transports.address import Address, parse_address, transport_path
from qtgames.transports.base import Feature, NewSession, Transport, with_defaults
from qtgames.transports.listing import Listing

if TYPE_CHECKING:
    from qtgames.client.membership import Membership
    from qtgames.storage.identity import Identity
    from qtgames.storage.saves import SavedGame

LOOK_FOR_S = 3.0
_LINGER_S = 0.5
"""Peers list a session for a moment after its last member has left."""


class LobbyConnection:
    """Whoever opens it closes it, which leaves every session entered through it."""

    def __init__(
        self, address: Address, transport: Transport | None = None, *, secret: bytes = b""
    ) -> None:
        """With a ``secret`` it is a guest's, whose keys come from that and not this computer's."""
        self.address = address
        self.secret = secret
        self.transport = with_defaults(transport or load(transport_path(address.scheme))(address))
        self._memberships: list[Membership] = []
        self._closed = False
        self._lobby_key = secrets.token_hex(8)

    async def __aenter__(self) -> LobbyConnection:
        if self.secret:  # Not sooner: a guest may only be borrowing someone's open transport.
            self.transport.identify(self.secret)
        try:
            await self.transport.start()
        except BaseException:
            await self.aclose()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        self._closed = True
        try:
            await asyncio.gather(*(membership.leave() for membership in self._memberships))
        finally:
            await self.transport.aclose()

    @property
    def has_lobby(self) -> bool:
        """If not, the address itself names the only session that it can have."""
        return Feature.CREATE in self.transport.features

    async def catch_up(self) -> None:
        """Return once the listings can be taken as complete."""
        await self.transport.catch_up()

    async def sessions(self) -> Sequence[Listing]:
        self._check_open()
        await self.transport.catch_up()
        return await anext(self.transport.listings())

    def appear(self, player: str, key: str = "", *, discreet: bool = False) -> None:
        """Show other lobbies this name, if the preference allows. An empty one shows nothing."""
        name = player if self.secret or load_settings().visible else ""
        # A script that looks for peers has not chosen the servers that announce themselves.
        self.transport.appear("" if discreet and self.transport.traits.lists_servers else name)
        if lobbies := self.transport.open_lobbies:
            lobbies.appear(key or self._lobby_key, name, discreet=discreet)

    async def people(self) -> list[str]:
        self._check_open()
        if (lobbies := self.transport.open_lobbies) is None:
            return []
        lobbies.ask()
        await self.transport.catch_up()
        return [person.name for person in lobbies.people()]

    async def create(
        self, name: str, player: str, *, game: str, password: str, options: Mapping[str, Any]
    ) -> Membership:
        from qtgames.storage.attachments import stored

        name, rules = session_name(name), load_game(game)
        chosen = changed_options(default_options(rules), options)
        refusals.require(Feature.CREATE, self.transport.features)
        if password:
            refusals.require(Feature.PASSWORD, self.transport.features)
        for digest, title in rules.attachments(chosen).items():
            if stored(digest) is None:
                raise Refused(_("{title} is no longer on this computer.").format(title=title))
        await self._check_free(name)
        copy = new_session_state(rules, name, chosen, time.time_ns() // 1_000_000, SystemRandom())
        membership = await self._enter(NewSession(copy), player, password=password)
        try:
            for _bot in range(rules.house_bots(copy.state)):
                await membership.add_bot("medium")
        except BaseException:
            await membership.leave()
            raise
        return membership

    async def join(
        self, session: str | Listing, player: str, *, password: str, watch: bool = False
    ) -> Membership:
        if watch:
            refusals.require(Feature.WATCH, self.transport.features)
        if isinstance(session, Listing):
            return await self._enter(session, player, password=password, watch=watch)
        if password:
            refusals.require(Feature.PASSWORD, self.transport.features)
        tried: set[str] = set()
        while True:
            found = await self._find(session, secure=bool(password), but=tried)
            candidates = deque(_by_preference(found, player_name(player), password))
            last_found = candidates[-1]
            while candidates:
                listing = candidates.popleft()
                try:
                    return await self._enter(listing, player, password=password, watch=watch)
                except NoSuchSession:  # It had just ended, and another may have its name.
                    tried.add(listing.instance)
                except WrongPassword:  # The password tells apart secure sessions of one name.
                    if listing is last_found:
                        candidates += await self._namesakes_heard_since(found)
                    if not candidates:
                        raise

    async def _namesakes_heard_since(self, found: Sequence[Listing]) -> list[Listing]:
        """A busy computer can answer after the list was taken as complete."""
        names, known = {one.name for one in found}, {one.instance for one in found}
        secure = (one for one in await anext(self.transport.listings()) if one.secure)
        return [one for one in secure if one.name in names and one.instance not in known]

    async def join_beside(
        self, member: Membership, player: str, *, watch: bool = False
    ) -> Membership:
        """Join the session that another member in this process is in."""
        from qtgames.transports.referee_runner import listing_of

        listing = listing_of(member.game, member.copy, secure=bool(member.password), max_members=1)
        listing = replace(listing, address=member.server)
        return await self.join(listing, player, password=member.password, watch=watch)

    async def rejoin(
        self, listing: Listing, member: Membership, *, seat: bool = True
    ) -> Membership:
        """Join as one who was a member of another session. Without ``seat``, a player watches."""
        watch = not seat or member.view.me not in member.view.seats
        return await self.join(listing, member.me.name, password=member.password, watch=watch)

    async def resume(self, saved: SavedGame, *, password: str) -> Membership:
        """Open an unfinished game again: where it is going on, or else to wait for the others."""
        password = password if saved.secure else ""
        for member in self._memberships:
            if member.me.key == saved.key and _is_other_branch(member.replica.copy, saved.copy):
                await member.leave()  # A player is in one branch of a game at a time.
        for listing in await self.sessions():
            # Anyone can forge a listing, so it must never lead a secure game to an open link.
            if (listing.instance, listing.secure) == (saved.copy.instance, saved.secure):
                with suppress(NoSuchSession):
                    return await self._enter(listing, saved.player, password=password, saved=saved)
        target = NewSession(saved.copy, resumed=True)
        return await self._enter(target, saved.player, password=password, saved=saved)

    async def _check_free(self, name: str) -> None:
        if all(listing.name != name for listing in await self.sessions()):
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_S):
                async for listings in self.transport.listings():
                    if all(listing.name != name for listing in listings):
                        return
        raise refusals.name_taken(name)

    async def _find(self, name: str, *, secure: bool, but: Container[str]) -> Sequence[Listing]:
        """With ``secure``, an open session will not do: anyone can make one of any name."""
        self._check_open()
        name, named = session_name(name), list[Listing]()
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_FOR_S):
                await self.transport.catch_up()
                async for everything in self.transport.listings():
                    listings = tuple(one for one in everything if one.instance not in but)
                    if len(listings) == 1 and not self.has_lobby:
                        return listings
                    named = [one for one in listings if folded(one.name) == folded(name)]
                    alike = [one for one in named if one.secure or not secure]
                    if found := [one for one in alike if one.name == name] or alike:
                        return found
        raise refusals.not_secure(name) if named else refusals.no_such_session(name)

    async def _enter(
        self,
        target: Listing | NewSession,
        player: str,
        *,
        password: str,
        watch: bool = False,
        saved: SavedGame | None = None,
    ) -> Membership:
        # A lobby lists sessions sooner without all this loaded.
        from qtgames.client.membership import Membership
        from qtgames.client.session_link import finish_leaving
        from qtgames.session.upgrades import check_playable
        from qtgames.storage import history
        from qtgames.storage.identity import claim_identity

        session: Listing | SessionState = target.copy if isinstance(target, NewSession) else target
        await finish_leaving(session.game, session.name)
        self._check_open()
        game = load_game(session.game)
        check_playable(game, session.protocol, session.rules)
        with ExitStack() as held:
            claim = claim_identity(game.id, session.name, player_name(player), self.secret)
            me = held.enter_context(claim)
            if saved is not None:
                _check_resumable(saved, me, password)
            if isinstance(target, NewSession):
                copy: SessionState | None = target.copy
            else:
                password = password if target.secure else ""
                # This member may have seen a move that nobody who is there now has.
                turns = game.pace is Pace.TURNS and target.instance and not self.secret
                kept = history.latest(target.instance, me.key) if turns else None
                copy = kept.copy if kept and kept.secure == target.secure else None
            address = self.address
            if isinstance(target, Listing) and target.address:
                address = parse_address(target.address)  # A server that announced itself here.
            membership = Membership(
                game,
                me,
                address,
                self.transport,
                password=password,
                watch=watch,
                copy=copy,
                guest=bool(self.secret),
            )
            membership.clean_up.enter_context(held.pop_all())
        self._memberships = [*(m for m in self._memberships if not m.closed), membership]
        try:
            channel = await self.transport.open(
                target, me, password=password, copy=lambda: membership.replica.copy
            )
            await membership.enter(channel)
        except BaseException:
            await membership.leave()
            raise
        if any(member.elsewhere for member in membership.copy.members):
            membership.original_game.look_for(history.relatives(membership.copy.instance, me.key))
        return membership

    def _check_open(self) -> None:
        if self._closed:
            raise Refused(_("This lobby has been closed."))


def _is_other_branch(one: SessionState | None, other: SessionState) -> bool:
    if one is None or one.instance == other.instance:
        return False
    return family(one.instance) == family(other.instance)


def _by_preference(listings: Sequence[Listing], player: str, password: str) -> Sequence[Listing]:
    """Of sessions that share a name: where this player last had a seat, then where one is free."""
    if len(listings) == 1:
        return listings
    from qtgames.storage import history

    saves = (entry.saved for entry in history.unfinished())
    seats = [(s.copy.instance, s.secure) for s in saves if folded(s.player) == folded(player)]

    def rank(listing: Listing) -> tuple[int, bool, bool]:
        which = listing.instance, listing.secure
        seat = seats.index(which) if which in seats else len(seats)
        return seat, listing.secure and not password, not listing.free_seats

    return sorted(listings, key=rank)


def _check_resumable(saved: SavedGame, me: Identity, password: str) -> None:
    if me.name != saved.player:
        raise Refused(_("That game is already open in another window."))
    if me.key != saved.key:
        raise Refused(_("That game was saved on another computer, so it has no seat for you."))
    if saved.secure and me.password_check(password) != saved.password_check:
        raise refusals.wrong_password(saved.copy.name)
