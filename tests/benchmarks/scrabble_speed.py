"""How long a Scrabble dictionary takes to load, and the generator to find and score all plays.

    python -m tests.benchmarks.scrabble_speed [--language pl] [--games 40]

Each position of games between hard bots is timed once, in processor time, before the bot sees it.
Two blanks are rare, so each game also has one position timed with them in place of two tiles.
The baseline is the referee's way of scoring, applied to the same plays once they are known.
"""

import argparse
import time
from collections import defaultdict
from random import Random
from statistics import median

import psutil

from qtgames.games.attachments import no_attachments
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.scrabble.bot.ranking import play_finder
from qtgames.games.scrabble.rules.board import evaluate
from qtgames.games.scrabble.tile_sets import BLANK, LANGUAGES, to_notation
from qtgames.games.scrabble.words.dictionary import dictionary, word_graph
from tests.benchmarks.harness import p95, report
from tests.games.scrabble.playing import Scrabble

BASELINE_GAMES = 5
MEDIAN_MS, TWO_BLANKS_MS = 5, 120


def timed(function, *arguments):
    started_s = time.process_time()
    result = function(*arguments)
    return (time.process_time() - started_s) * 1000, result


def load(name, function, *arguments):
    before = psutil.Process().memory_info().rss
    taken_ms = timed(function, *arguments)[0]
    grown_mb = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"{name}: {taken_ms:.0f} ms, {grown_mb:.0f} MB")


def rescore(board, plays, values):
    return [evaluate(board, play.draft, values).points for play in plays]


def positions(language, game):
    """Each board and rack, and whether the rack was really held."""
    play = Scrabble("One", "Two", seed=f"speed {game}", language=language)
    bot = ScrabbleBot("hard", Random(0))
    while (seat := play.state.turn) is not None:
        rack = play.racks[seat]
        yield play.state, rack, True
        if len(play.state.turns) == game % 20:
            yield play.state, 2 * BLANK + "".join(Random(game).sample(rack.lstrip(BLANK), 5)), False
        play.move(
            play.mover, bot.choose(play.state, play.player(play.mover).key, to_notation(rack))
        )


def main():
    parser = argparse.ArgumentParser(description="Time the finding of Scrabble plays.")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    load("Dictionary for judging", dictionary, arguments.language)
    load("Word graph for the bot", word_graph, arguments.language, "all")
    times, by_blanks, ratios = [], defaultdict(list), defaultdict(list)
    for game in range(arguments.games):
        for state, rack, held in positions(arguments.language, game):
            finder = play_finder(state.options, state.options.words(no_attachments))
            taken_ms, plays = timed(finder.all_plays, state.board, rack)
            times += [taken_ms] * held
            by_blanks[rack.count(BLANK)].append(taken_ms)
            if game < BASELINE_GAMES and plays:
                baseline_ms, points = timed(rescore, state.board, plays, finder.values)
                assert points == [found.points for found in plays]
                ratios[rack.count(BLANK)].append(taken_ms / baseline_ms)
            del plays
    usual, worst = median(times), median(by_blanks[2])
    figure = f"median {usual:.1f} ms, p95 {p95(times):.0f} ms, slowest {max(times):.0f} ms"
    report(f"All plays in {len(times)} positions", figure, f"{MEDIAN_MS} ms", usual <= MEDIAN_MS)
    report(
        "With two blanks", f"median {worst:.0f} ms", f"{TWO_BLANKS_MS} ms", worst <= TWO_BLANKS_MS
    )
    for blanks, group in sorted(by_blanks.items()):
        share = f", {median(ratios[blanks]):.2f} of the baseline" if ratios[blanks] else ""
        print(f"  {len(group)} with {blanks} blanks: median {median(group):.1f} ms{share}")


if __name__ == "__main__":
    main()
