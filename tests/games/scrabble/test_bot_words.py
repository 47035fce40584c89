"""Bots and hints in each language, and by a table's own words."""

import pytest
from msgspec.structs import replace

from qtgames.games.attachments import digest_of, no_attachments
from qtgames.games.scrabble.bot.leaves import leave_value
from qtgames.games.scrabble.bot.ranking import play_finder
from qtgames.games.scrabble.rules.board import evaluate
from qtgames.games.scrabble.tile_sets import LANGUAGES, TILE_SETS, from_notation
from qtgames.games.scrabble.words.compiled_list import compile_words
from qtgames.games.scrabble.words.dictionary import dictionary, offensive_words
from qtgames.games.values import LEVELS, Phase
from tests.games.scrabble.playing import Scrabble

SPELLING_LIST = ["AT", "CAT", "COAT", "EAT", "IN", "NOTE", "ON", "RAIN", "SEA", "TEA", "TO"]


def with_list(play, words):
    data = compile_words(dict.fromkeys(words, ""), play.state.options.tiles)
    play.attachments[digest_of(data)] = data
    play.become(replace(play.state, options=replace(play.state.options, word_list=digest_of(data))))
    return play


def play_out(play):
    """Each player's name is their level. The referee refuses any word that the table lacks."""
    bots = {level: play.bot(level) for level in LEVELS}
    while play.state.phase is Phase.PLAYING:
        play.move(play.mover, bots[play.mover].choose(*play.asked(play.mover)))


def hints(play):
    return [hint.move for hint in play.bot("easy").hints(*play.asked(play.mover))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_bots_play_a_game_in_each_language_to_its_end(language):
    play = Scrabble(*LEVELS, language=language)
    play_out(play)
    play.check_tiles()
    assert play.state.bag_count == 0
    for turn in play.state.turns:
        vocabulary = "all" if LEVELS[turn.seat] == "hard" else "everyday"
        assert all(word in dictionary(language, vocabulary) for word in turn.words)
        assert offensive_words(language).isdisjoint(turn.words)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_learned_that_a_blank_is_good_and_repeats_are_bad(language):
    tiles = TILE_SETS[language]
    assert leave_value(tiles, "?") > 10 > leave_value(tiles, "E") > leave_value(tiles, "III") + 10


def test_a_tile_of_several_letters_is_played_and_swapped_in_notation():
    play = Scrabble("Ana", "Luis", language="es")
    play.deal(from_notation("[CH]U[RR]OVZX"))
    assert hints(with_list(play, [from_notation("[CH]U[RR]O")]))[0].endswith(" [CH]U[RR]O")
    with_list(play, ["ES"])
    play.move("Ana", move := hints(play)[0])
    assert move.startswith("swap") and "[CH]" in move


def test_plays_score_as_the_referee_scores_them_with_the_highest_letter_values():
    play = Scrabble("Ala", "Jan", language="pl", letter_values=dict.fromkeys("?AĄŁŻEK", 99))
    play.lay("8H ŻAK")
    options = play.state.options
    plays = play_finder(options, options.words(no_attachments)).all_plays(play.board, "?AĄŁEKM")
    assert any("ł" in found.letters or "ż" in found.letters for found in plays)
    for found in plays[::10]:
        assert found.points == evaluate(play.board, found.draft, options.values).points


def test_hints_follow_the_words_that_the_host_allows_and_forbids():
    play = Scrabble("Ann", "Bob")
    play.deal("QUIZVVW")
    assert hints(play)[0].endswith(" QUIZ")
    options = replace(play.state.options, allowed_words=("VQUIZVW",), forbidden_words=("QUIZ",))
    play.become(replace(play.state, options=options))
    words = [move.split()[1] for move in hints(play)]
    assert words[0] == "VQUIZVW" and "QUIZ" not in words


@pytest.mark.parametrize("level", LEVELS)
def test_with_a_tiny_list_a_bot_takes_any_play_and_otherwise_swaps_all_but_a_blank(level):
    play = with_list(Scrabble("Ann", "Bob"), ["IT"])
    play.deal("?IIUUVV")
    assert play.bot(level).choose(*play.asked("Ann")).endswith(" It")
    with_list(play, ["CAT"])
    assert play.bot(level).choose(*play.asked("Ann")) == "swap IIUUVV"


def test_bots_finish_a_game_by_a_tiny_list():
    play = with_list(Scrabble(*LEVELS), SPELLING_LIST)
    play_out(play)
    assert all(any(t.laid for t in play.state.turns if t.seat == seat) for seat in range(3))
