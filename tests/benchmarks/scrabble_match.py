"""Scrabble bots against each other, under the real rules.

    python -m tests.benchmarks.scrabble_match hard highest --games 1000 --language en

``highest`` always makes the highest-scoring play. Each deal is played twice, with the seats
changed over. A tie counts as half a win. Learning uses other seeds.
"""

import argparse
import time
from random import Random
from statistics import mean, median

from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.scrabble.bot.ranking import play_finder
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.tile_sets import LANGUAGES, from_notation
from qtgames.games.values import LEVELS
from tests.games.table import Play


class Highest(ScrabbleBot):
    def choose(self, state, me, rack):
        finder = play_finder(state.options, state.options.words(self.attachments))
        plays = finder.all_plays(state.board, from_notation(rack))
        best = min(plays, key=lambda p: (-p.points, p.letters, p.squares), default=None)
        return write_play(state.board, best.draft) if best else "pass"


def play_game(levels, language, seed, first, thinking_s):
    """The two scores, in the order of ``levels``."""
    play = Play(GAME, "One", "Two", seed=seed, language=language)
    play.begin()
    bots = [
        (Highest if level == "highest" else ScrabbleBot)(level, Random(f"{seed} {side}"))
        for side, level in enumerate(levels)
    ]
    while (seat := play.state.turn) is not None:
        player, side = play.state.players[seat], seat ^ first
        started_s = time.process_time()
        move = bots[side].choose(play.state, player.key, play.vault.open(play.state.racks[seat]))
        thinking_s[side].append(time.process_time() - started_s)
        play.move(player.name, move)
    return play.state.scores[first], play.state.scores[1 - first]


def main():
    parser = argparse.ArgumentParser(description="Play Scrabble bots against each other.")
    parser.add_argument("levels", nargs=2, choices=[*LEVELS, "highest"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--seed", default="match")
    arguments = parser.parse_args()
    scores, thinking_s = [], ([], [])
    for game in range(arguments.games):
        seed = f"{arguments.seed} {game // 2}"
        scores.append(play_game(arguments.levels, arguments.language, seed, game % 2, thinking_s))
        if len(scores) % 100 == 0 or len(scores) == arguments.games:
            won = mean((ours > theirs) + (ours == theirs) / 2 for ours, theirs in scores)
            error = (won * (1 - won) / len(scores)) ** 0.5
            print(f"{len(scores)} games: {won:.1%} won, standard error {error:.1%}", flush=True)
    for side, level in enumerate(arguments.levels):
        print(
            f"{level}: {mean(pair[side] for pair in scores):.0f} points a game; a move takes"
            f" {median(thinking_s[side]) * 1000:.1f} ms, at most {max(thinking_s[side]):.2f} s"
        )
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
