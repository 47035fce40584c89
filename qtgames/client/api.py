"""The public Python interface."""

from __future__ import annotations

import asyncio
import os
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any

from qtgames.client.commands import hint_for
from qtgames.client.connection import LobbyConnection
from qtgames.client.forfeit import AFTER_REFUSAL_S
from qtgames.client.membership import Membership
from qtgames.client.read_your_writes import writes_of
from qtgames.client.saved_games import read_for_loading
from qtgames.client.transcript import Message
from qtgames.client.unfinished import UnfinishedGame, unfinished_games
from qtgames.client.update import Update
from qtgames.client.view import View
from qtgames.common import limits
from qtgames.common.errors import Error, Finished, IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.games.catalogue import DEFAULT_GAME
from qtgames.storage.settings import default_name
from qtgames.transports.address import parse_address
from qtgames.transports.listing import Listing

__all__ = ["Listing", "Lobby", "Session", "UnfinishedGame", "View", "connect"]


@asynccontextmanager
async def connect(address: str = "p2p", *, name: str | None = None) -> AsyncIterator[Lobby]:
    """Open the lobby at an address. Leaving the ``async with`` leaves its sessions."""
    player = player_name(default_name() if name is None else _text(name, "name"))
    async with AsyncExitStack() as stack:
        connection = await stack.enter_async_context(
            LobbyConnection(parse_address(_text(address, "address")))
        )
        connection.appear(player, discreet=True)
        yield Lobby(connection, player, stack)


def _text(value: object, argument: str) -> str:
    """Checked here, so that a wrong type fails alike at every address and is never sent."""
    if not isinstance(value, str):
        raise TypeError(f"{argument} must be a str, not {type(value).__name__}")
    return value


def _options(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"options must be a mapping, not {type(value).__name__}")
    return value


class Lobby:
    """The sessions at one address. ``connect`` makes it."""

    def __init__(self, connection: LobbyConnection, player: str, stack: AsyncExitStack) -> None:
        self._connection = connection
        self._player = player
        self._stack = stack

    async def sessions(self) -> list[Listing]:
        return list(await self._connection.sessions())

    async def people(self) -> list[str]:
        """The names of the others who have a lobby open here. Only peers can tell."""
        return await self._connection.people()

    async def changes(self) -> AsyncIterator[list[Listing]]:
        """The list now, and whenever it changes."""
        await self._connection.catch_up()
        async for listings in self._connection.transport.listings():
            yield list(listings)

    async def create(
        self,
        name: str,
        *,
        game: str = DEFAULT_GAME,
        password: str = "",
        options: Mapping[str, Any] | None = None,
    ) -> Session:
        """Make a session and be its host. A password makes it secure."""
        return Session(
            await self._connection.create(
                _text(name, "name"),
                self._player,
                game=_text(game, "game"),
                password=_text(password, "password"),
                options={} if options is None else _options(options),
            )
        )

    async def join(
        self, name: str | Listing, *, password: str = "", watch: bool = False
    ) -> Session:
        """Join a session, looking for it for up to three seconds."""
        return Session(
            await self._connection.join(
                name if isinstance(name, Listing) else _text(name, "name"),
                self._player,
                password=_text(password, "password"),
                watch=bool(watch),
            )
        )

    async def unfinished(self) -> list[UnfinishedGame]:
        """The games under Continue, newest first."""
        return await asyncio.to_thread(unfinished_games, self._player)

    async def resume(self, game: UnfinishedGame, *, password: str = "") -> Session:
        """Continue one of those where it was played. It is paused until its players are back."""
        if not isinstance(game, UnfinishedGame):
            raise TypeError(f"game must come from unfinished(), not be a {type(game).__name__}")
        saved = await asyncio.to_thread(game.latest)
        connection = await self._connection_to(saved.address)
        return Session(await connection.resume(saved, password=_text(password, "password")))

    async def enter_tournament(
        self, name: str, play: Callable[[Session], Awaitable[object]]
    ) -> dict[str, float]:
        """Await ``play`` for each of your games. Gives everyone's points at the end, best first."""
        from qtgames.client.script_entrant import find_tournament, play_tournament

        if not callable(play):
            raise TypeError(f"play must be an async function, not {type(play).__name__}")
        listing = await find_tournament(self._connection, _text(name, "name"))
        connection = await self._connection_to(listing.address)
        return await play_tournament(
            connection, listing, self._player, lambda member: play(_TournamentGame(member))
        )

    async def _connection_to(self, address: str) -> LobbyConnection:
        here, there = self._connection.address, parse_address(address)
        if there.same_place(here):
            return self._connection
        return await self._stack.enter_async_context(LobbyConnection(there.with_login_of(here)))


class Session:
    """One membership. Each request returns once ``view`` shows its result."""

    def __init__(self, membership: Membership) -> None:
        self._membership = membership
        self._writes = writes_of(membership)
        self._writes.record(membership)

    @property
    def view(self) -> View:
        """Its ``clocks`` are as of this moment."""
        view = self._membership.view
        return replace(view, clocks=self._membership.clocks()) if view.clocks else view

    @property
    def messages(self) -> list[Message]:
        """The last 1,000 lines of chat, oldest first."""
        return list(self._membership.messages)

    async def views(self) -> AsyncIterator[View]:
        """The current view, then one per event until the session is left; ``Refused`` if kicked."""
        membership = self._membership
        waiting = deque([self.view])

        def on_update(update: Update) -> None:
            if update.step is not None:
                if len(waiting) >= limits.VIEWS_BEHIND:
                    waiting.clear()
                waiting.append(membership.view)

        stop = membership.watch(on_update)
        try:
            while waiting or not membership.gone:
                if waiting:
                    yield waiting.popleft()
                else:
                    await membership.changes.until(lambda: waiting or membership.gone)
        finally:
            stop()
        if membership.error is not None and not isinstance(membership.error, Finished):
            raise membership.error

    async def play(self, move: str) -> None:
        """Raises ``IllegalMove`` with the reason if the move is refused."""
        await self._writes.catch_up(self._membership)
        await self._done(self._membership.play(move))

    async def say(self, text: str, to: str | None = None) -> None:
        await self._membership.say(_text(text, "text"), None if to is None else _text(to, "to"))

    async def sit(self) -> None:
        """Take a free seat."""
        await self._done(self._membership.sit())

    async def stand(self) -> None:
        """Give up your seat between games, and watch."""
        await self._done(self._membership.stand())

    async def hint(self) -> str:
        """A good move. Raises ``Refused`` unless it is your turn, and against bots alone."""
        await self._writes.catch_up(self._membership)
        for hint in await hint_for(self._membership):
            return hint.move
        raise Refused(_("There is no move to suggest."))

    async def knows(self, word: str) -> bool:
        """Whether the session's word list has it. Refused during a game with challenges."""
        from qtgames.client.word_lists import knows

        await self._writes.catch_up(self._membership)
        return await knows(self._membership, _text(word, "word"))

    async def start(self) -> None:
        """Begin the game, or the next game of a match. This and the rest are the host's."""
        await self._done(self._membership.start())

    async def stop(self) -> None:
        await self._done(self._membership.stop())

    async def add_bot(self, level: str = "medium") -> None:
        await self._done(self._membership.add_bot(level))

    async def give_seat(self, name: str, *, to: str | None = None, bot: str | None = None) -> None:
        """Give an absent player's seat to a watcher or a bot of that level, or go on without."""
        to = None if to is None else _text(to, "to")
        await self._done(self._membership.give_seat(_text(name, "name"), to=to, bot=bot))

    async def kick(self, name: str) -> None:
        await self._done(self._membership.kick(_text(name, "name")))

    async def configure(self, options: Mapping[str, Any]) -> None:
        """Change the options named, and keep the others."""
        await self._done(self._membership.configure(_options(options)))

    async def use_words(self, path: str | os.PathLike[str]) -> None:
        """Play Scrabble by the word list in this file. What was skipped is logged as a warning."""
        from qtgames.client.word_lists import use_file

        await self._done(use_file(self._membership, path))

    async def save(self, path: str | os.PathLike[str]) -> None:
        await self._membership.save(path)

    async def load(self, path: str | os.PathLike[str]) -> None:
        saved = await read_for_loading(self._membership.game, path)
        await self._done(self._membership.load(saved))

    async def leave(self) -> None:
        """Anyone may. A seat in an unfinished turn-based game is kept."""
        await self._membership.leave()

    async def _done(self, request: Awaitable[object]) -> None:
        await request
        self._writes.record(self._membership)


def membership_of(session: Session) -> Membership:
    """For the rest of qtgames. It is not public."""
    return session._membership


class _TournamentGame(Session):
    """An error would lose the game, so none comes of what a script's author cannot help."""

    async def views(self) -> AsyncIterator[View]:
        """Only the latest position, and each once: chat must not make a script move twice."""
        member, shown = self._membership, None
        while True:
            await member.changes.until(lambda: member.gone or self._position() != shown)  # noqa: B023
            if self._position() == shown:
                return
            shown = self._position()
            yield self.view

    async def play(self, move: str) -> None:
        """It waits for an opponent or a server that is away."""
        member = self._membership
        position = self._position()
        while True:
            await member.changes.until(lambda: member.gone or not member.view.paused)
            seq = member.copy.seq
            try:
                return await super().play(move)
            except Error as error:
                judged = isinstance(error, IllegalMove) and member.copy.seq == seq
                if judged or member.gone or self._position() != position:
                    raise
            await asyncio.sleep(AFTER_REFUSAL_S)

    def _position(self) -> object:
        """Without the clocks and the seals, which a pause or a restart may change."""
        view = self._membership.view
        return len(self._membership.game.moves(view.state)), view.board, view.turn, view.over
