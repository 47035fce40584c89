import codecs
from itertools import combinations_with_replacement
from random import Random

import pytest

from qtgames.games.attachments import no_attachments
from qtgames.games.scrabble.bot.endgame import Endgame
from qtgames.games.scrabble.bot.generator import Play, PlayFinder
from qtgames.games.scrabble.bot.leaves import leave_value, rank
from qtgames.games.scrabble.bot.player import HINTS, TRIES_A_TURN, ScrabbleBot
from qtgames.games.scrabble.bot.ranking import Choices
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, evaluate, place
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.dictionary import dictionary, offensive_words, word_graph
from qtgames.games.values import LEVELS, Phase
from tests.games.scrabble.playing import Scrabble


def finder():
    return PlayFinder(word_graph("en", "all"), ENGLISH.values, 50)


def all_plays(board, rack):
    return finder().all_plays(board, rack)


def asked(play):
    return play.asked(play.mover)


def choice(play, level):
    return play.bot(level).choose(*asked(play))


def words_of(play, move):
    if move.split()[0] in ("pass", "swap"):
        return ()
    return evaluate(play.board, parse_play(play.board, move), play.state.options.values).spellings


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize("levels", [["hard"], ["easy", "hard"], LEVELS])
def test_bots_finish_a_game_with_legal_moves_and_all_but_hard_in_everyday_words(levels, tournament):
    play = Scrabble(*levels, tournament=tournament)
    while play.state.phase is Phase.PLAYING:
        move = choice(play, play.mover)
        if play.mover != "hard":
            assert all(word in dictionary("en", "everyday") for word in words_of(play, move))
        play.move(play.mover, move)
    assert play.state.bag_count == 0


def test_hard_gives_up_points_to_keep_the_blank():
    play = Scrabble("Alice", "Bob")
    play.deal("?FHOWYV")
    assert not max(all_plays(play.board, play.racks[0])).letters.isupper()
    assert "".join(parse_play(play.board, choice(play, "hard")).values()).isupper()


def test_hints_score_as_the_table_does():
    play = Scrabble("Alice", "Bob", bingo_bonus=20, letter_values={"E": 9, "?": 2})
    play.deal("?ETAINS")
    hint = play.bot("easy").hints(*asked(play))[0]
    play.move("Alice", hint.move)
    assert len(play.state.turns[0].laid) == 7
    assert hint.text == f"{hint.move}, {play.state.scores[0]} points"


def test_any_move_has_an_equity_and_hard_ranks_by_it():
    play = Scrabble("Alice", "Bob")
    play.deal("?FHOWYV")
    choices = Choices(play.state, 0, play.racks[0], play.state.options.words(no_attachments))
    equities = [choices.equity(found) for found in choices.hard()]
    assert equities == sorted(equities, reverse=True)
    assert choices.equity(Play(0, "?")) == leave_value(ENGLISH, "?")
    assert choices.equity(Play(0, play.racks[0])) < equities[0]


def test_hard_swaps_a_bad_rack_that_medium_would_play():
    play = Scrabble("Alice", "Bob")
    play.lay("8H AT")
    play.deal("", "IIIIUUU")
    assert choice(play, "hard").startswith("swap")
    assert words_of(play, choice(play, "medium"))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_no_play_swaps(level):
    play = Scrabble("Alice", "Bob")
    play.deal("VVQJKXZ")
    assert choice(play, level).startswith("swap")


@pytest.mark.parametrize(
    ("opening", "rack"), [(None, "SHPXIIW"), ("SHP", "XNVVVVV"), ("FYH", "GBNVVVV")]
)
def test_no_bot_or_hint_spells_an_offensive_word_even_crosswise(opening, rack):
    play = Scrabble("Alice", judge="none")
    if opening:
        play.lay("8H " + codecs.decode(opening, "rot13"))
    play.deal(codecs.decode(rack, "rot13"))
    plays = all_plays(play.board, play.racks[0])
    assert any(
        offensive_words("en") & {*evaluate(play.board, p.draft, ENGLISH.values).spellings}
        for p in plays
    )
    hints = ScrabbleBot("easy", Random(0)).hints(*asked(play))
    for move in [*(hint.move for hint in hints), *(choice(play, level) for level in LEVELS)]:
        assert offensive_words("en").isdisjoint(words_of(play, move))


def test_a_bot_never_repeats_a_declined_word_and_gives_up_in_the_end():
    play = Scrabble("Alice", "Bob", judge="host")
    bot, offered = ScrabbleBot("hard", Random(0)), []
    play.deal("RETAINS")
    while play.mover == "Alice":
        assert (bot.due(play.state, "key-Alice"), bot.due(play.state, "key-Bob")) == (True, False)
        play.move("Alice", bot.choose(*asked(play)))
        if play.state.pending:
            assert not bot.due(play.state, "key-Alice")
            offered += play.state.pending.words
            play.move("Alice", "decline")
    assert len(offered) == len(set(offered)) == TRIES_A_TURN


def test_hints_are_different_legal_moves_with_their_scores_and_the_best_first():
    play = Scrabble("Alice", "Bob")
    play.deal("?ETAINS")
    hints = ScrabbleBot("easy", Random(0)).hints(*asked(play))
    assert len({hint.move.upper() for hint in hints}) == HINTS
    assert hints[0].move == choice(play, "hard")
    play.move("Alice", hints[-1].move)
    assert hints[-1].text == f"{hints[-1].move}, {play.state.scores[0]} points"


def perfect(board, mine, theirs, passed=False):
    """What the mover gains with best play on both sides, by trying everything."""
    plays = all_plays(board, mine)
    if plays:
        return max(perfect_after(board, play, theirs) for play in plays)
    stuck = worth(theirs, ENGLISH.values) - worth(mine, ENGLISH.values)
    return stuck if passed else -perfect(board, theirs, mine, passed=True)


def perfect_after(board, play, theirs):
    if not play.leave:
        return play.points + 2 * worth(theirs, ENGLISH.values)
    return play.points - perfect(place(board, play.draft), theirs, play.leave)


def test_the_endgame_gives_up_points_now_for_the_best_result():
    board = place(EMPTY_BOARD, parse_play(EMPTY_BOARD, "8G CAT"))
    sacrifices = 0
    for mine, theirs in [("EV", "Q"), ("IW", "Q"), ("SV", "Z"), ("HK", "S"), ("BU", "X")]:
        plays = all_plays(board, mine)
        endgame = Endgame(finder(), board, mine, theirs)
        best = endgame.ranked(plays, 0, bool)[0]
        assert endgame.gain(max(plays)) == perfect_after(board, max(plays), theirs)
        assert perfect_after(board, best, theirs) == perfect(board, mine, theirs)
        sacrifices += perfect_after(board, max(plays), theirs) < perfect(board, mine, theirs)
    assert sacrifices


def test_leaves_are_numbered_without_gaps_and_valued_as_players_know_them():
    leaves = ["".join(t) for n in range(4) for t in combinations_with_replacement(ENGLISH.kinds, n)]
    assert sorted(rank(ENGLISH, leave) for leave in leaves) == list(range(len(leaves)))
    values = [leave_value(ENGLISH, leave) for leave in ["?ERS", "?", "S", "", "Q", "UUVV"]]
    assert values == sorted(values, reverse=True)
    assert leave_value(ENGLISH, "QU") > leave_value(ENGLISH, "Q") + leave_value(ENGLISH, "U")
