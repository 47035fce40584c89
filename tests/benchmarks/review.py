"""How long a review takes, and whether its verdicts suit the players.

    python -m tests.benchmarks.review --games 10

The bots play whole games at their usual strength, which takes about half a minute each.
"""

import argparse
import time
from random import Random

from qtgames.client.review.game_review import GameReview
from qtgames.common.loading import load
from qtgames.games.catalogue import entry, load_game
from qtgames.games.values import Phase
from tests.benchmarks.harness import isolated, report
from tests.games.table import Play

GOMOKU_MOVES = 40


def played(game, levels, seed, most=400):
    """A game between two players who are named after their levels, and the time that it took."""
    play = Play(load_game(game), *(f"{level} {n}" for n, level in enumerate(levels)), seed=seed)
    if play.state.phase is Phase.WAITING:
        play.begin()
    make = load(entry(game).bot)
    bots = {one.name: make(one.name.split()[0], Random(f"{seed} {one.key}")) for one in play.seated}
    started_s = time.perf_counter()
    for _move in range(most):
        if (name := play.summary.turn) is None:
            break
        key = play.player(name).key
        rack = play.game.rack(play.state, key)
        play.move(name, bots[name].choose(play.state, key, play.vault.open(rack) if rack else ""))
    return play.state, time.perf_counter() - started_s


def reviewed(game, state):
    review, started_s = GameReview(game, state), time.perf_counter()
    review.run_here()
    return review, time.perf_counter() - started_s


def verdicts(review, level):
    return [move.appraisal.verdict for move in review.moves if move.player.startswith(level)]


def judge(game, matches):
    """Gives each review's moves, its time, and the time that its game took to play."""
    own, lost, timings = [], [], []
    for seed, levels in enumerate(matches):
        state, playing_s = played(game, levels, seed, GOMOKU_MOVES if game == "gomoku" else 400)
        review, taken_s = reviewed(game, state)
        own += verdicts(review, "hard")
        timings.append((len(review.moves), taken_s, playing_s))
        winners = load_game(game).summary(state).winners
        if "easy" in levels and winners and not winners[0].startswith("easy"):
            lost.append("blunder" in verdicts(review, "easy"))
    share = sum(verdict in ("best", "good") for verdict in own) / len(own)
    report(
        f"{game}: hard's moves marked best or good",
        f"{share:.1%} of {len(own)}",
        "90%",
        share >= 0.9,
    )
    if game == "gomoku":
        met = sum(lost) >= 0.9 * len(lost)
        report(
            "gomoku: easy's lost games with a blunder", f"{sum(lost)} of {len(lost)}", "90%", met
        )
    return timings


def report_time(game, timings, target_s):
    moves, taken_s, playing_s = max(timings, key=lambda timing: timing[1])
    figure = f"{taken_s:.1f} s for {moves} moves, {taken_s / playing_s:.2f}x the time to play them"
    report(f"{game}: the slowest review", figure, f"{target_s} s", taken_s <= target_s)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=2, help="of each pairing")
    count = parser.parse_args().games
    beaten = [("hard", "easy"), ("easy", "hard"), ("medium", "easy"), ("easy", "medium")] * count
    contested = [("hard", "hard"), ("medium", "hard")] * count
    with isolated():
        report_time("gomoku", judge("gomoku", beaten + contested), 20)
        report_time("scrabble", judge("scrabble", contested), 10)
        judge("tictactoe", beaten + contested)


if __name__ == "__main__":
    main()
