"""The earlier positions of a game, whether recorded or still being played."""

import dataclasses
from bisect import bisect_left
from random import Random
from typing import Any

from msgspec.structs import replace

from qtgames.client.roster import RosterEntry, roster_of
from qtgames.client.view import View, view_of
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import load_game
from qtgames.games.options import default_options
from qtgames.games.record import Record
from qtgames.games.values import Key, Phase
from qtgames.session.state import Member, SessionState, new_session_state


class Playback:
    """Positions are counted from 0, and so are the rows of ``moves``."""

    def __init__(self, game: AnyGame, session: SessionState, key: Key = "") -> None:
        """It opens no rack. Once the game is over, each position shows the mover's."""
        self._game, self._session = game, session
        self._key = "" if session.state.phase is Phase.OVER else key
        self.states = game.replay(session.state)
        self.moves = game.moves(session.state)

    def __len__(self) -> int:
        return len(self.states)

    def view(self, position: int) -> View:
        return view_of(self._game, self._session_at(position), self._key, None)

    def last_row(self, position: int) -> int:
        """That of the last move which this position shows; -1 if it shows none."""
        made = self.moves_made(position)
        return sum(line.number <= made for line in self.moves) - 1

    def row_of(self, position: int, move: str) -> int:
        """That of the move which led to this position. Others may lie beside it."""
        rows = range(self.last_row(position - 1) + 1, self.last_row(position) + 1)
        return next((row for row in rows if self.moves[row].text.startswith(move)), rows.start)

    def position_after(self, row: int) -> int:
        return bisect_left(range(len(self)), self.moves[row].number, key=self.moves_made)

    def position_at(self, made: int) -> int | None:
        """The one with just that many moves made, if the game can still tell it."""
        position = bisect_left(range(len(self)), made, key=self.moves_made)
        return position if position < len(self) and self.moves_made(position) == made else None

    def _session_at(self, position: int) -> SessionState:
        return replace(self._session, state=self.states[position], seq=position)

    def moves_made(self, position: int) -> int:
        lines = self._game.moves(self.states[position])
        return lines[-1].number if lines else 0


class RecordPlayback(Playback):
    def __init__(self, game: str, record: Record) -> None:
        rules, state = load_game(game), record.state
        members = tuple(Member(one.key, one.name, seated=True) for one in state.players)
        super().__init__(rules, loose_copy(rules, state, members))
        self.game = game

    def view_of(self, state: Any, key: Key) -> View:
        """Of a position that is not in the record. Nobody is its host."""
        view = view_of(self._game, replace(self._session, state=state), key, None)
        return dataclasses.replace(view, hosting=False)

    def roster(self, view: View) -> list[RosterEntry]:
        """A record has no host, and no tally."""
        return [one._replace(host=False, wins=0) for one in roster_of(view, self._session)]


def loose_copy(game: AnyGame, state: Any, members: tuple[Member, ...]) -> SessionState:
    """A copy around a state that belongs to no session."""
    empty = new_session_state(game, "", default_options(game), 0, Random(0))
    return replace(empty, state=state, members=members, rules=game.rules_of(state))
