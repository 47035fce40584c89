"""The referee of a classic match. It judges the person's moves; the protocol decides the rest."""

import time
from itertools import count
from random import SystemRandom

from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.games.duel.rules import Placed
from qtgames.games.duel.state import DuelState, MatchWins
from qtgames.games.values import Key, Phase
from qtgames.session.changes import Listed, Removed
from qtgames.session.messages import Hello
from qtgames.session.referee import Referee
from qtgames.session.roster import claim_name
from qtgames.session.state import Member, SessionState
from qtgames.transports.classic.match import THEM, US


class ClassicReferee(Referee):
    def __init__(self, game: AnyGame, copy: SessionState, person: Key) -> None:
        super().__init__(game, copy, max_members=2, rng=SystemRandom())
        self._person = person
        self._remote: Member | None = None
        self._matches = count(1)
        self._earlier_games = 0

    @property
    def state(self) -> DuelState:
        assert isinstance(self.copy.state, DuelState)
        return self.copy.state

    def greet(self, hello: Hello) -> None:
        self.hear(self._person, replace(hello, copy=None), time.monotonic())
        if self.gathering:
            self.open(time.monotonic())

    def acknowledge(self, number: int) -> None:
        """Mark a request as taken, when the protocol has carried it out."""
        self.mark_taken(self._person, number, time.monotonic())

    def show(self, state: DuelState, remote_name: str) -> None:
        """Follow a protocol's end. The remote program takes its seat with the first game."""
        person = self.copy.member(self._person)
        assert person is not None
        with self.amending(time.monotonic()) as draft:
            if self._remote is None:
                key = f"remote-{next(self._matches)}"
                self._remote = Member(key, claim_name(draft, remote_name), seated=True)
                self._earlier_games = self.state.number
                draft.add(Listed(self._remote))
            seats = {US.key: person.player, THEM.key: self._remote.player}
            state = replace(
                state,
                number=self._earlier_games + state.number,
                players=tuple(seats[player.key] for player in state.players),
                tallies=tuple(
                    MatchWins(seats[tally.key].key, tally.wins) for tally in state.tallies
                ),
            )
            if state.last is not None and self._is_next(state):
                draft.play([Placed(state.last)])
            draft.rearrange(state)

    def unseat(self) -> None:
        """The match is over."""
        remote, self._remote = self._remote, None
        if remote is not None:
            with self.amending(time.monotonic()) as draft:
                draft.add(Removed(remote.key))

    def _is_next(self, state: DuelState) -> bool:
        shown = self.state
        same_game = shown.phase is Phase.PLAYING and shown.number == state.number
        return same_game and state.placed[:-1] == shown.placed
