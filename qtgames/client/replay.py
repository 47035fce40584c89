"""The positions of a recorded game, each as a watcher would have seen it."""

from bisect import bisect_left
from random import Random

from msgspec.structs import replace

from qtgames.client.roster import RosterEntry, roster_of
from qtgames.client.view import View, view_of
from qtgames.games.catalogue import load_game
from qtgames.games.record import Record
from qtgames.session.state import Member, SessionState, new_session_state


class RecordPlayback:
    """Positions are counted from 0, and so are the rows of ``moves``."""

    def __init__(self, game: str, record: Record) -> None:
        self._game = load_game(game)
        self._states = self._game.replay(record.state)
        self.moves = self._game.moves(record.state)
        self._session = replace(
            new_session_state(self._game, "", record.state.options, 0, Random(0)),
            members=tuple(Member(p.key, p.name, seated=True) for p in record.state.players),
        )

    def __len__(self) -> int:
        return len(self._states)

    def view(self, position: int) -> View:
        return view_of(self._game, self._session_at(position), "", None)

    def roster(self, view: View) -> list[RosterEntry]:
        """A record has no host."""
        return [one._replace(host=False) for one in roster_of(view, self._session)]

    def last_row(self, position: int) -> int:
        """That of the last move which this position shows; -1 if it shows none."""
        made = self._moves_made(position)
        return sum(line.number <= made for line in self.moves) - 1

    def position_after(self, row: int) -> int:
        return bisect_left(range(len(self)), self.moves[row].number, key=self._moves_made)

    def _session_at(self, position: int) -> SessionState:
        return replace(self._session, state=self._states[position], seq=position)

    def _moves_made(self, position: int) -> int:
        lines = self._game.moves(self._states[position])
        return lines[-1].number if lines else 0
