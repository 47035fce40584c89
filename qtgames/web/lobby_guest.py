"""A browser at a server: in its lobby, at one of its tables, or in one of its tournaments."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import NamedTuple

from qtgames.client.another_game import lead_on
from qtgames.client.connection import LobbyConnection
from qtgames.client.membership import Membership
from qtgames.client.sources import SessionSource
from qtgames.client.tournament_texts import fault_text
from qtgames.client.tournaments import Tournaments, is_in
from qtgames.client.values import Address, Transport
from qtgames.common.asyncio_helpers import Alarm
from qtgames.common.errors import ClassPasswordNeeded, Error, NoSuchSession, Refused
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.tournament.state import Slot
from qtgames.web import guest
from qtgames.web.guest import Caller, Guest, warn_table
from qtgames.web.lobby_parts import games_part, lobby_part
from qtgames.web.messages import (
    AnotherGame,
    AskForFaults,
    Create,
    EnterTournament,
    GiveName,
    Hello,
    Join,
    Request,
)

_LOBBY_GAP_S = 0.1


class Visit(NamedTuple):
    address: Address
    caller: Caller
    secret: bytes
    transport: Callable[[str, str], Transport]
    asks_password: Callable[[], bool]


class LobbyGuest(Guest):
    def __init__(self, visit: Visit, hello: Hello, forget: Callable[[LobbyGuest], None]) -> None:
        super().__init__()
        self.visit = visit
        self._hello: Hello | None = hello if hello.name else None
        """Until it has been acted on. It says who and where the page was before."""
        self._source: SessionSource | None = None
        self._problem = ""
        self._naming = asyncio.Lock()
        self._entries: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._present = asyncio.Event()
        self._expiry = Alarm(partial(forget, self))
        self._idle_since_s: float | None = None
        self._games = games_part()

    @property
    def frame_gap_s(self) -> float:
        return super().frame_gap_s if self.table else _LOBBY_GAP_S

    def screen(self) -> dict[str, object]:
        parts: dict[str, object] = {"games": self._games}
        if self.table is not None:
            return parts
        if self._source is not None and self.name and self._hello is None:
            lobby = lobby_part(self._source, self.name, encrypted=self.visit.caller.encrypted)
            return {**parts, "screen": "lobby", "lobby": {**lobby, "problem": self._why_not()}}
        welcome = {"name": "qtgames", "game": "qtgames", "title": "", "note": ""}
        asks = self._source is None and self.visit.asks_password()
        parts["welcome"] = {**welcome, "problem": self._problem, "password": asks}
        return {**parts, "screen": "waiting" if self._hello else "name"}

    async def do_own(self, request: Request) -> object:
        self._problem = ""
        match request:
            case GiveName() if self.table is None:
                await self._take_name(request.name, request.password)
            case Create(name=name, game=game, values=values, password=password):
                create = self._connection.create
                await self._go(
                    partial(create, name, self.name, game=game, password=password, options=values)
                )
            case Join():
                await self._join(request.instance, request.password, watch=request.watch)
            case AnotherGame(game=game, values=values):
                local = self.at_table().local

                async def lead() -> Membership:
                    return (await lead_on(local, self._connection, game=game, options=values))[0]

                await self._go(lead)
            case EnterTournament(tournament=id, entering=True):
                await Tournaments(self._connection).enter(id, self.name)
            case EnterTournament(tournament=id):
                await Tournaments(self._connection).withdraw(id, self.name)
            case AskForFaults(tournament=id, round=round, table=table):
                past = await Tournaments(self._connection).past_game(id, Slot(round, table))
                return fault_text(past.faults)
            case _:
                raise Refused(_("Leave the table first."))
        return None

    async def come_back(self) -> None:
        hello, old = self._hello, self.parked
        try:
            if hello is not None and not self._naming.locked():
                await self._take_name(hello.name, "")
                await self._return_to(hello.table)
            elif old is not None and old.error is None:
                watch = old.view.me not in old.view.seats
                await self._go(partial(self._connection.join_beside, old, old.me.name, watch=watch))
        except (ClassPasswordNeeded, NoSuchSession):
            pass  # The page shows the form or the lobby, which says enough.
        except Error as error:
            self._problem = str(error)
        finally:
            self._hello = None if not self._naming.locked() else self._hello
            self.wake()

    def on_change(self) -> None:
        (self._present.set if self.pages else self._present.clear)()
        if self.pages or self.table:
            self._idle_since_s = None
        elif self._idle_since_s is None:
            self._idle_since_s = time.monotonic()
        kept_s = guest.ASLEEP_S if self._entries or self.parked else guest.AWAITED_S
        self._expiry.set(None if self._idle_since_s is None else self._idle_since_s + kept_s)

    async def aclose(self, why: Error) -> None:
        await super().aclose(why)
        self._expiry.set(None)
        if self._source is not None:
            await self._source.aclose()

    @property
    def _connection(self) -> LobbyConnection:
        if self._source is None or self._source.connection is None or not self.name:
            raise Refused(_("Give your name first."))
        return self._source.connection

    def _why_not(self) -> str:
        return (self._source.problem if self._source else "") or self._problem

    async def _take_name(self, text: str, password: str) -> None:
        name, visit = player_name(text), self.visit
        async with self._naming:
            if self._source is None:
                transport = partial(visit.transport, visit.caller.source, password)
                source = SessionSource(
                    visit.address, self._wake_in_lobby, transport=transport, secret=visit.secret
                )
                try:
                    await source.ready()
                except BaseException:
                    await source.aclose()
                    raise
                self._source = source
                self.tasks.start(self._follow_tournaments(await source.ready()))
            self.name = name
            self._connection.appear(name)
            self._follow_entries()

    def _wake_in_lobby(self) -> None:
        if self.table is None:
            self.wake()

    async def _return_to(self, instance: str) -> None:
        """After a restart. A tournament brings its own players back, and a password is asked."""
        tournaments = Tournaments(self._connection).current()
        own = (one.table_of(self.name) for one in tournaments if is_in(one, self.name))
        if not any(table and table.instance == instance for table in own):
            for listing in await self._connection.sessions():
                if listing.instance == instance and not listing.secure:
                    await self._join(instance, "", watch=self.name not in listing.players)

    async def _join(self, instance: str, password: str, *, watch: bool) -> None:
        connection = self._connection
        for listing in await connection.sessions():
            if listing.instance == instance:
                join = partial(connection.join, listing, self.name, password=password, watch=watch)
                return await self._go(join)
        raise NoSuchSession(_("That session has ended."))

    async def _go(self, way: Callable[[], Awaitable[Membership]]) -> None:
        async def told() -> Membership:
            member = await way()
            if member.password and not self.visit.caller.encrypted:
                try:
                    await warn_table(
                        member, _("I am playing in a browser, which is not encrypted.")
                    )
                except BaseException:
                    await member.leave()
                    raise
            return member

        assert self._source is not None
        await self.enter(self._source, told)

    async def _follow_tournaments(self, connection: LobbyConnection) -> None:
        async for _listings in Tournaments(connection).follow():
            self._follow_entries()
            self._wake_in_lobby()

    def _follow_entries(self) -> None:
        for listing in Tournaments(self._connection).current():
            entry = listing.id, self.name
            if is_in(listing, self.name) and entry not in self._entries:
                self._entries[entry] = self.tasks.start(self._play_rounds(*entry))

    async def _play_rounds(self, id: str, name: str) -> None:
        assert self._source is not None
        try:
            tables = Tournaments(self._connection).my_tables(id, name, present=self._present)
            async with aclosing(tables):
                async for member in tables:
                    await self.take(self._source, member)
        except Error as error:
            self._problem = str(error)
            self.wake()
        finally:
            del self._entries[id, name]
