"""The last turns between two players, when the empty bag gives away both racks.

An alpha-beta search for the best final spread. It follows only the most promising plays, fewer at
each level, and its budget is counted in positions so that the answer never depends on the machine.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf

from qtgames.games.scrabble.bot.generator import Play, PlayFinder
from qtgames.games.scrabble.rules.board import BoardRows, place
from qtgames.games.scrabble.rules.tiles import without, worth

FIRST_PLAYS = 24
REPLIES = (4, 2, 1, 1, 1, 1, 1)
"""How many plays to follow at each later turn."""
PLAYS_A_LEAVE = 3
POSITIONS = 150
DECIDED_LEAD = 80
"""Past this margin the result is seldom in doubt, and a short search will do."""


class Endgame:
    def __init__(self, finder: PlayFinder, board: BoardRows, mine: str, theirs: str) -> None:
        self._finder, self._values = finder, finder.values
        self._board, self._mine, self._theirs = board, mine, theirs
        self._positions = 0
        self._gains: dict[Play, float] = {}

    def ranked(
        self,
        plays: list[Play],
        lead: int,
        sayable: Callable[[Play], bool],
        *,
        hurried: bool = False,
    ) -> list[Play]:
        """``plays`` with the best one first, and the rest as they look without searching."""
        plays = self._by_promise(plays, self._mine, self._theirs)
        budget = POSITIONS // 10 if hurried or abs(lead) > DECIDED_LEAD else POSITIONS
        best, most, self._positions = None, -inf, 0
        for play in islice(filter(sayable, _varied(plays)), FIRST_PLAYS):
            if self._positions >= budget:
                break
            if (gain := self._after(self._board, play, self._theirs, 0, most, inf)) > most:
                best, most = play, gain
                self._gains[play] = gain
        return sorted(plays, key=lambda play: play is not best)

    def gain(self, play: Play) -> float:
        """What the mover gains on the other from this first play to the end."""
        if play not in self._gains:
            self._gains[play] = self._after(self._board, play, self._theirs, 0, -inf, inf)
        return self._gains[play]

    def _after(
        self, board: BoardRows, play: Play, theirs: str, depth: int, floor: float, ceiling: float
    ) -> float:
        """Exact only between ``floor`` and ``ceiling``."""
        points = play.points
        if not play.leave:
            return points + 2 * worth(theirs, self._values)
        board = place(board, play.draft)
        return points - self._gain(
            board, theirs, play.leave, depth, points - ceiling, points - floor
        )

    def _gain(
        self, board: BoardRows, mine: str, theirs: str, depth: int, floor: float, ceiling: float
    ) -> float:
        if depth == len(REPLIES):
            return worth(theirs, self._values) - worth(mine, self._values)
        self._positions += 1
        plays = self._by_promise(self._finder.all_plays(board, mine), mine, theirs)
        best = -inf
        for play in islice(_varied(plays or [Play(0, mine)]), REPLIES[depth]):
            best = max(best, self._after(board, play, theirs, depth + 1, max(floor, best), ceiling))
            if best >= ceiling:
                break
        return best

    def _by_promise(self, plays: list[Play], mine: str, theirs: str) -> list[Play]:
        """Going out comes first, then keeping tiles that could go out on the board as it is."""
        prize = 2 * worth(theirs, self._values)
        plays = sorted(plays)
        most = {play.leave: play.points for play in plays}
        outlook: dict[str, float] = {"": prize + 10}
        for leave in filter(None, most):
            finish = most.get(without(mine, leave))
            if finish is None:
                outlook[leave] = -worth(leave, self._values) - 10
            else:
                outlook[leave] = finish / 2 - 5
        return sorted(plays, key=lambda play: -play.points - outlook[play.leave])


def _varied(plays: Iterable[Play]) -> Iterator[Play]:
    seen: Counter[str] = Counter()
    for play in plays:
        seen[play.leave] += 1
        if seen[play.leave] <= (PLAYS_A_LEAVE if play.leave else 1):
            yield play
