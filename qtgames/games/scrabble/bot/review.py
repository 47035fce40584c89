"""Judging a Scrabble turn by what its player could see: the board, their rack and the score.

A play counts for what it scored, whether or not the word list has its words. One that was
challenged off counts as a pass.
"""

from itertools import chain, combinations, islice
from math import tanh

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.appraisal import Appraisal, Verdict
from qtgames.games.scrabble.bot.generator import Play
from qtgames.games.scrabble.bot.ranking import Choices
from qtgames.games.scrabble.rules.board import spellings
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, missing, without
from qtgames.games.scrabble.tile_sets import BLANK, plain, to_notation
from qtgames.games.scrabble.words.dawg import END, walk
from qtgames.games.scrabble.words.lexicon import Lexicon

POINTS_GIVEN_AWAY, BINGOS_MISSED = _("Points given away"), _("Bingos missed")
_AS_GOOD, _GOOD, _MISTAKE = 0.5, 12, 35
"""The most that each gives away, in points, with the worth of the tiles kept."""
_CLEAR_LEAD = 120
_LOOKED_AT = 200
"""Of the best plays, for a bingo that a family would know."""


class Reviewer:
    """It is shown the last line first, so it hears of a challenge before the play itself."""

    def __init__(self) -> None:
        self._withdrawn: Turn | None = None

    def appraise(
        self, before: ScrabbleState, after: ScrabbleState, words: Lexicon | None
    ) -> Appraisal | None:
        """None for a line of the score sheet that is no turn. There may be no ``words``."""
        turn, withdrawn = after.turns[len(before.turns)], False
        if turn.kind == "withdrawn":
            self._withdrawn = turn
        elif turn.kind == "play":
            withdrawn = self._withdrawn is not None and self._withdrawn.laid == turn.laid
            self._withdrawn = None
        if turn.kind not in TAKEN:
            return None
        appraisal = _appraised(before, after, words, withdrawn)
        return replace(appraisal, move=_as_move(turn), caption=_caption(turn))


def _appraised(
    before: ScrabbleState, after: ScrabbleState, words: Lexicon | None, withdrawn: bool
) -> Appraisal:
    turn = after.turns[len(before.turns)]
    rack, standing = as_tiles(in_clear(turn.rack) or ""), _standing(after)
    if turn.kind == "lost":
        reason = _("This turn was lost to a challenge.")
    elif len(rack) != before.counts[turn.seat] or missing(rack, _given_up(turn)):
        reason = _("The record does not show the whole rack.")
    elif words is None:
        reason = _("There is no word list here to judge this game by.")
    else:
        appraisal = _judged(before, Turn(turn.seat, "pass") if withdrawn else turn, rack, words)
        if withdrawn:
            reason = _("It was challenged off. {rest}").format(rest=appraisal.reason)
            appraisal = replace(appraisal, reason=reason.strip())
        return replace(appraisal, standing=standing)
    return Appraisal(None, None, reason, standing)


def _judged(before: ScrabbleState, turn: Turn, rack: str, words: Lexicon) -> Appraisal:
    choices = Choices(before, turn.seat, rack, words)
    ranked = choices.hard()
    best, made = next(ranked), max(_readings(turn, rack), key=choices.equity)
    loss = choices.equity(best) - choices.equity(made)
    if loss <= _AS_GOOD:
        return Appraisal(
            "best", turn.move or choices.move(made), costs={POINTS_GIVEN_AWAY: 0, BINGOS_MISSED: 0}
        )
    verdict: Verdict = "good" if loss <= _GOOD else "mistake" if loss <= _MISTAKE else "blunder"
    reason = _why(before, best, made, rack, loss)
    bingos = []
    if len(made.letters) < RACK_SIZE and before.options.bingo_bonus and verdict != "good":
        better = chain([best], islice(ranked, _LOOKED_AT))
        bingos = [play for play in better if len(play.letters) == RACK_SIZE]
    plain_ones = (
        play
        for play in bingos
        if play.points - made.points > _GOOD and _is_plain(before, play, words)
    )
    if (easy := next(plain_ones, None)) is not None:
        verdict = "blunder"
        if _word(before, easy) != _word(before, best):
            text = _("{before} {word} also used all seven tiles.")
            reason = text.format(before=reason, word=_word(before, easy))
    costs = {POINTS_GIVEN_AWAY: round(loss), BINGOS_MISSED: int(bool(bingos))}
    return Appraisal(verdict, choices.move(best), reason, costs=costs)


def _given_up(turn: Turn) -> str:
    return as_tiles(turn.draft.values()) or turn.tiles


def _readings(turn: Turn, rack: str) -> list[Play]:
    """What the turn may have been. A sheet may say only how many tiles were swapped."""
    leave = without(rack, _given_up(turn))
    if turn.laid:
        squares, letters = zip(*sorted(turn.laid), strict=True)
        return [Play(turn.points, leave, "".join(letters), squares)]
    if turn.tiles or not turn.swapped:
        return [Play(0, leave)]
    kept = combinations(rack, max(0, len(rack) - turn.swapped))
    return [Play(0, "".join(tiles)) for tiles in dict.fromkeys(kept)]


def _why(before: ScrabbleState, best: Play, made: Play, rack: str, loss: float) -> str:
    more = best.points - made.points
    if not best.squares:
        text = _("Swapping {given} was better, for the tiles that it keeps.")
    elif not before.bag_count and not best.leave:
        text = _("{word} went out, and would have finished {loss} better.")
    elif more > 0 and more >= loss / 2:
        text = _("{word} scored {more} more.")
    elif not before.bag_count:
        text = _("{word} would have finished {loss} better.")
    elif best.leave and made.leave:
        text = _("{word} scored {points}, and kept {leave}, which is better than {own}.")
    else:
        text = _("{word} scored {points}, and left better tiles for the next turn.")
    sentence = text.format(
        word=_named(before, best, made) if best.squares else "",
        given=_tiles(without(rack, best.leave)),
        leave=_tiles(best.leave),
        own=_tiles(made.leave),
        points=best.points,
        more=more,
        loss=round(loss),
    )
    return _("{before} The rack was {rack}.").format(before=sentence, rack=_tiles(rack))


def _tiles(tiles: str) -> str:
    """With the blanks last, where a line will not break after one."""
    return to_notation(tiles.lstrip(BLANK) + BLANK * tiles.count(BLANK))


def _named(state: ScrabbleState, best: Play, made: Play) -> str:
    """With its square, if the word alone would not tell it from the play that was made."""
    same = made.squares and _word(state, made) == _word(state, best)
    return write_play(state.board, best.draft) if same else _word(state, best)


def _word(state: ScrabbleState, play: Play) -> str:
    return plain(spellings(state.board, play.draft)[0].upper())


def _is_plain(state: ScrabbleState, play: Play, words: Lexicon) -> bool:
    """Its main word is one that a family knows."""
    return END in walk(words.graph(everyday=True), spellings(state.board, play.draft)[0].upper())


def _as_move(turn: Turn) -> str:
    return turn.move or (
        f"swap {to_notation(turn.tiles)}".strip() if turn.kind == "swap" else "pass"
    )


def _caption(turn: Turn) -> str:
    if turn.kind != "swap":
        return "" if turn.move else _("pass")
    if turn.tiles:
        return str(_("swap {tiles}").format(tiles=to_notation(turn.tiles)))
    return str(_("swapped {count}").format(count=turn.swapped))


def _standing(state: ScrabbleState) -> dict[str, float]:
    """By the lead over the best of the others."""
    scores = state.scores
    rivals = (max(scores[:seat] + scores[seat + 1 :], default=0) for seat in range(len(scores)))
    scale = _CLEAR_LEAD if len(scores) > 1 else 4 * _CLEAR_LEAD
    leads = zip(state.players, scores, rivals, strict=True)
    return {player.name: tanh((score - rival) / scale) for player, score, rival in leads}
