"""Classic Gomoku for a person: queueing at a matchmaker, in whichever role it gives."""

import asyncio
import time
from random import SystemRandom
from typing import Any

from qtgames.common import ports
from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _
from qtgames.games.gomoku.rules import GAME, GomokuOptions
from qtgames.net import interfaces
from qtgames.net.wire import TcpWire
from qtgames.transports.address import Address
from qtgames.transports.classic import matchmaking, sockets
from qtgames.transports.classic.channel import ClassicChannel
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.endpoint import Outcome
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect, parse_dialect
from qtgames.transports.classic.matchmaking import MatchmakerClient, may_dial, new_offer
from qtgames.transports.classic.transport import ClassicTransport

MOST_RETRIES = 3


class GomokuTransport(ClassicTransport):
    def __init__(self, address: Address) -> None:
        self._dialect = parse_dialect(address.query)
        super().__init__(GAME, _("Classic Gomoku"), GomokuOptions(size=self._dialect.size))
        self._host, self._port = address.host, address.port or ports.GOMOKU

    async def _connect(self, channel: ClassicChannel) -> None:
        search = _OpponentSearch(channel, self._host, self._port, self._dialect)
        await search.queue()
        channel.run(search.play)


class _OpponentSearch:
    _matchmaker: ClassicConnection[MatchmakerClient]
    _own_address: str

    def __init__(self, channel: ClassicChannel, host: str, port: int, dialect: Dialect) -> None:
        self._channel = channel
        self._host, self._port = host, port
        self._dialect = dialect
        self._retries = 0

    async def queue(self) -> None:
        where = sockets.spelled(self._host, self._port)
        self._channel.notice(_("Calling the matchmaker at {address}.").format(address=where))
        wire = await sockets.dial(self._host, self._port)
        self._own_address = wire.own_address
        self._matchmaker = ClassicConnection(
            wire, MatchmakerClient(time.monotonic()), self._channel.tasks
        )
        self._matchmaker.follow(self._channel.observe)

    async def play(self) -> Outcome:
        while True:
            client = self._matchmaker.end
            await self._matchmaker.until(lambda: self._matchmaker.end.role)
            listens = client.role == "server"
            outcome = await (self._as_player_1() if listens else self._as_player_2())
            if outcome is not None:
                return outcome
            await self.queue()

    async def _as_player_1(self) -> Outcome | None:
        """None to queue again."""
        matchmaker = self._matchmaker
        # Player 2 may come by any route, not only the one to the matchmaker.
        bind = self._own_address if ":" in self._own_address else ""
        async with sockets.one_call(bind) as (port, call):
            offer = new_offer(port, SystemRandom())
            matchmaker.end.offer(offer)
            matchmaker.flush()
            text = _("You are Player 1, listening on port {port}.")
            self._channel.notice(text.format(port=port))
            forgotten = self._channel.tasks.start(_until_forgotten(matchmaker))
            either: list[asyncio.Future[Any]] = [call, forgotten]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            forgotten.cancel()
        matchmaker.abandon()
        if call.cancelled():
            return None
        outcome, met = await self._meet(call.result(), offer.game_id, listens=True)
        if not met:
            self._channel.notice(outcome.reason)
        return outcome if met else None

    async def _as_player_2(self) -> Outcome | None:
        """None to queue again."""
        outcome = await self._matchmaker.outcome()
        if self._matchmaker.end.partner is None:
            return outcome
        host, offer = self._matchmaker.end.partner
        try:
            wire = await self._dial_player_1(host, int(offer.port))
        except Unreachable as error:
            reason = str(error)
        else:
            outcome, met = await self._meet(wire, offer.game_id, listens=False)
            if met:
                return outcome
            reason = _("Player 1 did not take the call. {cause}").format(cause=outcome.reason)
        self._retries += 1
        if self._retries > MOST_RETRIES:
            return Outcome(reason, failed=True)
        self._channel.notice(reason)
        return None

    async def _dial_player_1(self, host: str, port: int) -> TcpWire:
        where = sockets.spelled(host, port)
        self._channel.notice(_("You are Player 2. Calling {address}.").format(address=where))
        found = await interfaces.resolve(host)
        addresses = [address for address in found if may_dial(address, self._matchmaker.peer)]
        if not addresses:
            text = _("{address} was not called: it is more local than the matchmaker that gave it.")
            raise Unreachable(text.format(address=where))
        return await sockets.dial(host, port, addresses)

    async def _meet(self, wire: TcpWire, game_id: str, *, listens: bool) -> tuple[Outcome, bool]:
        player = GomokuPlayer(game_id, self._dialect, time.monotonic(), listens=listens)
        match = ClassicConnection(wire, player, self._channel.tasks)
        self._channel.attach(match, _("Opponent"))
        return await match.outcome(), player.met


async def _until_forgotten(matchmaker: ClassicConnection[MatchmakerClient]) -> None:
    """A matchmaker may hang up and still send someone, but not for ever."""
    await matchmaker.closed()
    await asyncio.sleep(matchmaking.OFFER_S)
