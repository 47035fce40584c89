"""One program in one seat, for one game. To the referee it is a member like any other."""

import asyncio
from collections import Counter
from contextlib import AbstractAsyncContextManager

from qtgames.client.forfeit import AFTER_REFUSAL_S, forfeit
from qtgames.client.membership import Membership
from qtgames.common.errors import Error, IllegalMove
from qtgames.common.i18n import _
from qtgames.common.programs.transcript import NOTE
from qtgames.common.reasons import sentence_of
from qtgames.games.base import AnyGame
from qtgames.hosting.programs.player import ProgramPlayer, WrongSide
from qtgames.hosting.programs.program import Fault
from qtgames.storage.identity import Identity
from qtgames.transports.address import parse_address
from qtgames.transports.base import Channel
from qtgames.transports.local import LocalTransport

_MOST_REFUSALS = 5
"""In one position. A single one may only mean that the game was paused for a moment."""


def _member_in_process(game: AnyGame, me: Identity) -> Membership:
    """One that leaves nothing in this computer's history."""
    address = parse_address("local")
    transport = LocalTransport(address)
    return Membership(game, me, address, transport, password="", watch=False, copy=None, guest=True)


class ProgramSeat:
    def __init__(
        self, game: AnyGame, player: ProgramPlayer, core: AbstractAsyncContextManager[object]
    ) -> None:
        """``core`` is held while the program thinks."""
        self.opens: bool | None = None
        """For ``Program.opens``, if it has just refused its side."""
        self._game, self._player, self._core = game, player, core
        self._cause = ""
        self._thinking = False
        self._closing: asyncio.Task[None] | None = None

    @property
    def failed(self) -> bool:
        return bool(self._cause)

    async def start(self, *, first: bool) -> None:
        """If it fails, the program forfeits as soon as its game begins."""
        try:
            await self._player.start(first=first)
        except Error as error:
            self._cause = sentence_of(error)
            if isinstance(error, WrongSide):
                self.opens = not first

    async def play(self, me: Identity, channel: Channel) -> Fault | None:
        """Until the game is over, or the channel ends. A fault has lost the game by then."""
        member = _member_in_process(self._game, me)
        try:
            await member.enter(channel)
            await self._play(member)
            if member.view.over and not self._cause:
                await self._player.finish(member.copy.state)
        except Error:
            if not member.gone:
                raise
        finally:
            await member.leave()
        await self.aclose()
        if not self._cause:
            return None
        self._player.transcript.add(NOTE, self._cause)
        return Fault(self._cause, self._player.transcript.text())

    async def aclose(self) -> None:
        """It goes to the end even if it is cancelled, so that no process is left."""
        self._closing = self._closing or asyncio.create_task(self._player.aclose())
        await asyncio.shield(self._closing)

    async def _play(self, member: Membership) -> None:
        playing = asyncio.create_task(self._move_or_forfeit(member))
        ended = asyncio.create_task(member.changes.until(lambda: member.gone or member.view.over))
        try:
            await asyncio.wait([playing, ended], return_when=asyncio.FIRST_COMPLETED)
            if self._thinking and member.clocks().get(member.view.me, 1) <= 0:
                self._cause = _("The program ran out of time on its clock.")
        finally:
            playing.cancel()
            ended.cancel()
            await asyncio.wait([playing, ended])
        if not playing.cancelled():
            playing.result()

    async def _move_or_forfeit(self, member: Membership) -> None:
        refusals: Counter[object] = Counter()
        while not self._cause:
            await member.changes.until(lambda: _is_due(member))
            stamp = member.copy.stamp
            try:
                move = await self._choose(member)
            except Error as error:
                self._cause = sentence_of(error)
                break
            if move is None:
                await member.changes.until(lambda: member.copy.stamp != stamp)  # noqa: B023
            elif member.copy.stamp == stamp and (refusal := await _refusal_of(member, move)):
                refusals[stamp] += isinstance(refusal, IllegalMove) and not member.view.paused
                if refusals[stamp] >= _MOST_REFUSALS:
                    text = _("The program keeps making an illegal move. {reason}")
                    self._cause = text.format(reason=refusal)
        await member.changes.until(lambda: member.is_playing)
        await forfeit(member, self._cause)

    async def _choose(self, member: Membership) -> str | None:
        view = member.view
        if answers := self._game.awaited_answers(view.state, view.key):
            return answers[-1]  # No take-backs: a classic program could not be told of one.
        async with self._core:
            self._thinking = True
            try:
                return await self._player.choose(view.state, view.key, view.rack)
            finally:
                self._thinking = False


def _is_due(member: Membership) -> bool:
    view = member.view
    wanted = view.turn == view.me or member.game.awaited_answers(view.state, view.key)
    ready = member.in_step and not member.attachments.transfers.missing
    return bool(wanted) and ready and not view.paused


async def _refusal_of(member: Membership, move: str) -> Error | None:
    try:
        await member.play(move)
    except Error as error:
        await asyncio.sleep(AFTER_REFUSAL_S)
        return error
    return None
