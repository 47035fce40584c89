"""An event in the making. If anything raises, the draft is dropped and nothing has happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec import UNSET

from qtgames.games.attachments import Attachments, no_attachments
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, RefereeContext
from qtgames.session.changes import Change, Played, Rearranged, apply_change
from qtgames.session.game_clock import charged, set_up
from qtgames.session.state import GameState, SessionState, free_seats, paused
from qtgames.session.vault import SeatVault


@dataclass(slots=True)
class EventDraft:
    game: AnyGame
    copy: SessionState
    """With the changes so far applied."""
    reign: int
    max_members: int
    seat_keys: Mapping[Key, bytes]
    rng: Random
    changes: list[Change] = field(default_factory=list)
    audience: tuple[Key, ...] | None = None
    """Who may see the changes, if not everyone. Only for those that leave the copy as it is."""
    export: SessionState | None = None
    running_ms: int = 0
    """The time that the next change to the game will charge to whoever is on the clock."""
    attachments: Attachments = no_attachments
    _charged: tuple[GameState, int, Any] | None = None

    @property
    def state(self) -> Any:
        """What the rules are to work from: the copy's state, with the clocks up to date."""
        state, running_ms, last = self.copy.state, self.running_ms, self._charged
        if last is None or last[0] is not state or last[1] != running_ms:
            last = self._charged = state, running_ms, charged(self.game, state, running_ms)
        return last[2]

    def add(self, change: Change) -> None:
        self.copy = apply_change(self.game, self.copy, change)
        self.changes.append(change)

    def play(self, events: Sequence[Any]) -> None:
        if events:
            self.add(Played(tuple(events), self.reign, self.running_ms or UNSET))
            self.running_ms = 0

    def rearrange(self, state: GameState, *, loaded: bool = False) -> None:
        """A new game gets new clocks, unless it was ``loaded`` with its own."""
        if state.number != self.copy.state.number and not loaded:
            state = set_up(state)
        if state != self.state:
            self.add(Rearranged(state, self.reign))
            self.running_ms = 0

    @property
    def free_seats(self) -> int:
        return free_seats(self.game, self.copy, self.max_members)

    @property
    def table(self) -> RefereeContext:
        host = self.copy.host
        host_key = host.key if host else ""
        return RefereeContext(
            seated=tuple(member.player for member in self.copy.members if member.seated),
            host=host_key,
            paused=host is None or paused(self.game, self.copy),
            vault=SeatVault(self.seat_keys, host_key, self.rng),
            rng=self.rng,
            attachments=self.attachments,
        )
