"""How long the Scrabble dictionary takes to load, and the generator to find and score all plays.

    python -m tests.benchmarks.scrabble_speed

Each position of 40 games between hard bots is timed once, in processor time, before the bot sees
it. The baseline is the referee's way of scoring, applied to the same plays once they are known.
"""

import time
from random import Random
from statistics import median

from qtgames.games.scrabble.bot.generator import all_plays
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.scrabble.rules.board import evaluate
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.dictionary import dictionary, word_graph
from tests.benchmarks.harness import p95, report
from tests.games.table import Play

GAMES = 40
BASELINE_GAMES = 5


def timed(function, *arguments):
    started_s = time.process_time()
    result = function(*arguments)
    return (time.process_time() - started_s) * 1000, result


def rescore(board, plays):
    return [evaluate(board, play.draft, ENGLISH.values).points for play in plays]


def main():
    print(f"Dictionary for judging: {timed(dictionary)[0]:.0f} ms")
    print(f"Word graph for the bot: {timed(word_graph, 'en', 'all')[0]:.0f} ms")
    by_blanks, ratios = {0: [], 1: [], 2: []}, []
    for game in range(GAMES):
        play, bot = Play(GAME, "One", "Two", seed=f"speed {game}"), ScrabbleBot("hard", Random(0))
        play.begin()
        while (seat := play.state.turn) is not None:
            player, rack = play.state.players[seat], play.vault.open(play.state.racks[seat])
            taken_ms, plays = timed(all_plays, play.board, rack)
            by_blanks[rack.count("?")].append(taken_ms)
            if game < BASELINE_GAMES and plays:
                baseline_ms, points = timed(rescore, play.board, plays)
                assert points == [found.points for found in plays]
                ratios.append(taken_ms / baseline_ms)
            play.move(player.name, bot.choose(play.state, player.key, rack))
    times = [taken_ms for group in by_blanks.values() for taken_ms in group]
    figure = f"median {median(times):.1f} ms, p95 {p95(times):.0f} ms, slowest {max(times):.0f} ms"
    report(f"All plays in {len(times)} positions", figure, "median 10 ms", median(times) < 10)
    for blanks, group in by_blanks.items():
        if group:
            print(f"  {len(group)} with {blanks} blanks: median {median(group):.1f} ms")
    print(f"Finding and scoring takes {median(ratios):.2f} of the baseline's time (median)")


if __name__ == "__main__":
    main()
