from collections import Counter

import pytest

from qtgames.common.errors import IllegalMove
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, SIZE, Premium, evaluate, place, premium
from qtgames.games.scrabble.rules.notation import parse_play, write_play
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.squares import Square, parse_square


def board_of(*plays):
    board = EMPTY_BOARD
    for play in plays:
        board = place(board, parse_play(board, play))
    return board


def draft(**letters):
    return {parse_square(name, SIZE): letter for name, letter in letters.items()}


def score(*plays):
    board = board_of(*plays[:-1])
    scored = evaluate(board, parse_play(board, plays[-1]), ENGLISH.values)
    return scored.spellings, scored.points


def test_the_set_and_the_board_are_the_standard_ones():
    assert (len(ENGLISH.full), ENGLISH.full.count("?"), worth(ENGLISH.full, ENGLISH.values)) == (
        100,
        2,
        187,
    )
    squares = Counter(premium(Square(c, r)) for c in range(SIZE) for r in range(SIZE))
    assert squares == {(1, 3): 8, (1, 2): 17, (3, 1): 12, (2, 1): 24, Premium(): 164}


@pytest.mark.parametrize(
    ("plays", "words", "points"),
    [
        (["8H CAT"], "CAT", 10),
        (["8D QUICK"], "QUICK", 60),
        (["8D qUICK"], "QUICK", 20),
        (["8H RETAINS"], "RETAINS", 66),
        (["8H CAT", "8H CATS"], "CATS", 6),
        (["8H CAT", "K8 SO"], "SO CATS", 8),
        (["8H CAT", "9I HA"], "HA AH TA", 20),
        (["8H cAT", "H7 A.E"], "ACE", 2),
        (["8H AT", "H7 T.T", "7H .A"], "TA AT", 6),
    ],
)
def test_every_word_counts_and_premiums_count_when_first_covered(plays, words, points):
    assert score(*plays) == (tuple(words.split()), points)


def test_word_premiums_multiply_together():
    assert score("8B AA", "8A A..AAAAA") == (("A" * 8,), 9 * 2 * 3)
    assert score("H1 AAAAAAAA", "1A AAAAAAA.")[1] == 9 * 3 + 50


@pytest.mark.parametrize(
    ("plays", "letters", "reason"),
    [
        ([], {"a1": "A", "b1": "T"}, "centre"),
        ([], {"h8": "A"}, "two letters"),
        ([], {}, "at least one"),
        (["8H CAT"], {"h9": "A", "i10": "T"}, "one row or one column"),
        (["8H CAT"], {"h9": "A", "h11": "T"}, "no gaps"),
        (["8H CAT"], {"a1": "A", "b1": "T"}, "touch"),
        (["8H CAT"], {"g7": "A"}, "touch"),
        (["8H CAT"], {"h8": "A"}, "already a tile on h8"),
    ],
)
def test_tiles_that_cannot_lie_that_way_say_why(plays, letters, reason):
    with pytest.raises(IllegalMove, match=reason):
        evaluate(board_of(*plays), draft(**letters), ENGLISH.values)


@pytest.mark.parametrize("text", ["8H CATS", "8h ...S", "8H catS", "8K S", "k8 S", " 8H\tC.TS "])
def test_a_tile_already_there_is_a_dot_or_its_letter_or_left_out(text):
    board = board_of("8H CAt")
    assert parse_play(board, text) == draft(k8="S")
    assert write_play(board, draft(k8="S")) == "8H CAtS"
    assert write_play(board, draft(k8="S"), dots=True) == "8H ...S"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("8H DOGS", "on h8 is C, not D"),
        ("9H .A", "no tile on h9"),
        ("8N CAT", "off the board"),
        ("16A CAT", "a1 to o15"),
        ("8H CAFÉ", "8H WORD"),
        ("", "8H WORD"),
    ],
)
def test_notation_that_does_not_fit_the_board_says_why(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_play(board_of("8H CAT"), text)
