"""How each level of bot orders its moves."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from qtgames.games.scrabble.bot.endgame import Endgame
from qtgames.games.scrabble.bot.generator import Play, all_plays
from qtgames.games.scrabble.bot.leaves import leave_value, swap_leaves
from qtgames.games.scrabble.rules.board import spellings
from qtgames.games.scrabble.rules.judging import most_swappable
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, without, worth
from qtgames.games.scrabble.words.dictionary import Vocabulary, offensive_words
from qtgames.games.values import Level

EASY_POINTS = (8, 24)
"""The easy bot aims at a score in this range, as a casual player might make."""


class RankedMove(NamedTuple):
    move: str
    points: int | None = None


def ranked(
    state: ScrabbleState, seat: int, rack: str, level: Level, rng: Random
) -> Iterator[RankedMove]:
    """Moves, the preferred one first. There is always at least one."""
    rack = as_tiles(rack)
    vocabulary: Vocabulary = "everyday" if level == "easy" else "all"
    plays = all_plays(state.board, rack, state.options.values, vocabulary)
    avoided = offensive_words("en").union(state.declined if state.judge == "host" else ())

    def sayable(play: Play) -> bool:
        return not play.squares or avoided.isdisjoint(
            map(str.upper, spellings(state.board, play.draft))
        )

    if level == "easy":
        aim = rng.uniform(*EASY_POINTS)
        plays.sort(key=lambda play: abs(play.points - aim) - len(play.letters))
    elif level == "medium":
        plays.sort(key=lambda play: -play.points)
    elif state.bag_count:
        plays = _by_equity(state, rack, plays)
    else:
        plays = _at_the_end(state, seat, rack, plays, sayable)

    offered = set()
    for play in filter(sayable, plays):
        choice = _choice(state, rack, play)
        # Plays that differ only in which tile is the blank are one idea.
        if choice.move.upper() not in offered:
            offered.add(choice.move.upper())
            yield choice
    if not offered:
        fresh = rack[-most_swappable(state) :] if most_swappable(state) else ""
        yield _choice(state, rack, Play(0, without(rack, fresh), "", ()))


def _choice(state: ScrabbleState, rack: str, play: Play) -> RankedMove:
    """A play on no squares is a swap, or if it keeps the whole rack a pass."""
    if play.squares:
        return RankedMove(write_play(state.board, play.draft), play.points)
    return RankedMove("pass" if play.leave == rack else f"swap {without(rack, play.leave)}")


def _by_equity(state: ScrabbleState, rack: str, plays: list[Play]) -> list[Play]:
    """By the score plus the worth of the leave, which has less time to pay as the bag runs out."""
    weight = min(1.0, 0.5 + state.bag_count / (4 * RACK_SIZE))
    fewest_kept = len(rack) - most_swappable(state)
    swaps = [Play(0, leave, "", ()) for leave in swap_leaves(rack) if len(leave) >= fewest_kept]
    return sorted(plays + swaps, key=lambda play: -play.points - weight * leave_value(play.leave))


def _at_the_end(
    state: ScrabbleState, seat: int, rack: str, plays: list[Play], sayable: Callable[[Play], bool]
) -> list[Play]:
    values, unseen = state.options.values, state.unseen(rack)
    others = [other for other in state.active if other != seat]
    if len(others) == 1 and len(unseen) <= RACK_SIZE:
        lead = state.scores[seat] - state.scores[others[0]]
        return Endgame(values).ranked(state.board, rack, unseen, plays, lead, sayable)
    # With more players the racks are not known: go out if possible, and shed dear tiles if not.
    going_out = 2 * worth(unseen, values)
    return sorted(
        plays, key=lambda p: -p.points - (-worth(p.leave, values) if p.leave else going_out)
    )
