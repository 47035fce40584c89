"""A membership of a classic match: requests become protocol lines, and questions become banners."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error, Finished, IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.duel.rules import ACCEPT, DECLINE, TAKEBACK
from qtgames.games.values import RESIGN, Key, Phase
from qtgames.session import actions
from qtgames.session.messages import Choice, Goodbye, Hello, Refusal, Request, Status, Upward
from qtgames.session.state import SessionState
from qtgames.transports.base import Incoming, TransportNotice
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.endpoint import Effect, Outcome
from qtgames.transports.classic.match import END, QUIT, MatchEndpoint
from qtgames.transports.classic.pacer import StatePacer
from qtgames.transports.classic.referee import ClassicReferee
from qtgames.transports.inbox import Inbox

log = logging.getLogger(__name__)

NEXT_CALLER = Choice("next", _("Play the next caller"))


@dataclass(frozen=True, slots=True)
class MatchOver(Status):
    """Nothing more will be played. The banner says why, and the last board stays."""

    failed: bool = False


class ClassicChannel:
    def __init__(self, game: AnyGame, copy: SessionState, person: Key) -> None:
        self.tasks = Tasks()
        self._person = person
        self._referee = ClassicReferee(game, copy, person)
        self._pacer = StatePacer(self._referee, self._refresh)
        self._inbox = Inbox()
        self._match: ClassicConnection[MatchEndpoint[Any]] | None = None
        self._work: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._between = Status(None, _("Waiting for an opponent…"), (QUIT,))
        self._others_wait = False
        self._status: Status | None = None
        self._starts: list[int] = []
        """Requests to start, which are answered when a game is under way."""
        self._inbox.put(Status(linked=True))
        self._inbox.put(
            TransportNotice(_("This link is not encrypted: others on its way can read it."))
        )

    # For the transport

    def run(self, work: Callable[[], Awaitable[Outcome]]) -> None:
        """``work`` finds opponents and attaches them, and returns when there will be no more."""
        self._work = self.tasks.start(self._conclude(work))

    def attach(self, match: ClassicConnection[Any], remote_name: str) -> None:
        """Seat the other end of a ``MatchEndpoint``, until that is over."""
        self._match, self._pacer.remote_name = match, remote_name
        match.follow(self.observe, self._refresh)

    @property
    def leaving(self) -> bool:
        return self._leaving is not None

    def observe(self, effect: Effect) -> None:
        if isinstance(effect, TransportNotice):
            self._inbox.put(effect)
        else:
            self._pacer.add(effect)

    def notice(self, text: str) -> None:
        log.info("%s", text)
        self._inbox.put(TransportNotice(text))

    def wait(self, banner: str) -> None:
        """What to say between matches."""
        self._between = Status(None, banner, (QUIT,))
        self._refresh()

    def others_wait(self, waiting: bool) -> None:
        """Whether ending this match would lead to another."""
        self._others_wait = waiting
        self._refresh()

    # For the client

    def send(self, message: Upward) -> None:
        match message:
            case Hello():
                self._referee.greet(message)
                self._status = None
            case Request(number, action) if not self._referee.gathering:
                try:
                    self._take(number, action)
                except (IllegalMove, Refused) as error:
                    self._post()
                    self._inbox.put(Refusal(number, str(error), isinstance(error, IllegalMove)))
            case Goodbye():
                self._leave()
        self._refresh()

    async def receive(self) -> Incoming:
        return await self._inbox.get()

    async def aclose(self) -> None:
        await asyncio.shield(self._leave())

    def _take(self, number: int, action: actions.Action) -> None:
        if isinstance(action, actions.Save):
            self._refuse_starts()
            self._referee.hear(self._person, Request(number, action), time.monotonic())
        elif isinstance(action, actions.Start):
            self._start(number)
        elif isinstance(action, actions.Move):
            self._refuse_starts()
            self._move(number, action)
        elif isinstance(action, actions.Configure):
            raise Refused(
                _("This protocol has no options: it plays the plain game, with no clock.")
            )
        else:
            raise Refused(
                _("This protocol cannot carry that. It has moves, resigning and quitting.")
            )

    def _start(self, number: int) -> None:
        state = self._referee.state
        side = state.side_of(self._person)
        if state.phase is Phase.PLAYING and side is not None and len(state.placed) > side:
            raise Refused(_("A game is being played. Finish it or resign first."))
        self._starts.append(number)

    def _move(self, number: int, move: actions.Move) -> None:
        word = move.text.strip().lower()
        offered = {choice.move: choice for choice in (QUIT, *self._prompt().choices)}
        if word in offered:
            self._choose(offered[word])
            self._referee.acknowledge(number)
            return
        if word in (TAKEBACK, ACCEPT, DECLINE):
            raise IllegalMove(_("This protocol has no take-backs."))
        match, before = self._match, self._referee.state
        if match is None or match.end.quitting or before.phase is not Phase.PLAYING:
            text = _("No game is being played. {banner}")
            raise IllegalMove(text.format(banner=self._prompt().banner))
        if word == RESIGN and match.end.why_not_resign:
            raise IllegalMove(match.end.why_not_resign)
        self._referee.hear(self._person, Request(number, move), time.monotonic())
        after = self._referee.state
        if after.last is not None and len(after.placed) > len(before.placed):
            match.end.place(after.last, time.monotonic())
        elif after != before:
            match.end.resign(time.monotonic())
        match.flush()

    def _choose(self, choice: Choice) -> None:
        if choice in (QUIT, END):
            self._leave()
        elif self._match is not None:
            self._match.end.choose(QUIT if choice == NEXT_CALLER else choice, time.monotonic())
            self._match.flush()
        self._pacer.hurry()
        self._pacer.advance()

    # Keeping the member up to date

    def _refresh(self) -> None:
        if self._referee.gathering:
            return
        if self._match is not None and self._match.end.outcome is not None:
            self._match = None
            self._pacer.end_match()
        self._pacer.advance()
        self._answer_starts()
        self._post()
        if (status := self._prompt()) != self._status:
            self._status = status
            self._inbox.put(status)

    def _answer_starts(self) -> None:
        if not self._starts:
            return
        if self._leaving is not None or isinstance(self._between, MatchOver):
            self._refuse_starts()
            return
        if self._match is not None and not self._match.end.playing:
            for natural in set(self._prompt().choices[:1]) - {QUIT, NEXT_CALLER}:
                self._choose(natural)
        self._pacer.hurry()
        self._pacer.advance()
        while self._starts and self._referee.state.phase is Phase.PLAYING:
            self._referee.acknowledge(self._starts.pop(0))

    def _refuse_starts(self) -> None:
        reason = _("No game was started. {banner}").format(banner=self._prompt().banner)
        while self._starts:
            self._inbox.put(Refusal(self._starts.pop(0), reason))

    def _prompt(self) -> Status:
        if self._leaving is not None or (self._match is not None and self._match.end.quitting):
            return Status(None, _("Ending the match…"))
        if self._match is None:
            return self._between
        if self._pacer.behind:
            return Status(None, _("The next game is about to begin…"))
        prompt = self._match.end.prompt
        if self._others_wait and not self._match.end.our_turn:
            banner = prompt.banner or _("Another caller is waiting.")
            return replace(prompt, banner=banner, choices=(*prompt.choices, NEXT_CALLER))
        return prompt

    def _post(self) -> None:
        for to, message in self._referee.take_mail():
            if self._person in to:
                self._inbox.put(message)

    # Ending

    async def _conclude(self, work: Callable[[], Awaitable[Outcome]]) -> None:
        try:
            reason, failed = await work()
        except Error as error:
            reason, failed = str(error), True
        self.notice(reason)
        self._between = MatchOver(None, reason, (QUIT,), failed=failed)
        self._refresh()

    def _leave(self) -> asyncio.Task[None]:
        if self._leaving is None:
            match = self._match
            self._leaving = asyncio.get_running_loop().create_task(self._part(match))
            if self._work is not None:
                self._work.cancel()
            if match is not None:
                match.end.choose(QUIT, time.monotonic())
                match.flush()
        return self._leaving

    async def _part(self, match: ClassicConnection[MatchEndpoint[Any]] | None) -> None:
        if match is not None:
            await match.closed()
        await self.tasks.aclose()
        self._pacer.close()
        self._inbox.end(Finished(_("You ended the match.")))
