"""A participant with all that goes with it: its history, its bots, and its saved games."""

import asyncio
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qtgames.client.bots import BotDriver
from qtgames.client.keeper import Keeper
from qtgames.client.participant import Participant
from qtgames.client.way_back import WayBack
from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.common.names import chat_line, player_name
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import entry, title
from qtgames.games.options import as_mapping, as_sent, changed_options
from qtgames.games.values import LEVELS, Level, Pace
from qtgames.session import actions
from qtgames.session.state import SessionState
from qtgames.storage.identity import Identity
from qtgames.storage.saves import read_save, write_save
from qtgames.transports.address import Address
from qtgames.transports.base import Feature, Transport
from qtgames.transports.refusals import require


def check_level(level: str) -> Level:
    for known in LEVELS:
        if known == str(level).lower():
            return known
    raise Refused(_("A bot's level is easy, medium or hard, not “{level}”.").format(level=level))


class Membership(Participant):
    """Each method checks what it is given, so that only well-formed requests are sent."""

    def __init__(
        self,
        game: AnyGame,
        me: Identity,
        address: Address,
        transport: Transport,
        *,
        password: str,
        watch: bool,
        copy: SessionState | None,
    ) -> None:
        super().__init__(game, me, password=password, watch=watch, copy=copy)
        self.address = address
        self.features = features = transport.features
        self.way_back = WayBack(self, transport)
        self.bots = BotDriver(self)
        self._keeper = Keeper(self, str(address), password, resumable=Feature.CREATE in features)

    async def release(self) -> None:
        await self.bots.aclose()
        await self._keeper.aclose()

    def save_now(self) -> None:
        """Write to the history whatever is not there yet."""
        self._keeper.hurry()

    async def ask(self, action: actions.Action) -> SessionState | None:
        """A turn-based result is confirmed only once it would outlast every member's process."""
        export = await super().ask(action)
        if self.game.pace is Pace.TURNS:
            await self._keeper.written()
        return export

    async def play(self, move: str) -> None:
        await self.ask(self.move(move))

    async def say(self, text: str, to: str | None = None) -> None:
        require(Feature.CHAT, self.features)
        await self.ask(actions.Say(chat_line(text), None if to is None else player_name(to)))

    async def add_bot(self, level: str, *, name: str = "", instead_of: str | None = None) -> None:
        require(Feature.BOTS, self.features)
        if not entry(self.game.id).bot:
            raise Refused(_("This game has no computer player."))
        await self.ask(actions.AddBot(check_level(level), name and player_name(name), instead_of))

    async def give_seat(self, name: str, *, to: str | None = None, bot: str | None = None) -> None:
        if bot is None:
            await self.ask(
                actions.GiveSeat(player_name(name), None if to is None else player_name(to))
            )
        elif to is None:
            await self.add_bot(bot, instead_of=player_name(name))
        else:
            raise Refused(_("A seat goes to a watcher or to a bot, not to both."))

    async def kick(self, name: str) -> None:
        await self.ask(actions.Kick(player_name(name)))

    async def configure(self, changes: Mapping[str, Any]) -> None:
        options = changed_options(self.copy.state.options, changes)
        # A referee who lacks a later option is not sent it while it stays at its default.
        known = as_sent(options).keys() | as_sent(self.copy.state.options).keys()
        await self.ask(
            actions.Configure({n: as_mapping(options)[n] for n in changes if n in known})
        )

    async def save(self, path: str | os.PathLike[str]) -> None:
        export = await self.ask(actions.Save())
        assert export is not None
        await asyncio.to_thread(write_save, Path(path), self._keeper.saved(export))

    async def read_for_loading(self, path: str | os.PathLike[str]) -> SessionState:
        saved = (await asyncio.to_thread(read_save, Path(path))).copy
        if saved.game != self.game.id:
            raise BadFile(
                _("{path} is a saved game of {theirs}, and this session plays {ours}.").format(
                    path=path, theirs=title(saved.game), ours=title(self.game.id)
                )
            )
        racks = (
            self.game.rack(saved.state, player.key) for player in self.game.playing(saved.state)
        )
        if any(rack is not None and rack.reader for rack in racks):
            raise BadFile(
                _(
                    "{path} is from the history, where the racks are sealed. Its players can "
                    "open it with Continue."
                ).format(path=path)
            )
        return saved
