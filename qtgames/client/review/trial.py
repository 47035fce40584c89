"""Other moves, tried from a position of a game. They are judged by the rules, and kept nowhere."""

from collections.abc import Iterable
from functools import reduce
from random import Random
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.client.replay import RecordPlayback
from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.games.clocks import TimedOptions, clocks_of
from qtgames.games.values import Key, Phase, Player, RefereeContext, Sealed
from qtgames.session.vault import unseal
from qtgames.storage.attachments import stored


class _NoSecrets:
    """A ``Vault`` for one person who plays every side."""

    def reader(self, player: Player) -> Key:
        return ""

    def seal(self, player: Player, text: str) -> Sealed:
        return Sealed.in_clear(text)

    def open(self, sealed: Sealed) -> str | None:
        return unseal(sealed, None)


class Trial:
    def __init__(self, playback: RecordPlayback, position: int) -> None:
        """From a finished position, it starts at the last one in which a move could be made."""
        self._playback, self._rules, self._rng = playback, load_game(playback.game), Random()
        while position and playback.states[position].phase is not Phase.PLAYING:
            position -= 1
        self.position = position
        start = self._rules.playable_from(playback.states[-1], position, self._rng)
        if start.phase is not Phase.PLAYING:
            raise IllegalMove(_("No move can be made in this game."))
        self._states = [_untimed(start)]
        self._undone: list[Any] = []

    @property
    def state(self) -> Any:
        return self._states[-1]

    @property
    def made(self) -> int:
        return len(self._states) - 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def view(self) -> View:
        """As whoever is to move sees it."""
        return self._playback.view_of(self.state, self._mover.key)

    @property
    def _mover(self) -> Player:
        turn, players = self._rules.summary(self.state).turn, self.state.players
        mover: Player = next((player for player in players if player.name == turn), players[0])
        return mover

    def play(self, move: str) -> None:
        """Raises ``IllegalMove``."""
        mover = self._mover
        table = RefereeContext(
            self.state.players, mover.key, False, _NoSecrets(), self._rng, stored
        )
        events = self._rules.judge(self.state, table, mover, move)
        self._states.append(reduce(self._rules.apply, events, self.state))
        self._undone.clear()

    def lay_out(self, moves: Iterable[str]) -> None:
        """Make the first of these moves, and have the rest ready for ``redo``."""
        first = self.made + 1
        for move in moves:
            self.play(move)
        while self.made > first:
            self.undo()

    def undo(self) -> None:
        if self.made:
            self._undone.append(self._states.pop())

    def redo(self) -> None:
        if self._undone:
            self._states.append(self._undone.pop())


def _untimed(state: Any) -> Any:
    if isinstance(state.options, TimedOptions):
        state = replace(state, options=replace(state.options, clock_seconds=0, increment_seconds=0))
    return replace(state, clocks=UNSET) if clocks_of(state) else state
