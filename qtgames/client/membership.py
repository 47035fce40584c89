"""One member in one session, and the requests that it can make."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from qtgames.client.bots import BotDriver
from qtgames.client.session_link import SessionLink
from qtgames.client.transcript import Notice
from qtgames.common import limits
from qtgames.common.errors import Error, IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.names import chat_line, player_name, printable
from qtgames.common.reasons import coded
from qtgames.games.catalogue import entry
from qtgames.games.options import as_mapping, as_sent, changed_options, names_unknown_option
from qtgames.games.values import LEVELS, RESIGN, Key, Level
from qtgames.session import actions
from qtgames.session.action_handlers import move_on_text
from qtgames.session.actions import Move
from qtgames.session.state import NextSession, SessionState
from qtgames.storage.saves import KeptGuests, write_save
from qtgames.transports.base import Channel, Feature
from qtgames.transports.refusals import require


def _check_level(level: str) -> Level:
    for known in LEVELS:
        if known == str(level).lower():
            return known
    raise Refused(_("A bot's level is easy, medium or hard, not “{level}”.").format(level=level))


class Membership(SessionLink):
    """Each request checks what it is given, and returns once ``view`` shows its result."""

    came_in_order: tuple[str, ...] = ()
    """The names at the table that this one followed. They arrive at the next in any order."""
    wants_seat = False
    """Is watching only because this game had too few seats for that table."""

    @cached_property
    def bots(self) -> BotDriver:
        return BotDriver(self)

    async def enter(self, channel: Channel) -> None:
        self.watch(self.bots.follow)
        self.clean_up.push_async_callback(self.bots.aclose)
        await super().enter(channel)

    def move(self, text: str, *, bot: Key = "") -> Move:
        """A move against the position now shown."""
        if not isinstance(text, str) or len(text) > limits.MOVE_CHARS:
            raise IllegalMove(
                _("A move is a text of at most {most} characters.").format(most=limits.MOVE_CHARS)
            )
        copy = self.copy_now()
        return Move(printable(text), copy.stamp, copy.seq, bot, copy.running_ms)

    async def play(self, move: str) -> None:
        await self.send_move(self.move(move))

    async def send_move(self, move: Move) -> None:
        """For a move that was tied to its position earlier, such as at a click."""
        await self._ask(move)

    async def resign(self) -> None:
        """Unlike playing the move, this says it again if someone else has moved meanwhile."""
        while self.is_playing:
            position = self.copy.stamp
            with suppress(IllegalMove):
                await self.play(RESIGN)
            if self.copy.stamp == position:
                return

    async def sit(self) -> None:
        await self._ask(actions.Sit())

    async def stand(self) -> None:
        require(Feature.WATCH, self.features)
        await self._ask(actions.Stand())

    async def ask_rematch(self) -> None:
        """The host's wish begins it, and so does that of the last seated person."""
        if self.is_host and self.can_start:
            await self.start()
        elif self.replica.referee_is_older or Feature.CREATE not in self.features:
            await self.say_to_each(_("Rematch?"))
        else:
            await self._ask(actions.Rematch())

    async def move_on(self, to: "Membership") -> None:
        """Take everyone to the session of the host's other membership."""
        copy = to.copy
        next = NextSession(copy.name, copy.game, copy.instance, copy.rules)
        try:
            await self._ask(actions.MoveOn(next))
        except Refused:
            if not self.replica.referee_is_older:
                raise
            await self.announce(move_on_text(next))

    async def start(self) -> None:
        await self._ask(actions.Start())

    async def start_against_bots(self, level: str, *, first: bool = True) -> None:
        """Add the game's usual number of opponents and begin. Only a duel has a ``first`` side."""
        for _bot in range(entry(self.game.id).opponents + 1 - len(self.copy.seated)):
            await self.add_bot(level)
        if self.can_start:
            await self.start()
        if not first:
            await self._ask(actions.SwapSides())

    async def stop(self) -> None:
        await self._ask(actions.Stop())

    async def set_paused(self, paused: bool) -> None:
        await self._ask(actions.Hold(paused))

    async def allow_chat(self, allowed: bool) -> None:
        await self._ask(actions.AllowChat(allowed))

    async def announce(self, text: str) -> None:
        """Say what the program has to say, or else show it to this member alone."""
        try:
            await self._ask(_worded_by_each(text))
        except Error:
            self.tell(Notice(text))

    async def say_to_each(self, sentence: str) -> None:
        """Chat in qtgames' own words, which everyone reads in their own language."""
        require(Feature.CHAT, self.features)
        await self._ask(_worded_by_each(sentence))

    async def say(self, text: str, to: str | None = None) -> None:
        require(Feature.CHAT, self.features)
        await self._ask(actions.Say(chat_line(text), None if to is None else player_name(to)))

    async def add_bot(self, level: str, *, name: str = "", instead_of: str | None = None) -> None:
        require(Feature.BOTS, self.features)
        if not entry(self.game.id).bot:
            raise Refused(_("This game has no computer player."))
        await self._ask(actions.AddBot(_check_level(level), name and player_name(name), instead_of))

    async def give_seat(self, name: str, *, to: str | None = None, bot: str | None = None) -> None:
        if bot is None:
            await self._ask(
                actions.GiveSeat(player_name(name), None if to is None else player_name(to))
            )
        elif to is None:
            await self.add_bot(bot, instead_of=player_name(name))
        else:
            raise Refused(_("A seat goes to a watcher or to a bot, not to both."))

    async def kick(self, name: str) -> None:
        await self._ask(actions.Kick(player_name(name)))

    async def configure(self, changes: Mapping[str, Any]) -> None:
        options = changed_options(self.copy.state.options, changes)
        # A referee who lacks a later option is not sent it while it stays at its default.
        known = as_sent(options).keys() | as_sent(self.copy.state.options).keys()
        sent = {name: as_mapping(options)[name] for name in changes if name in known}
        if self.replica.referee_is_older and self.game.rules_for(options) > self.copy.rules:
            raise self.replica.outdated_referee()
        try:
            with self.attachments.transfers.offering(self.game.attachments(options)):
                await self._ask(actions.Configure(sent))
        except Refused as refusal:
            if any(names_unknown_option(refusal, name) for name in sent):
                raise self.replica.outdated_referee() from None
            raise
        self.attachments.follow()  # It may have been sent for one that the session had lost.

    async def save(self, path: str | os.PathLike[str]) -> None:
        export = await self._ask(actions.Save())
        assert export is not None
        await asyncio.to_thread(write_save, Path(path), self._autosave.saved(export))

    def save_now(self) -> None:
        """Write to the history whatever is not there yet."""
        self._autosave.hurry()

    def keep_browsers(self, browsers: KeptGuests) -> None:
        """Store with this member's game who is playing through them."""
        self._autosave.keep_browsers(browsers)

    async def load(self, saved: SessionState, renamed: Mapping[str, str] | None = None) -> None:
        """``renamed`` gives, for a name in the saved game, who takes that seat."""
        with self.attachments.transfers.offering(self.game.attachments(saved.state.options)):
            await self._ask(actions.Load(saved, dict(renamed or {})))


def _worded_by_each(sentence: str) -> actions.Say:
    english, code = coded(sentence)
    return actions.Say(english, code=code)
