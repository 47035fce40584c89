"""Run many seeds, or replay one and print its transcript."""

import argparse
import sys
import time
import traceback
from collections import Counter

from qtgames.games.catalogue import BUILT_IN, DEFAULT_GAME
from tests.simulation.world import simulate


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--game", choices=list(BUILT_IN), default=DEFAULT_GAME)
    parser.add_argument("--later", action="store_true", help="use options that version 1 lacks")
    parser.add_argument("--seeds", type=int, default=200, help="how many seeds to run")
    parser.add_argument("--first", type=int, default=0, help="the first of them")
    parser.add_argument("--seed", type=int, help="replay this seed and print its transcript")
    given = parser.parse_args(arguments)
    replay = given.seed is not None
    seeds = [given.seed] if replay else range(given.first, given.first + given.seeds)
    totals, failures, began_s = Counter(), 0, time.process_time()
    for seed in seeds:
        try:
            totals += simulate(given.game, seed, print if replay else None, later=given.later)
        except Exception as error:
            failures += 1
            print(traceback.format_exc() if replay else f"seed {seed}: {error!r}", flush=True)
    spent_s = time.process_time() - began_s
    print(f"{given.game}: {failures} of {len(seeds)} seeds failed, in {spent_s:.1f} s of CPU")
    print(", ".join(f"{what} {count}" for what, count in sorted(totals.items())))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
