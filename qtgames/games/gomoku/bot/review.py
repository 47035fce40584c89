"""Judging a Gomoku move by what the positions before and after it are worth.

Each position is searched once. Moves are judged from the last to the first, so a win that was
proved late in the game is carried back as far as the loser had no way out.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.games.appraisal import Appraisal, Verdict
from qtgames.games.duel.appraising import WINS_MISSED, standing
from qtgames.games.gomoku.bot.analysis import Analysis, analyse
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.rules.state import BLACK, WHITE, GomokuState
from qtgames.games.squares import Square
from qtgames.games.values import Phase

LIMIT = SearchLimit(seconds=5, nodes=4_500)
"""For one position. It is the nodes that end a search, so a game always gets the same review."""
_AS_GOOD, _GOOD, _MISTAKE = 0.03, 0.3, 0.7
"""The most that each gives away, of the 2 that lie between a won game and a lost one."""
_STILL_WINNING = 0.8
_PLAIN_STONES = 3
"""A win as short as this is a five, or an open four."""
_SHORT_STONES = 7
_WAYS_OUT = 3
_NUMBERS = (_("two"), _("three"), _("four"), _("five"), _("six"), _("seven"), _("eight"), _("nine"))


class _Finding(NamedTuple):
    verdict: Verdict
    best: Square
    reason: str = ""
    """With ``{best}`` for that square."""
    line: Sequence[Square] = ()
    punishment: Sequence[Square] = ()
    missed_win: bool = False


class Reviewer:
    """Of one game."""

    def __init__(self, limit: SearchLimit = LIMIT) -> None:
        self._limit = limit
        self._known: dict[tuple[Square, ...], Analysis] = {}

    def appraise(
        self,
        before: GomokuState,
        square: Square,
        adviser: Callable[[GomokuState], Square] | None = None,
    ) -> Appraisal:
        """An ``adviser`` names the best move wherever no win has been proved."""
        if before.swap2_step is not None:
            return Appraisal(None, reason=_("The stones of a Swap2 opening are not judged."))
        if before.foul_at(square):
            best = self._analysis(before).best
            reason = _("That point is forbidden to black.")
            return Appraisal("blunder", best and str(best), reason, standing(before, -1))
        made, now = self._move(before, square), self._analysis(before)
        if made.outcome > 0 and now.outcome <= 0:
            now = self._known[before.placed] = made
        elif adviser is not None and now.outcome <= 0:
            now = now._replace(best=adviser(before))
        found = self._finding(before, square, made, now)
        return Appraisal(
            found.verdict,
            str(found.best),
            found.reason.format(best=found.best),
            standing(before, made.outcome or made.value),
            tuple(map(str, found.line)),
            tuple(map(str, found.punishment)),
            {WINS_MISSED: int(found.missed_win)},
        )

    def _finding(
        self, before: GomokuState, square: Square, made: Analysis, now: Analysis
    ) -> _Finding:
        best = now.best or square
        if now.outcome > 0 and best != square:
            return _beside_a_win(square, made, best, now.line)
        if made.outcome < 0:
            return self._of_a_losing_move(before, square, made, now)
        if best == square or now.value - made.value <= _AS_GOOD:
            return _Finding("best", square)
        loss = now.value - made.value
        if loss > _GOOD or now.best != self._analysis(before).best:
            loss = self._move(before, best).value - made.value  # Both are now seen as far ahead.
        if loss <= _AS_GOOD:
            return _Finding("best", square)
        if loss <= _GOOD:
            return _Finding("good", best, _("{best} was a little stronger."))
        if made.value > 0:
            reason = _("Gives up much of the lead. {best} was stronger.")
        else:
            reason = _("Lets the other side take over. {best} was stronger.")
        return _Finding("mistake" if loss <= _MISTAKE else "blunder", best, reason)

    def _of_a_losing_move(
        self, before: GomokuState, square: Square, made: Analysis, now: Analysis
    ) -> _Finding:
        punishment, longest = made.line[1:], made
        for other in self._other_moves(before, square, now, punishment):
            tried = self._move(before, other)
            if tried.outcome >= 0:
                return _Finding("blunder", other, _what_it_allows(punishment), (), punishment)
            longest = max(longest, tried, key=lambda analysis: len(analysis.line))
        if now.outcome < 0 and len(now.line) > len(longest.line):
            longest = now
        self._known[before.placed] = longest
        if (best := longest.best or square) == square:
            return _Finding("best", square, _("The game was already lost."))
        if len(punishment) <= _PLAIN_STONES:
            return _Finding("blunder", best, _what_it_allows(punishment), (), punishment)
        return _Finding("good", best, _("The game was already lost, but {best} held out longer."))

    def _other_moves(
        self, before: GomokuState, square: Square, now: Analysis, punishment: Sequence[Square]
    ) -> Iterator[Square]:
        """The likeliest ways out: the point that the winner needs, and what the search prefers."""
        tried = [square]
        plain = punishment[:1] if len(punishment) <= _PLAIN_STONES else ()
        for other in (*filter(None, [now.best] if now.outcome >= 0 else ()), *plain):
            if other not in tried and not before.foul_at(other):
                tried.append(other)
                yield other
        while now.outcome >= 0 and len(tried) <= _WAYS_OUT:
            now = self._search(before, avoid=tried)
            if now.best is None or now.outcome < 0:
                return
            tried.append(now.best)
            yield now.best

    def _move(self, before: GomokuState, square: Square) -> Analysis:
        """What this one move is worth to its maker."""
        after = before.after(square)
        if after.phase is not Phase.PLAYING:
            outcome = 0 if after.winner is None else 1 if after.winner == before.to_move else -1
            return Analysis(square, outcome, outcome, (square,))
        reply = self._analysis(after)
        return Analysis(square, -reply.value, -reply.outcome, (square, *reply.line))

    def _analysis(self, state: GomokuState) -> Analysis:
        if state.placed not in self._known:
            self._known[state.placed] = self._search(state)
        return self._known[state.placed]

    def _search(self, state: GomokuState, avoid: Sequence[Square] = ()) -> Analysis:
        return analyse(
            state.size,
            state.squares_of(BLACK),
            state.squares_of(WHITE),
            black_to_move=state.to_move == BLACK,
            exact_five=state.exact_five,
            renju=state.renju,
            limit=self._limit,
            rng=Random(0),
            avoid=avoid,
        )


def _beside_a_win(square: Square, made: Analysis, best: Square, win: Sequence[Square]) -> _Finding:
    """Of a move that was made where ``best`` wins by force."""
    if made.outcome > 0 and len(made.line) <= len(win):
        return _Finding("best", square)
    if len(win) == 1:
        return _Finding("blunder", best, _("Missed five in a row, at {best}."), missed_win=True)
    if made.outcome > 0 or (made.value >= _STILL_WINNING and len(win) > _SHORT_STONES):
        return _Finding("good", best, _("Still well ahead, but {best} was quicker."), win[1:])
    reason = _("Missed a forced win in {count}, starting at {{best}}.").format(count=_moves(win))
    if made.outcome < 0 and len(punishment := made.line[1:]) == 1:
        return _Finding("blunder", best, _what_it_allows(punishment), (), punishment, True)
    serious = len(win) <= _SHORT_STONES or made.value < 0
    return _Finding("blunder" if serious else "mistake", best, reason, win[1:], missed_win=True)


def _what_it_allows(punishment: Sequence[Square]) -> str:
    if len(punishment) <= 1:
        return _("Left a four unblocked. {best} was needed.")
    if len(punishment) <= _PLAIN_STONES:
        return _("Left a threat unanswered, and it now wins in two. {best} would have met it.")
    text = _("Allows a forced win in {count}. {{best}} was a better defence.")
    return text.format(count=_moves(punishment))


def _moves(line: Sequence[Square]) -> str:
    """How many of the winner's there are."""
    count = (len(line) + 1) // 2
    return _NUMBERS[count - 2] if 0 <= count - 2 < len(_NUMBERS) else str(count)
