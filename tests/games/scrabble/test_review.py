"""A Scrabble turn is judged on what its player could see."""

from random import Random

import pytest
from msgspec.structs import replace

from qtgames.common.i18n import language_for, speaking
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.racks import in_clear, shown
from tests.games.scrabble.playing import Scrabble


def finished(rack, move, **options):
    play = Scrabble("Ann", "Bob", **options)
    play.deal(rack)
    play.move("Ann", move)
    play.move("Bob", "resign")
    return play.state


def appraised(state, line=0):
    return ScrabbleBot("hard", Random(0)).appraise(*GAME.replay(state)[line : line + 2])


def test_passing_over_a_plain_bingo_is_a_blunder_that_says_what_it_cost():
    found = appraised(finished("RETAINS", "8H RAT"))
    assert (found.verdict, len(found.best.split()[1])) == ("blunder", 7)
    assert "scored 60 more. " in found.reason
    assert found.costs["Bingos missed"] == 1
    assert found.standing["Ann"] == -found.standing["Bob"] > 0


def test_a_play_as_good_as_the_best_is_best():
    found = appraised(finished("RETAINS", "H8 NASTIER"))
    assert (found.verdict, found.best) == ("best", "H8 NASTIER")


def test_a_word_that_the_list_lacks_is_not_held_against_a_record():
    assert appraised(finished("QZJXVVW", "8B QZJXVVW", judge="none")).verdict == "best"


def test_the_tables_own_words_decide_what_was_best():
    found = appraised(finished("QZJXVVW", "pass", allowed_words=["QZJXVVW"]))
    assert (found.verdict, found.best.split()[1]) == ("blunder", "QZJXVVW")


def test_a_swap_is_captioned_in_the_readers_language_and_keeps_its_move_text():
    with speaking(language_for(["de"])):
        found = appraised(finished("UUVVWS?", "swap UUVVW"))
    assert (found.caption, found.move) == ("5 getauscht", "swap")


def test_a_swap_of_tiles_that_are_not_named_gets_the_benefit_of_the_doubt():
    found = appraised(finished("UUVVWS?", "swap UUVVW"))
    assert (found.verdict in ("best", "good"), found.move) == (True, "swap")


@pytest.mark.parametrize("rack", [None, shown("ART")])
def test_a_turn_whose_rack_is_not_known_has_no_verdict(rack):
    state = finished("RETAINS", "8H RAT")
    state = replace(state, turns=(replace(state.turns[0], rack=rack), *state.turns[1:]))
    found = appraised(state)
    assert (found.verdict, found.best, found.move) == (None, None, "8H RAT")
    assert appraised(state, line=1) is None


def test_a_past_position_is_played_on_with_the_racks_that_were_held():
    play = Scrabble("Ann", "Bob", judge="none", language="es")
    held = []
    while not play.state.ending:
        held.append(play.racks)
        play.dump()
    for position in (0, 3, len(held) - 1):
        past = GAME.playable_from(play.state, position, Random(0))
        assert list(map(in_clear, past.racks)) == held[position]
    assert all(GAME.playable_from(play.state, len(held), Random(0)).counts)


def test_a_play_that_was_challenged_off_counts_as_a_pass():
    play = Scrabble("Ann", "Bob", challenge="single")
    play.deal("RETAINS")
    play.move("Ann", "8H RTSNIAE")
    play.move("Bob", "challenge", "resign")
    bot, states = ScrabbleBot("hard", Random(0)), GAME.replay(play.state)
    _ruling, found = (bot.appraise(states[line], states[line + 1]) for line in (1, 0))
    assert (found.verdict, found.move) == ("blunder", "8H RTSNIAE")
    assert found.reason.startswith("It was challenged off.")
