"""What the classic transports share: one session, no features, and a link in plain text."""

import time
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from random import SystemRandom

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.games.base import AnyGame
from qtgames.games.values import Options
from qtgames.session.state import PROTOCOL, SessionState, new_session_state
from qtgames.storage.identity import Identity
from qtgames.transports import refusals
from qtgames.transports.base import BaseTransport, Channel, Feature, NewSession, Traits
from qtgames.transports.classic.channel import ClassicChannel
from qtgames.transports.listing import Listing


class ClassicTransport(BaseTransport):
    features: frozenset[Feature] = frozenset()
    traits = Traits(plain_text=True, single_match=True, negotiates_games=True)

    def __init__(self, game: AnyGame, name: str, options: Options) -> None:
        self._game = game
        self._options = options
        self._listing = Listing(
            name, game.id, False, 0, 1, protocol=PROTOCOL, rules=game.oldest_rules
        )
        self._changes = ChangeNotifier()

    async def start(self) -> None:
        """Nothing is dialled before ``open``: a call would take a place in a queue."""

    async def catch_up(self) -> None:
        pass

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self._changes.values(lambda: (self._listing,))

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        if isinstance(target, NewSession):
            refusals.require(Feature.CREATE, self.features)
        started_ms = time.time_ns() // 1_000_000
        first = new_session_state(
            self._game, self._listing.name, self._options, started_ms, SystemRandom()
        )
        channel = ClassicChannel(self._game, first, me.key)
        try:
            await self._connect(channel)
        except BaseException:
            await channel.aclose()
            raise
        return channel

    async def aclose(self) -> None:
        self._changes.end()

    @abstractmethod
    async def _connect(self, channel: ClassicChannel) -> None:
        """Make the first connection, or raise ``Unreachable``, and set the channel running."""
