"""A referee on the real clock, for the transports where it stays in one process."""

import time
from collections.abc import Callable
from random import SystemRandom

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session.download import AttachmentStore
from qtgames.session.event_draft import EventDraft
from qtgames.session.messages import Upward
from qtgames.session.referee import Guard, Mail, Referee
from qtgames.session.state import SessionState, free_seats
from qtgames.transports.listing import Listing


def listing_of(game: AnyGame, copy: SessionState, *, secure: bool, max_members: int) -> Listing:
    return Listing(
        name=copy.name,
        game=copy.game,
        secure=secure,
        members=sum(member.present for member in copy.members),
        free_seats=free_seats(game, copy, max_members),
        instance=copy.instance,
        protocol=copy.protocol,
        rules=copy.rules,
        players=() if secure else tuple(m.name for m in copy.seated[: limits.LISTED_PLAYERS]),
    )


class RefereeRunner:
    def __init__(
        self,
        game: AnyGame,
        copy: SessionState,
        *,
        max_members: int,
        store: AttachmentStore,
        post: Callable[[list[Mail]], None],
        guard: Guard | None = None,
    ) -> None:
        """``post`` gets each batch of mail, even an empty one, and must not call back in."""
        self._referee = Referee(
            game, copy, max_members=max_members, rng=SystemRandom(), store=store, guard=guard
        )
        self._max_members = max_members
        self._post = post
        self._alarm = Alarm(self._wake)

    @property
    def copy(self) -> SessionState:
        return self._referee.copy

    def listing(self, *, secure: bool) -> Listing:
        game = self._referee.game
        return listing_of(game, self.copy, secure=secure, max_members=self._max_members)

    def hear(self, key: Key, message: Upward) -> None:
        self._referee.hear(key, message, time.monotonic())
        # Opening only now keeps a resumed game as it was saved until someone is there.
        if self._referee.gathering and self._referee.knows(key):
            self._referee.open(time.monotonic())
        self._flush()

    def drop(self, key: Key) -> None:
        self._referee.drop(key, time.monotonic())
        self._flush()

    def amend(self, change: Callable[[EventDraft], None]) -> None:
        """Announce what ``change`` adds to a draft. If it raises, nothing has happened."""
        try:
            if self._referee.gathering:
                self._referee.open(time.monotonic())
            with self._referee.amending(time.monotonic()) as draft:
                change(draft)
        finally:
            self._flush()

    def close(self) -> None:
        self._alarm.set(None)

    def _wake(self) -> None:
        self._referee.wake(time.monotonic())
        self._flush()

    def _flush(self) -> None:
        self._alarm.set(self._referee.next_wake_s)
        self._post(self._referee.take_mail())
