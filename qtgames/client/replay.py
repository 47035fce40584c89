"""The earlier positions of a game, whether recorded or still being played."""

from bisect import bisect_left
from random import Random

from msgspec.structs import replace

from qtgames.client.roster import RosterEntry, roster_of
from qtgames.client.view import View, view_of
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import load_game
from qtgames.games.record import Record
from qtgames.games.values import Key, Phase
from qtgames.session.state import Member, SessionState, new_session_state


class Playback:
    """Positions are counted from 0, and so are the rows of ``moves``."""

    def __init__(self, game: AnyGame, session: SessionState, key: Key = "") -> None:
        """It opens no rack. Once the game is over, each position shows the mover's."""
        self._game, self._session = game, session
        self._key = "" if session.state.phase is Phase.OVER else key
        self._states = game.replay(session.state)
        self.moves = game.moves(session.state)

    def __len__(self) -> int:
        return len(self._states)

    def view(self, position: int) -> View:
        return view_of(self._game, self._session_at(position), self._key, None)

    def last_row(self, position: int) -> int:
        """That of the last move which this position shows; -1 if it shows none."""
        made = self.moves_made(position)
        return sum(line.number <= made for line in self.moves) - 1

    def position_after(self, row: int) -> int:
        return bisect_left(range(len(self)), self.moves[row].number, key=self.moves_made)

    def position_at(self, made: int) -> int | None:
        """The one with just that many moves made, if the game can still tell it."""
        position = bisect_left(range(len(self)), made, key=self.moves_made)
        return position if position < len(self) and self.moves_made(position) == made else None

    def _session_at(self, position: int) -> SessionState:
        return replace(self._session, state=self._states[position], seq=position)

    def moves_made(self, position: int) -> int:
        lines = self._game.moves(self._states[position])
        return lines[-1].number if lines else 0


class RecordPlayback(Playback):
    def __init__(self, game: str, record: Record) -> None:
        rules, state = load_game(game), record.state
        session = new_session_state(rules, "", state.options, 0, Random(0))
        members = tuple(Member(one.key, one.name, seated=True) for one in state.players)
        super().__init__(rules, replace(session, state=state, members=members))

    def roster(self, view: View) -> list[RosterEntry]:
        """A record has no host, and no tally."""
        return [one._replace(host=False, wins=0) for one in roster_of(view, self._session)]
