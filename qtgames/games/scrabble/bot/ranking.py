"""How each level of bot orders its moves, and what the hard one thinks a move is worth."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from random import Random

from qtgames.games.scrabble.bot.endgame import Endgame
from qtgames.games.scrabble.bot.generator import Play, PlayFinder
from qtgames.games.scrabble.bot.leaves import leave_value, swap_leaves
from qtgames.games.scrabble.rules.board import spellings
from qtgames.games.scrabble.rules.judging import most_swappable
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS, RACK_SIZE, as_tiles, without, worth
from qtgames.games.scrabble.tile_sets import BLANK, to_notation
from qtgames.games.scrabble.words.dictionary import offensive_words
from qtgames.games.scrabble.words.lexicon import Lexicon

EASY_POINTS = (8, 24)
"""The easy bot aims at a score in this range, as a casual player might make."""
MEDIUM_POINTS = (14, 38)
MEDIUM_BEST_SHARE = 0.2
"""On this share of its turns, the medium bot sees the best play that its words allow."""
FULL_LIST_WORDS = 50_000
"""With fewer words than this, the tiles that are kept matter less than the tables say."""


def play_finder(options: ScrabbleOptions, words: Lexicon, *, everyday: bool = False) -> PlayFinder:
    return _finder(words, everyday, tuple(options.values.items()), options.bingo_bonus)


@lru_cache(maxsize=2)
def _finder(
    words: Lexicon, everyday: bool, values: tuple[tuple[str, int], ...], bonus: int
) -> PlayFinder:
    return PlayFinder(words.graph(everyday=everyday), dict(values), bonus)


class Choices:
    """The moves of one seat in one position, going only by what that seat can see.

    Each order has the preferred move first, is never empty, and holds only what a bot may say.
    """

    def __init__(self, state: ScrabbleState, seat: int, rack: str, words: Lexicon) -> None:
        self._state, self._seat, self._words = state, seat, words
        self._options, self._rack = state.options, as_tiles(rack)
        self._declined = set(state.declined if state.judge == "host" else ())
        self._leaves: dict[str, float] = {}

    def easy(self, rng: Random) -> Iterator[Play]:
        aim = rng.uniform(*EASY_POINTS)
        plays = self._everyday_plays()
        return self._offered(sorted(plays, key=lambda p: abs(p.points - aim) - len(p.letters)))

    def medium(self, rng: Random) -> Iterator[Play]:
        """A fair score, with a word of some length and half an eye on what it keeps."""
        aim, sharp = rng.uniform(*MEDIUM_POINTS), rng.random() < MEDIUM_BEST_SHARE

        def appeal(play: Play) -> float:
            points = play.points if sharp else len(play.letters) - abs(play.points - aim)
            return points + self._leave_worth(play.leave) / 2

        return self._offered(sorted(self._everyday_plays(), key=appeal, reverse=True))

    def hard(self, *, hurried: bool = False) -> Iterator[Play]:
        """By ``equity``. In a two-player endgame only the first is sure to be in its place."""
        state = self._state
        if self._endgame:
            plays = self._finder.all_plays(state.board, self._rack)
            lead = 2 * state.scores[self._seat] - sum(state.scores[seat] for seat in state.active)
            return self._offered(self._endgame.ranked(plays, lead, self._sayable, hurried=hurried))
        plays = self._finder.thrifty_plays(state.board, self._rack)
        if self._list_share == 1:
            fewest = len(self._rack) - most_swappable(state)
            plays += [Play(0, kept) for kept in swap_leaves(self._rack) if len(kept) >= fewest]
        return self._offered(sorted(sorted(plays), key=self.equity, reverse=True))

    def equity(self, play: Play) -> float:
        """Of any move, even a phony: its score, plus the worth of the tiles that it keeps.

        In a two-player endgame it is what the mover gains on the other from here to the end.
        """
        if self._endgame:
            return self._endgame.gain(play)
        return play.points + self._leave_worth(play.leave)

    def move(self, play: Play) -> str:
        if play.squares:
            return write_play(self._state.board, play.draft)
        given = without(self._rack, play.leave)
        return f"swap {to_notation(given)}" if given else "pass"

    def _everyday_plays(self) -> list[Play]:
        finder = play_finder(self._options, self._words, everyday=True)
        return finder.thrifty_plays(self._state.board, self._rack)

    def _offered(self, plays: Iterable[Play]) -> Iterator[Play]:
        seen = set()
        for play in filter(self._sayable, plays):
            # Plays that differ only in which tile is the blank are one idea.
            if (idea := (play.squares, play.letters.upper() or play.leave)) not in seen:
                seen.add(idea)
                yield play
        if not seen:
            given = self._rack.lstrip(BLANK)[::-1][: most_swappable(self._state)]
            yield Play(0, without(self._rack, given))

    def _sayable(self, play: Play) -> bool:
        made = spellings(self._state.board, play.draft) if play.squares else ()
        words = set(map(str.upper, made))
        return not (words & self._declined or words & offensive_words(self._options.language))

    def _leave_worth(self, leave: str) -> float:
        if (found := self._leaves.get(leave)) is None:
            found = self._leaves[leave] = self._work_out_leave(leave)
        return found

    def _work_out_leave(self, leave: str) -> float:
        options, bag_count = self._options, self._state.bag_count
        if bag_count:
            # A leave has less time to pay as the bag runs out, and much of its pay is the bonus.
            time_share = min(1.0, 0.5 + bag_count / (4 * RACK_SIZE))
            bonus_share = 0.5 + options.bingo_bonus / (2 * BINGO_BONUS)
            return time_share * bonus_share * self._list_share * self._learned(leave)
        if options.endless:
            return 0
        # Go out if possible, and shed dear tiles if not.
        values = self._values
        return -worth(leave, values) if leave else 2 * worth(self._unseen, values)

    def _learned(self, leave: str) -> float:
        if len(leave) < RACK_SIZE:
            return leave_value(self._options.tiles, leave)
        return max(self._learned(without(leave, tile)) for tile in leave)

    @cached_property
    def _list_share(self) -> float:
        return min(1.0, len(self._words) / FULL_LIST_WORDS) if self._options.word_list else 1.0

    @cached_property
    def _values(self) -> dict[str, int]:
        return dict(self._options.values)

    @cached_property
    def _unseen(self) -> str:
        return self._state.unseen(self._rack)

    @cached_property
    def _finder(self) -> PlayFinder:
        return play_finder(self._options, self._words)

    @cached_property
    def _endgame(self) -> Endgame | None:
        """With more players, the empty bag does not tell who holds what."""
        state = self._state
        if state.bag_count or len(state.active) != 2 or self._options.endless:
            return None
        if not 0 < len(self._unseen) <= RACK_SIZE:
            return None
        return Endgame(self._finder, state.board, self._rack, self._unseen)
