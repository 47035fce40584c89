"""A person who plays from a browser. Their membership outlasts their page, which comes and goes."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol

from qtgames.client.another_game import first_for_seats, follow_on, on_moving_on
from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.sources import SessionSource
from qtgames.client.transcript import Notice
from qtgames.client.update import Update
from qtgames.client.values import Listing
from qtgames.common.asyncio_helpers import Alarm, Tasks
from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.games.values import Pace
from qtgames.web.chat_log import ChatLog
from qtgames.web.messages import DraftOptions, Hello, Leave, Request, TableRequest
from qtgames.web.options_form import options_form
from qtgames.web.table import Table

AWAITED_S = 10.0
"""How long the game waits for a missing browser's move before it is paused."""
ASLEEP_S = 15 * 60.0
"""How long a missing browser stays at a table that is not waiting for it."""
ASLEEP_IN_REAL_TIME_S = 90.0
_MOST_PAGES = 4
_REAL_TIME_GAP_S = 0.06
"""Between frames that show only what others did. It is half of a stride in Mazewar."""


class Caller(NamedTuple):
    source: str
    device: str
    """A secret that this browser alone has."""
    encrypted: bool


class Page(Protocol):
    def wake(self) -> None: ...
    def end(self, why: Error) -> None: ...


class Guest(ABC):
    def __init__(self) -> None:
        self.name = ""
        self.pages: list[Page] = []
        self.table: Table | None = None
        self.parked: Membership | None = None
        """What was left on the guest's behalf, because their page stayed away."""
        self.log = ChatLog()
        self.tasks = Tasks()
        self._changing = asyncio.Lock()
        self._missing_since_s = self._awaited_since_s = time.monotonic()
        self._awaited = False
        self._alarm = Alarm(self._park)

    # What each kind of guest supplies

    @abstractmethod
    def screen(self) -> dict[str, object]:
        """The parts that are on show away from a table."""

    @abstractmethod
    async def do_own(self, request: Request) -> object: ...

    @abstractmethod
    async def come_back(self) -> None:
        """A page has opened, and the guest is at no table."""

    @abstractmethod
    def on_change(self) -> None:
        """A page or a table has come or gone."""

    # Pages

    def attach(self, page: Page) -> None:
        self.pages.append(page)
        for oldest in self.pages[:-_MOST_PAGES]:
            oldest.end(TooManyPages(_("This game is open in too many tabs. Use another of them.")))
        self._watch_absence()
        self.tasks.start(self._come_back())
        self.on_change()

    def detach(self, page: Page) -> None:
        self.pages.remove(page)
        self._missing_since_s = time.monotonic()
        self._watch_absence()
        self.on_change()

    def wake(self) -> None:
        for page in self.pages:
            page.wake()

    @property
    def frame_gap_s(self) -> float:
        busy = self.table is not None and self.table.member.game.pace is Pace.REALTIME
        return _REAL_TIME_GAP_S if busy else 0

    def parts(self) -> dict[str, object]:
        return {**self.screen(), **self.table.parts()} if self.table else self.screen()

    async def do(self, request: Request) -> object:
        if isinstance(request, TableRequest):
            return await self.at_table().do(request)
        if isinstance(request, DraftOptions):
            return options_form(request, None if request.game else self.at_table().member)
        if isinstance(request, Leave):
            await self.leave()
            return None
        return await self.do_own(request)

    @property
    def busy(self) -> bool:
        """Is on the way to a table or from one."""
        return self._changing.locked()

    def at_table(self) -> Table:
        if self.table is None:
            raise Refused(_("You have left this session."))
        return self.table

    # Tables

    async def enter(self, source: SessionSource, way: Callable[[], Awaitable[Membership]]) -> None:
        """From one table to another, the old one stays until the new one is open."""
        before = self.table
        async with self._changing:
            if self.table is before:  # Or else another of their pages was quicker.
                await self._change_to(source, await way())

    async def take(self, source: SessionSource, member: Membership) -> None:
        """Go to a table that has been joined for them, from wherever they are."""
        async with self._changing:
            await self._change_to(source, member)

    async def _change_to(self, source: SessionSource, member: Membership) -> None:
        before = self.table
        last = before.member if before else self.parked
        if last is None or last.copy.instance != member.copy.instance:
            self.log = ChatLog()
        self.log.add(member.transcript)
        self.parked, self.table = None, Table(LocalPlayers(source, member), self.wake)
        self.table.local.on_update = self._on_update
        on_moving_on(member, partial(self._follow_host, self.table))
        self._changed()
        if before is not None:
            await before.aclose()

    async def leave(self, *, park: bool = False) -> None:
        async with self._changing:
            table, self.table = self.table, None
            if table is not None or not park:
                self.parked = table.member if park and table else None
            try:
                if table is not None:
                    await table.aclose()
            finally:
                self._changed()

    async def aclose(self, why: Error) -> None:
        for page in self.pages:
            page.end(why)
        await self.tasks.aclose()
        await self.leave(park=True)
        self._alarm.set(None)

    def _changed(self) -> None:
        self._watch_absence()
        self.wake()
        self.on_change()

    def _on_update(self, update: Update) -> None:
        if self.table is not None:
            self.table.follow(update)
            self.log.add(update.lines)
            if self.pages:
                self.wake()
            else:
                self._watch_absence()

    def _follow_host(self, table: Table, listing: Listing) -> None:
        async def follow() -> Membership:
            connection = await table.local.source.ready()
            seated = first_for_seats(table.member.copy, listing.game, table.member.came_in_order)
            return (await follow_on(table.local, connection, listing=listing, seated=seated))[0]

        async def change_tables() -> None:
            try:
                await self.enter(table.local.source, follow)
            except Error as error:
                table.member.tell(Notice(str(error), important=True))

        if table is self.table and not table.member.is_host:
            self.tasks.start(change_tables())

    # Being away

    async def _come_back(self) -> None:
        async with self._changing:  # It may be on its way out.
            pass
        if self.table is None:
            await self.come_back()

    def _watch_absence(self) -> None:
        awaited = self.table is not None and not self.pages and self.table.awaited
        if awaited and not self._awaited:
            self._awaited_since_s = time.monotonic()
        self._awaited = awaited
        if self.pages:
            self._alarm.set(None)
        elif awaited:
            self._alarm.set(self._awaited_since_s + AWAITED_S)
        else:
            asleep_s = ASLEEP_IN_REAL_TIME_S if self.frame_gap_s else ASLEEP_S
            self._alarm.set(self._missing_since_s + asleep_s if self.table else None)

    def _park(self) -> None:
        self.tasks.start(self.leave(park=True))


async def warn_table(member: Membership, warning: str) -> None:
    """A secure session must not lose its secrecy without its members knowing."""
    try:
        await member.say_to_each(warning)
    except Error as error:
        cause = _("The others must be told that browsers are not encrypted. {cause}")
        raise Refused(cause.format(cause=error)) from None


class TooManyPages(Refused):
    """A page that is told this does not try again by itself."""


Admit = Callable[[Hello, Caller], Guest]
"""Raises the reason if the caller is not let in."""
