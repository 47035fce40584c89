"""Learn the Gomoku engine's network by self-play, from nothing. It takes about twenty minutes.

    pip install -e '.[gomoku]'
    python packaging/learn_gomoku.py

Each round plays games with the network so far, and then fits it to the latest of them: its value
to what the searches found, and its liking for moves to how often the searches went down each.
``qtgames/games/gomoku/bot/network.py`` describes the network.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from learn_gomoku_board import BLANK, END, FIRST, KEY_GRADES, Array, compiled
from learn_gomoku_games import APART, HIDDEN, Tables, logit, self_play, value

from qtgames.games.gomoku.bot.network import FAR, MOODS, WEIGHTS

Weights = dict[str, Array]

FEATURES = 48
BATCH = 512
VALUE_WEIGHT = 2.0
DECAY = 0.02
RATE = 0.008
ROUNDS = [(60, 10_000)] * 2 + [(200, 15_000)] * 8 + [(130, 20_000)] * 8
"""For each: the visits in a search, and the positions played."""
WINDOW = 8
STEPS = 500


def _rows() -> tuple[Array, Array]:
    """Keys that differ only by a turn of the board share a row. Gives each key's row, and for each
    row how often it has each grade: along the grid, and then slanted."""
    grades = np.hstack([np.sort(KEY_GRADES[:, :2]), np.sort(KEY_GRADES[:, 2:]) + 16])
    rows, row_of = np.unique(grades, axis=0, return_inverse=True)
    return row_of.astype(np.uint32), np.eye(32, dtype=np.float32)[rows].sum(axis=1)


ROW_OF, COUNTS = _rows()


def untrained(rng: np.random.Generator) -> Weights:
    steps = np.arange((FAR + 1) ** 2) % (FAR + 1)
    weights = {
        "grades": rng.normal(0, 0.3, (32, FEATURES)),
        "features": rng.normal(0, 0.01, (FEATURES, 2 * HIDDEN + 2 * len(MOODS))),
        "bias": np.full(HIDDEN, 0.1),
        "output": rng.normal(0, 0.03, HIDDEN),
        "nearness": np.tile(-0.5 * steps, (len(MOODS), 2, 1)),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def tabulate(
    weights: Weights, row_of: Array = ROW_OF, counts: Array = COUNTS
) -> tuple[Array, Tables]:
    features = np.maximum(counts @ weights["grades"], 0)
    outputs = features @ weights["features"]
    return features, Tables(
        row_of, outputs, weights["bias"], weights["output"], weights["nearness"]
    )


@compiled
def add_slopes(
    tables: Tables, slopes: Tables, samples: Array, batch: Array, hidden: Array, odds: Array
) -> tuple[float, float]:
    """Add the gradient of the batch's loss to ``slopes``. Gives the losses of value and moves."""
    row_of = tables.row_of
    value_loss = move_loss = 0.0
    for index in batch:
        sample = samples[index]
        keys, mood, last, before = sample.keys, sample.mood, sample.last, sample.before
        error = value(tables, hidden, keys[0], keys[1]) - sample.value
        value_loss += error**2
        for unit in range(HIDDEN):
            slopes.output[unit] += VALUE_WEIGHT * error * max(hidden[unit], 0)
            hidden[unit] = VALUE_WEIGHT * error * tables.output[unit] * (hidden[unit] > 0)
            slopes.bias[unit] += hidden[unit]
        for role in range(2):
            column = np.uint64(role * HIDDEN)
            for cell in range(END - FIRST):
                if keys[role, cell] != BLANK[cell]:
                    for key, sign in ((keys[role, cell], 1), (BLANK[cell], -1)):
                        row, factor = row_of[key], np.float32(sign)
                        for unit in range(np.uint64(len(hidden))):
                            slopes.outputs[row, column + unit] += factor * hidden[unit]

        # A lost position has no good move to learn.
        if sample.value <= -1 or sample.shares.sum() < 0.5:
            continue
        total = 0.0
        for cell in range(END - FIRST):
            odds[cell] = 0
            if sample.choices[cell]:
                liking = logit(tables, keys[0, cell], keys[1, cell], mood, cell, last, before)
                odds[cell] = np.exp(np.float32(liking))
                total += odds[cell]
        for place in range(len(sample.cells)):
            if sample.shares[place]:
                move_loss -= sample.shares[place] * np.log(odds[sample.cells[place]] / total)
                odds[sample.cells[place]] -= sample.shares[place] * total
        for cell in range(END - FIRST):
            if sample.choices[cell]:
                slope = odds[cell] / total
                slopes.outputs[row_of[keys[0, cell]], 2 * HIDDEN + 2 * mood] += slope
                slopes.outputs[row_of[keys[1, cell]], 2 * HIDDEN + 2 * mood + 1] += slope
                slopes.nearness[mood, 0, APART[last, cell]] += slope
                slopes.nearness[mood, 1, APART[before, cell]] += slope
    return value_loss / len(batch), move_loss / len(batch)


def fit(
    weights: Weights, samples: Array, steps: int, rate: float, rng: np.random.Generator
) -> Array:
    """Adam, slowing to a halt. Gives the mean losses of value and moves."""
    seen = np.zeros(1 << 16, bool)
    seen[samples["keys"]] = seen[BLANK] = True
    rows = np.unique(ROW_OF[seen])
    row_of, counts = np.searchsorted(rows, ROW_OF).astype(np.uint32), COUNTS[rows]
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    hidden, odds = np.zeros(HIDDEN, np.float32), np.zeros(END, np.float32)
    losses = []
    for step in range(1, steps + 1):
        features, tables = tabulate(weights, row_of, counts)
        slopes = Tables(row_of, *map(np.zeros_like, tables[1:]))
        batch = rng.integers(len(samples), size=BATCH)
        losses.append(add_slopes(tables, slopes, samples, batch, hidden, odds))
        gradients = slopes._asdict() | {
            "features": features.T @ slopes.outputs,
            "grades": counts.T @ (slopes.outputs @ weights["features"].T * (features > 0)),
        }
        pace = rate * min(step / 30, 1 - step / steps)
        for name, array in weights.items():
            means[name] += 0.1 * (gradients[name] - means[name])
            squares[name] += 0.01 * (gradients[name] ** 2 - squares[name])
            spread = np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-6
            # Hundreds of squares add up in the hidden layer, so their weights must move slowly.
            slow = 0.2 if name == "features" else 1
            array -= pace * (slow * means[name] / spread + DECAY * array)
    return np.mean(losses[-100:], axis=0)


def drop_dead_units(weights: Weights, samples: Array) -> None:
    """Most hidden units end up never firing, and would only slow the engine."""
    tables = tabulate(weights)[1]
    hidden, fired = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, int)
    for mine, theirs in samples["keys"]:
        value(tables, hidden, mine, theirs)
        fired += hidden > 0
    live = np.flatnonzero(fired >= len(samples) / 1000)
    columns = [*live, *(HIDDEN + live), *range(2 * HIDDEN, weights["features"].shape[1])]
    weights["bias"], weights["output"] = weights["bias"][live], weights["output"][live]
    weights["features"] = weights["features"][:, columns]


def write(weights: Weights, path: Path) -> None:
    lists = {name: array.astype(float).round(5).tolist() for name, array in weights.items()}
    path.write_text(json.dumps(lists, separators=(",", ":")) + "\n", encoding="ascii")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the Gomoku engine's network by self-play.")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--rounds", type=int, default=len(ROUNDS), help="stop after this many")
    given = parser.parse_args()
    rng = np.random.default_rng(1)
    weights, played = untrained(rng), []
    for number, (playouts, positions) in enumerate(ROUNDS[: given.rounds], 1):
        played.append(self_play(tabulate(weights)[1], playouts, positions, number))
        recent = np.concatenate(played[max(number // 2, number - WINDOW) :])
        value_loss, move_loss = fit(weights, recent, STEPS, RATE, rng)
        print(f"Round {number}: losses {value_loss:.4f} and {move_loss:.3f}", flush=True)
    drop_dead_units(weights, played[-1])
    write(weights, given.output)


if __name__ == "__main__":
    main()
