"""The engine's play. Searches are bounded by positions or a made-up clock, never by real time."""

from itertools import count, cycle
from random import Random

import pytest

from qtgames.games.gomoku.bot.budget import Budget, SearchLimit
from qtgames.games.gomoku.bot.engine import best_move, set_up
from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.patterns import EXACT, FOUR, FREE, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.root_search import Memory, line, search_from
from qtgames.games.gomoku.bot.threats import Threats
from qtgames.games.gomoku.bot.threes import Threes
from qtgames.games.gomoku.rules import empty_game
from qtgames.games.squares import Square, parse_square
from qtgames.games.values import LEVELS, Phase
from tests.benchmarks.gomoku_match import match
from tests.benchmarks.gomoku_players import Builtin

BRIEF = SearchLimit(nodes=2000)


def move(mine, theirs, level="hard", limit=BRIEF, exact=False):
    mine, theirs = ([parse_square(name, 15) for name in side.split()] for side in (mine, theirs))
    rng = Random(1)
    return str(best_move(15, mine, theirs, exact_five=exact, level=level, limit=limit, rng=rng))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_in_the_centre_wins_at_once_and_blocks_a_four(level):
    assert move("", "", level) == "h8"
    assert move("a1 b1 c1 d1", "d8 e8 f8 g8", level) == "e1"
    assert move("c8 a1 b2", "d8 e8 f8 g8", level) == "h8"


@pytest.mark.parametrize("level", LEVELS)
def test_six_in_a_row_wins_unless_the_rule_is_exactly_five(level):
    mine, theirs = "a1 b1 c1 e1 f1 c8", "d8 e8 f8 g8"
    assert move(mine, theirs, level) == "d1"
    assert move(mine, theirs, level, exact=True) == "h8"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_an_open_three_is_blocked_and_a_four_with_a_three_is_played(level):
    assert move("a1 o15", "g8 h8 i8", level) in ("f8", "j8")
    assert move("e8 f8 g8 h6 h7", "d8 a1 o1 a15 o15", level) == "h8"


def test_hard_stops_two_threes_before_they_are_made():
    assert move("a1 o1 a15", "f8 g8 h6 h7") in ("h8", "e8", "h5", "i8", "h9")


def test_the_search_stops_when_its_clock_says_so():
    ticks = count()
    position = Position.of(Grid(15, (FREE, FREE)), [(0, 112), (1, 113)])
    search_from(position, 0, SearchLimit(30, clock=lambda: next(ticks)), Random(1))
    assert 30 <= next(ticks) <= 40


def test_with_no_time_at_all_an_open_three_is_still_blocked():
    assert move("a1 o15", "g8 h8 i8", limit=SearchLimit(0)) in ("f8", "j8")


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("size", [5, 6, 9, 20])
def test_games_on_any_board_run_to_their_end_with_legal_moves(size, exact):
    state, rng = empty_game(size, exact), Random(size)
    while state.phase is Phase.PLAYING:
        square = Builtin("hard", SearchLimit(nodes=rng.choice([1, 50, 600])), rng).place(state)
        assert square.within(size)
        assert square not in state.placed
        state = state.after(square)


def calm_positions(exact, stones):
    """Random positions on a small board, in which nobody has a four."""
    rng, grid = Random(7), Grid(9, (EXACT, EXACT) if exact else (FREE, FREE))
    while True:
        position = Position.of(grid, zip(cycle((0, 1)), rng.sample(range(81), stones)))
        if not position.fives(0) and not position.fives(1):
            yield position


def threats():
    return Threats(Budget(SearchLimit(nodes=20_000)), longest_fours=14)


def wins_by_fours(position, side, failed):
    """By trial of every four, as a check on the engine's short cuts."""
    if position.stones in failed:
        return False
    blocked = []
    for cell in bits(position.fives(1 - side) or position.making(side, FOUR)):
        after = position.play(side, cell)
        ways = list(bits(after.fives(side)))
        if ways and not after.fives(1 - side):
            if len(ways) > 1:
                return True
            blocked.append(after.play(1 - side, ways[0]))
    if any(wins_by_fours(each, side, failed) for each in blocked):
        return True
    failed.add(position.stones)
    return False


@pytest.mark.parametrize("exact", [False, True])
def test_a_win_by_fours_is_real_and_no_quiet_move_outside_its_zone_stops_it(exact):
    found = 0
    for position in calm_positions(exact, 24):
        win = threats().by_fours(position, 0)
        if win is None or len(win.line) < 7:
            continue
        assert wins_by_fours(position, 0, set())
        for cell in bits(position.vacant() & ~win.zone):
            assert wins_by_fours(position.play(1, cell), 0, set())
        if (found := found + 1) == 6:
            break


def test_a_four_that_only_prepares_another_in_its_line_is_followed():
    # After f8 is blocked at e8, g8 makes another four, and with it an open three.
    stones = [
        [parse_square(name, 15) for name in side.split()]
        for side in ("b8 c8 d8 i8 j8 g6 g7", "a8 k8 o15")
    ]
    win = threats().by_fours(set_up(15, *stones, exact_five=False, renju=False), 0)
    assert [str(Square(cell % 15, cell // 15)) for cell in win.line[:3]] == ["f8", "e8", "g8"]


def by_threes(position, deepest):
    budget = Budget(SearchLimit())
    return Threes(budget, Threats(budget, longest_fours=14), deepest).win(position, 0, 5000)


@pytest.mark.parametrize("exact", [False, True])
def test_a_win_by_threes_holds_against_every_reply(exact):
    found = 0
    for position in calm_positions(exact, 14):
        if threats().by_fours(position, 0) or not (win := by_threes(position, 2)):
            continue
        after = position.play(0, win[0])
        for reply in bits(after.vacant()):
            assert by_threes(after.play(1, reply), 3)
        if (found := found + 1) == 12:
            break


def test_a_search_goes_on_from_the_last_one_and_only_in_the_same_game():
    memory, rng = Memory(), Random(1)
    start = Position.of(Grid(15, (FREE, FREE)), [(0, 112), (1, 113)])
    move, reply, *_rest = line(search_from(start, 0, BRIEF, rng, memory=memory))
    later = start.play(0, move).play(1, reply)
    assert search_from(later, 0, SearchLimit(0), rng, memory=memory).visits > 10
    assert search_from(start, 0, SearchLimit(0), rng, memory=memory).visits == 1


def test_easy_loses_at_least_three_games_in_ten_to_a_naive_player():
    easy, naive = match(["easy", "naive"], 60, BRIEF)
    assert naive.wins >= 18
    assert easy.wins >= 18


@pytest.mark.parametrize(("stronger", "weaker"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_in_eight_games_of_ten(stronger, weaker):
    assert match([stronger, weaker], 20, SearchLimit(nodes=600))[0].wins >= 16
