"""Drives computer players: the session's bots while this member is host, or its own seat."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any, Protocol

from qtgames.client.attachments import SessionAttachments
from qtgames.client.bot_worker import WORKER_TRIES, BotSeat, BotWorker, new_bot, think
from qtgames.client.guarded_bot import GuardedBot
from qtgames.client.update import Update
from qtgames.client.view import View, rack_of
from qtgames.common.asyncio_helpers import ChangeNotifier, Tasks
from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.common.names import unnumbered
from qtgames.games.base import AnyGame
from qtgames.games.bot import Hint
from qtgames.games.catalogue import entry
from qtgames.games.clocks import clocks_of
from qtgames.games.values import Key, Level
from qtgames.session.actions import Move
from qtgames.session.replica import Replica
from qtgames.session.state import Member, SessionState, paused
from qtgames.storage.identity import Identity
from qtgames.storage.settings import load_settings

log = logging.getLogger(__name__)

_AFTER_REFUSAL_S = 0.1
_PAUSE_SHARE = 0.01
"""Of its clock, the most that a bot spends on letting people follow one move."""


class BotOwner(Protocol):
    """What the driver needs of the ``Membership`` that owns it."""

    game: AnyGame
    me: Identity
    gone: bool
    replica: Replica
    changes: ChangeNotifier
    tasks: Tasks
    attachments: SessionAttachments

    @property
    def view(self) -> View: ...
    @property
    def copy(self) -> SessionState: ...
    @property
    def is_host(self) -> bool: ...
    async def attachments_arrived(self) -> None: ...
    def move(self, text: str, *, bot: Key = "") -> Move: ...
    async def send_move(self, move: Move) -> None: ...
    async def announce(self, text: str) -> None: ...


def _pause_s(bot: GuardedBot, state: Any, key: Key) -> float:
    if (clocks := clocks_of(state)) is None:
        return bot.pause_s(state, key)
    seats = zip(state.players, clocks.left_ms, strict=True)
    left_ms = next((left_ms for player, left_ms in seats if player.key == key), 0)
    return min(bot.pause_s(state, key), max(0, left_ms) / 1000 * _PAUSE_SHARE)


class BotDriver:
    def __init__(self, membership: BotOwner) -> None:
        self._membership = membership
        self._attachments = membership.attachments.store.get
        self._worker = BotWorker(self._attachments)
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._members: tuple[Member, ...] = ()

    async def aclose(self) -> None:
        await self._worker.aclose()

    async def hints(self) -> tuple[Hint, ...]:
        """What the hard bot would do in this member's seat."""
        seat = self._seat(self._membership.me.key, "hard")
        await self._membership.attachments_arrived()
        return await self._think(
            new_bot(seat, self._attachments), seat, self._membership.copy, hints=True
        )

    async def play_own_seat(self, level: Level) -> None:
        """Until cancelled."""
        await self._drive(self._seat(self._membership.me.key, level))

    def _seat(self, key: Key, level: Level, name: str = "") -> BotSeat:
        game = self._membership.game.id
        if not entry(game).bot:
            raise Refused(_("This game has no computer player."))
        engines = load_settings().engines if name and entry(game).engine_bot else {}
        return BotSeat(game, key, level, engines.get(name) or engines.get(unnumbered(name), ""))

    def follow(self, update: Update) -> None:
        if update.step is None or self._membership.gone:
            return
        members = update.step.after.members
        if members is self._members:
            return
        self._members = members
        drives = self._membership.is_host and entry(self._membership.game.id).bot
        bots = {m.key: (m.level, m.name) for m in members if m.level is not None and drives}
        for key in self._running.keys() - bots.keys():
            self._running.pop(key).cancel()
        for key in bots.keys() - self._running.keys():
            seat = self._seat(key, *bots[key])
            self._running[key] = self._membership.tasks.start(self._drive(seat))

    async def _drive(self, seat: BotSeat) -> None:
        membership, bot = self._membership, new_bot(seat, self._attachments)
        for_bot = "" if seat.key == membership.me.key else seat.key
        while True:
            await membership.changes.until(lambda: self._due(bot, seat))
            ready_s = time.monotonic() + _pause_s(bot, membership.copy.state, seat.key)
            if not bot.slow:  # It looks after the pause, since a real-time game moves on.
                await asyncio.sleep(ready_s - time.monotonic())
                if not self._due(bot, seat):
                    continue
            copy, view = membership.copy, membership.view
            try:
                moves = await self._think(bot, seat, copy, hints=False)
            except Error as error:
                await self._forfeit(seat, for_bot, bot.give_up(copy.state), error)
                await self._step_after(view)
                continue
            await asyncio.sleep(ready_s - time.monotonic())
            if not moves:
                await self._step_after(view)
            elif membership.copy.state is copy.state:
                try:
                    await membership.send_move(membership.move(moves[0].move, bot=for_bot))
                except Error as error:
                    log.debug("A bot's move was refused: %s", error)
                    if cause := bot.refused(copy.state, moves[0].move, error):
                        await self._forfeit(seat, for_bot, bot.give_up(copy.state), cause)
                    await asyncio.sleep(_AFTER_REFUSAL_S)

    async def _step_after(self, view: View) -> None:
        await self._membership.changes.until(lambda: self._membership.view is not view)

    def _due(self, bot: GuardedBot, seat: BotSeat) -> bool:
        membership = self._membership
        copy = membership.copy
        return (
            membership.replica.in_step
            and not membership.attachments.transfers.missing
            and not paused(membership.game, copy)
            and bot.due(copy.state, seat.key)
            and self._rack(seat, copy) is not None
        )

    def _rack(self, seat: BotSeat, copy: SessionState) -> str | None:
        return rack_of(self._membership.game, copy, seat.key, self._membership.replica.seat_key)

    async def _think(
        self, bot: GuardedBot, seat: BotSeat, copy: SessionState, *, hints: bool
    ) -> tuple[Hint, ...]:
        rack = self._rack(seat, copy) or ""
        if not bot.slow:
            return think(bot, copy.state, seat.key, rack, hints=hints)
        return await self._worker.think(seat, copy.state, rack, hints=hints, tries=WORKER_TRIES)

    async def _forfeit(self, seat: BotSeat, for_bot: Key, move: str, cause: Error) -> None:
        membership = self._membership
        member = membership.copy.member(seat.key)
        text = _("{name} forfeits. {cause}").format(name=member.name if member else "", cause=cause)
        await membership.announce(text)
        with suppress(Error):
            await membership.send_move(membership.move(move, bot=for_bot))
