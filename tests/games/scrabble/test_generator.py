from contextlib import suppress
from itertools import permutations
from random import Random
from string import ascii_lowercase

import pytest

from qtgames.common.errors import IllegalMove
from qtgames.games.scrabble.bot.generator import Play, PlayFinder
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, SIZE, evaluate, letter_at, place, step
from qtgames.games.scrabble.rules.tiles import as_tiles, without
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.dictionary import dictionary, word_graph
from qtgames.games.squares import Square

SQUARES = [Square(column, row) for column in range(SIZE) for row in range(SIZE)]


def all_plays(board, rack, values=ENGLISH.values):
    return PlayFinder(word_graph("en", "all"), values, 50).all_plays(board, rack)


def random_board(rng, plays):
    board = EMPTY_BOARD
    for _play in range(plays):
        rack = rng.sample(ENGLISH.full.replace("?", ""), 7)
        if found := [play for play in all_plays(board, "".join(rack)) if len(play.letters) > 1]:
            play = rng.choice(found)
            draft = play.draft
            if rng.random() < 0.3:
                draft[play.squares[0]] = play.letters[0].lower()
            board = place(board, draft)
    return board


def gaps(board, most):
    """Each row of empty squares that a play could fill, with its main word as a template."""
    for start in SQUARES:
        for across in (True, False):
            line = [s for n in range(SIZE) if (s := step(start, across, n)).within(SIZE)]
            empty = [square for square in line if not letter_at(board, square)]
            for count in range(1, min(most, len(empty)) + 1 if start in empty else 0):
                with suppress(IllegalMove):
                    word = evaluate(board, dict.fromkeys(empty[:count], "A"), ENGLISH.values).words[
                        0
                    ]
                    template = "".join(letter_at(board, s) or "{}" for s in word.squares)
                    yield empty[:count], template


def brute_force(board, rack, values):
    """Every order of the tiles on every row of empty squares, judged by the referee's rules."""
    orders = {n: set(map("".join, permutations(rack, n))) for n in range(1, len(rack) + 1)}
    for _blank in range(rack.count("?")):
        for n, spelt in orders.items():
            orders[n] = {s.replace("?", letter, 1) for s in spelt for letter in ascii_lowercase}
    found, words = set(), dictionary()
    for squares, template in gaps(board, len(rack)):
        for letters in orders[len(squares)]:
            if template.format(*letters) in words:
                scored = evaluate(board, dict(zip(squares, letters, strict=True)), values)
                if all(word in words for word in scored.spellings):
                    leave = without(as_tiles(rack), as_tiles(letters))
                    found.add(Play(scored.points, leave, letters, tuple(squares)))
    return found


@pytest.mark.parametrize(
    ("plays", "letters", "blanks"),
    [(0, 5, 0), (1, 7, 0), (4, 5, 0), (6, 3, 1), (9, 5, 0), (12, 0, 2), (16, 2, 1), (22, 5, 0)],
)
def test_the_generator_finds_each_play_that_brute_force_finds_once(plays, letters, blanks):
    rng = Random(plays)
    board = random_board(rng, plays)
    rack = "".join(rng.sample(ENGLISH.full.replace("?", ""), letters)) + "?" * blanks
    values = {**ENGLISH.values, "E": 4, "?": plays % 2}
    expected = brute_force(board, rack, values)
    assert expected
    assert sorted(all_plays(board, rack, values)) == sorted(expected)


def test_seven_tiles_earn_the_bonus_with_a_blank_in_any_place_that_it_can_take():
    plays = all_plays(EMPTY_BOARD, "BANAN?S")
    assert {p.letters for p in plays if p.letters.upper() == "BANANAS"} == {
        "BaNANAS",
        "BANaNAS",
        "BANANaS",
    }
    assert all(
        p.points == evaluate(EMPTY_BOARD, p.draft, ENGLISH.values).points
        for p in plays
        if not p.leave
    )
