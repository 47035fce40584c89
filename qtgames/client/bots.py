"""Drives computer players: the session's bots while this member is host, or its own seat."""

import asyncio
import logging
import time
from contextlib import suppress

from qtgames.client.participant import Participant, Update
from qtgames.client.thinking import Seat, Worker, WorkerLost, new_bot, think
from qtgames.client.transcript import Notice
from qtgames.client.view import rack_of
from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.common.names import unnumbered
from qtgames.games.bot import AnyBot, Hint
from qtgames.games.catalogue import entry
from qtgames.games.values import Key, Level
from qtgames.session.actions import Say
from qtgames.session.state import Member, SessionState, paused
from qtgames.storage.settings import load_settings

log = logging.getLogger(__name__)

_AFTER_REFUSAL_S = 0.1
_WORKER_TRIES = 3


class BotDriver:
    def __init__(self, participant: Participant) -> None:
        self._participant = participant
        self._worker = Worker()
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._members: tuple[Member, ...] = ()
        self._changed = asyncio.Event()
        participant.watch(self._on_update)

    async def aclose(self) -> None:
        await self._worker.aclose()

    async def hints(self) -> tuple[Hint, ...]:
        """What the hard bot would do in this member's seat."""
        seat = self._seat(self._participant.me.key, "hard")
        return await self._think(new_bot(seat), seat, self._participant.copy, hints=True)

    async def play_own_seat(self, level: Level) -> None:
        """Until cancelled."""
        await self._drive(self._seat(self._participant.me.key, level))

    def _seat(self, key: Key, level: Level, name: str = "") -> Seat:
        game = self._participant.game.id
        if not entry(game).bot:
            raise Refused(_("This game has no computer player."))
        engines = load_settings().engines if name and entry(game).engine_bot else {}
        return Seat(game, key, level, engines.get(name) or engines.get(unnumbered(name), ""))

    def _on_update(self, update: Update) -> None:
        if update.step is None or self._participant.gone:
            return
        self._changed.set()
        self._changed = asyncio.Event()
        members = update.step.after.members
        if members is self._members:
            return
        self._members = members
        drives = self._participant.is_host and entry(self._participant.game.id).bot
        bots = {m.key: (m.level, m.name) for m in members if m.level is not None and drives}
        for key in self._running.keys() - bots.keys():
            self._running.pop(key).cancel()
        for key in bots.keys() - self._running.keys():
            seat = self._seat(key, *bots[key])
            self._running[key] = self._participant.tasks.start(self._drive(seat))

    async def _drive(self, seat: Seat) -> None:
        participant, bot = self._participant, new_bot(seat)
        for_bot = "" if seat.key == participant.me.key else seat.key
        while True:
            while not self._due(bot, seat):
                await self._changed.wait()
            ready_s = time.monotonic() + bot.pause_s(participant.copy.state)
            if not bot.slow:  # It looks after the pause, since a real-time game moves on.
                await asyncio.sleep(ready_s - time.monotonic())
                if not self._due(bot, seat):
                    continue
            copy, changed = participant.copy, self._changed
            try:
                moves = await self._think(bot, seat, copy, hints=False)
            except Error as error:
                await self._forfeit(seat, for_bot, bot.forfeit, error)
                await changed.wait()
                continue
            await asyncio.sleep(ready_s - time.monotonic())
            if not moves:
                await changed.wait()
            elif participant.copy.state is copy.state:
                try:
                    await participant.ask(participant.move(moves[0].move, bot=for_bot))
                except Error as error:
                    log.debug("A bot's move was refused: %s", error)
                    await asyncio.sleep(_AFTER_REFUSAL_S)

    def _due(self, bot: AnyBot, seat: Seat) -> bool:
        participant = self._participant
        copy = participant.copy
        return (
            participant.replica.in_step
            and not paused(participant.game, copy)
            and bot.due(copy.state, seat.key)
            and self._rack(seat, copy) is not None
        )

    def _rack(self, seat: Seat, copy: SessionState) -> str | None:
        return rack_of(self._participant.game, copy, seat.key, self._participant.replica.seat_key)

    async def _think(
        self, bot: AnyBot, seat: Seat, copy: SessionState, *, hints: bool
    ) -> tuple[Hint, ...]:
        rack = self._rack(seat, copy) or ""
        if not bot.slow:
            return think(bot, copy.state, seat.key, rack, hints=hints)
        for _try in range(_WORKER_TRIES - 1):
            with suppress(WorkerLost):
                return await self._worker.think(seat, copy.state, rack, hints=hints)
        return await self._worker.think(seat, copy.state, rack, hints=hints)

    async def _forfeit(self, seat: Seat, for_bot: Key, move: str, cause: Error) -> None:
        participant = self._participant
        member = participant.copy.member(seat.key)
        text = _("{name} forfeits. {cause}").format(name=member.name if member else "", cause=cause)
        try:
            await participant.ask(Say(text))
        except Error:
            participant.tell(Notice(text))
        with suppress(Error):
            await participant.ask(participant.move(move, bot=for_bot))
