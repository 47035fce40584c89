"""Which plays a bot challenges.

No bot challenges a good word, so none nags a player who knows more than it does. The hard bot
catches every phony. The others can be bluffed, but only by a word that looks like one.
"""

from functools import lru_cache
from random import Random

from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import plain
from qtgames.games.scrabble.words.dawg import END, DawgNode, walk
from qtgames.games.scrabble.words.lexicon import Lexicon
from qtgames.games.values import Level

FOOLED_SHARE: dict[Level, float] = {"easy": 0.7, "medium": 0.35, "hard": 0.0}
"""Of the phonies that look like words."""
SHORTEST_BLUFF = 5
_RUN = 4


def challenges(state: ScrabbleState, seat: int, level: Level, words: Lexicon) -> bool:
    """The answer for one word stays the same all game, however often the bot is asked."""
    play = state.open_play
    if play is None or not state.can_challenge(seat):
        return False
    caught = {word for turn in state.turns if turn.kind == "withdrawn" for word in turn.words}

    def fooled_by(phony: str) -> bool:
        if phony in caught or plain(phony) in state.options.forbidden_words:
            return False
        luck = Random(f"{state.players[seat].key} {state.number} {phony}").random()
        return luck < FOOLED_SHARE[level] and looks_like_a_word(phony, words)

    return not all(word in words or fooled_by(word) for word in play.words)


def looks_like_a_word(tiles: str, words: Lexicon) -> bool:
    """It begins and ends as everyday words do, and any four tiles in a row are from one too."""
    if len(tiles) < SHORTEST_BLUFF or not walk(words.graph(everyday=True), tiles[:_RUN]):
        return False
    ended = tiles + END
    runs = (ended[start : start + _RUN] for start in range(len(ended) - _RUN + 1))
    return all(any(_goes_on(node, run) for node in _nodes(words)) for run in runs)


def _goes_on(node: DawgNode, run: str) -> bool:
    return run[0] in node and run[-1] in walk(node, run[:-1])


@lru_cache(maxsize=1)
def _nodes(words: Lexicon) -> list[DawgNode]:
    nodes = [words.graph(everyday=True)]
    seen = set()
    for node in nodes:
        for letter, child in node.items():
            if letter != END and id(child) not in seen:
                seen.add(id(child))
                nodes.append(child)
    return nodes
