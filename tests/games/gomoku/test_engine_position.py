"""The engine's patterns, checked against the rules themselves."""

import json
import math
from collections import Counter
from itertools import cycle, islice
from random import Random

import pytest

from qtgames.games.gomoku.bot import grid as grids
from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.network import WEIGHTS
from qtgames.games.gomoku.bot.patterns import (
    EXACT,
    FOUR,
    FREE,
    OPEN_FOUR,
    OPEN_THREE,
    RESTRICTED,
    bits,
    read,
)
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.renju import forbidden_points
from qtgames.games.lines import runs_through
from qtgames.games.squares import Square


def built(grid, stones):
    position = Position.of(grid, ())
    for side, cell in stones:
        position = position.play(side, cell)
    return position


def scattered(size, rng, count):
    return [(rng.randrange(2), cell) for cell in rng.sample(range(size * size), count)]


@pytest.mark.parametrize(
    ("line", "shape", "exact", "expected"),
    [
        ("...XXX...", OPEN_FOUR, False, "..*...*.."),
        ("XXX......", OPEN_FOUR, False, "........."),
        ("XXX......", FOUR, False, "...**...."),
        ("..XX.X...", OPEN_FOUR, False, "....*...."),
        ("X.X.X.X..", OPEN_FOUR, False, "...*....."),
        ("...XX....", OPEN_THREE, False, ".**..**.."),
        ("XXX..X...", FOUR, False, "...**...."),
        ("XXX..X...", FOUR, True, "........."),
    ],
)
def test_shapes_are_found_where_a_player_sees_them(line, shape, exact, expected):
    stones = sum(1 << place for place, piece in enumerate(line) if piece == "X")
    found = read(len(line), stones, EXACT if exact else FREE).shapes[shape]
    assert "".join(".*"[found >> place & 1] for place in range(len(line))) == expected


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("size", [5, 9, 15, 20])
def test_the_squares_that_make_five_are_those_that_win_by_the_rules(size, exact):
    rng, grid, wins = Random(size), Grid(size, (EXACT, EXACT) if exact else (FREE, FREE)), 0
    squares = [Square(cell % size, cell // size) for cell in range(size * size)]
    for _round in range(4000 // size**2):
        stones = scattered(size, rng, size * size * 3 // 4)
        position = built(grid, stones)
        for side in (0, 1):
            own = {squares[cell] for owner, cell in stones if owner == side}
            expected = {
                cell
                for cell in bits(position.vacant())
                for run in runs_through(own, squares[cell])
                if len(run) == 5 or (len(run) > 5 and not exact)
            }
            assert set(bits(position.fives(side))) == expected
            wins += len(expected)
    assert wins > 10


@pytest.mark.parametrize("exact", [False, True])
def test_a_four_leaves_one_way_to_five_and_an_unstoppable_one_leaves_more(exact):
    rng, grid, seen = Random(3), Grid(9, (EXACT, EXACT) if exact else (FREE, FREE)), set()
    for _round in range(150):
        position = built(grid, scattered(9, rng, 30))
        if position.fives(0):
            continue
        for cell in bits(position.vacant()):
            ways = position.play(0, cell).fives(0).bit_count()
            assert position.making(0, FOUR) >> cell & 1 == (ways >= 1)
            assert position.unstoppable(0) >> cell & 1 == (ways >= 2)
            seen.add(ways)
    assert seen >= {0, 1, 2}


@pytest.mark.parametrize("rules", [(FREE, FREE), (EXACT, EXACT), (RESTRICTED, FREE)])
def test_a_position_reads_the_same_move_by_move_as_all_at_once(rules):
    rng, grid = Random(4), Grid(15, rules)
    for _round in range(10):
        stones = scattered(15, rng, 70)
        one, other = built(grid, stones), Position.of(grid, reversed(stones))
        assert one.keys() == other.keys()
        assert (one.value(0), one.value(1)) == (other.value(0), other.value(1))


def test_a_position_is_worth_the_same_turned_round_or_with_colours_swapped():
    rng, grid, values = Random(4), Grid(15, (FREE, FREE)), set()
    for _round in range(10):
        stones = scattered(15, rng, 12)
        turned = [(1 - side, cell % 15 * 15 + 14 - cell // 15) for side, cell in stones]
        assert built(grid, stones).value(0) == built(grid, turned).value(1)
        values.add(built(grid, stones).value(0))
    assert len(values) == 10


@pytest.mark.parametrize(
    ("size", "count"), [(9, 10), (15, 30), (15, 170), (20, 250), (20, 330), (20, 350)]
)
def test_the_packed_network_gives_what_its_weights_do_in_plain_arithmetic(size, count):
    weights, grid = json.loads(WEIGHTS.read_bytes()), Grid(size, (FREE, FREE))
    position, rng = Position.of(grid, ()), Random(count)
    for side in islice(cycle((0, 1)), count):
        calm = position.vacant() & ~position.making(side, FOUR)
        position = position.play(side, rng.choice(list(bits(calm or position.vacant()))))
    slots = Counter(position.keys())
    slots.subtract(grid.keys(0))
    features = [[0.0] * len(weights["features"]) for _side in (0, 1)]
    for key, times in slots.items():
        rows = [weights["grades"][way // 2 * 16 + (key >> 4 * way & 15)] for way in range(4)]
        for index, parts in enumerate(zip(*rows, strict=True)):
            features[key >> 16][index] += times * max(sum(parts), 0)
    total = 0
    for unit, (bias, output) in enumerate(zip(weights["bias"], weights["output"], strict=True)):
        for mover, waiter, row in zip(*features, weights["features"], strict=True):
            bias += mover * row[unit] + waiter * row[len(weights["bias"]) + unit]
        total += output * max(bias, 0)
    assert position.value(0) == pytest.approx(math.tanh(total), abs=0.03)


def test_the_engine_and_the_referee_agree_on_what_is_forbidden():
    rng, grid, fouls = Random(6), Grid(9, (RESTRICTED, FREE)), 0
    squares = [Square(cell % 9, cell // 9) for cell in range(81)]
    for _round in range(200):
        stones = [(rng.random() < 0.2, cell) for cell in rng.sample(range(81), rng.randint(15, 40))]
        black, white = ({squares[cell] for side, cell in stones if side == own} for own in (0, 1))
        position = built(grid, stones)
        forbidden = position.vacant() ^ position.allowed(0, position.vacant())
        assert {squares[cell] for cell in bits(forbidden)} == set(forbidden_points(black, white, 9))
        fouls += forbidden.bit_count()
    assert fouls > 400


def test_forgetting_readings_changes_no_answer(monkeypatch):
    monkeypatch.setattr(grids, "_MOST_READINGS", 0)
    grid, stones = Grid(15, (FREE, FREE)), scattered(15, Random(5), 20)
    expected = built(grid, stones).keys()
    position = built(grid, stones)
    grid.trim()
    assert not grid.through[0][0]
    assert position.keys() == expected
