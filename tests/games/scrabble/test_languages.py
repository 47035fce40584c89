"""Each language's tiles, through the rules."""

import pytest

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.tile_sets import (
    EVERY_LETTER,
    LANGUAGES,
    TILE_SETS,
    from_notation,
    to_notation,
)
from qtgames.games.values import Phase
from tests.games.scrabble.playing import Scrabble


def test_each_set_has_its_number_of_tiles_and_every_letter_has_a_lower_case():
    sizes = {code: len(tiles.full) for code, tiles in TILE_SETS.items()}
    assert sizes == dict.fromkeys(TILE_SETS, 100) | dict.fromkeys(("de", "fr", "nl"), 102)
    assert set(EVERY_LETTER) == {letter for tiles in TILE_SETS.values() for letter in tiles.letters}
    assert all(x.lower().islower() and x.lower().upper() == x for x in EVERY_LETTER)


@pytest.mark.parametrize(
    ("language", "word", "tiles"),
    [
        ("en", "café", "CAFE"),
        ("de", "Größe", "GRÖSSE"),
        ("de", "Ka\u0308se", "KÄSE"),
        ("fr", "cœur", "COEUR"),
        ("es", "chorrillo", "[CH]O[RR]I[LL]O"),
        ("es", "añadió", "AÑADIO"),
        ("es", "kilo", None),
        ("nl", "\u0133s", "IJS"),
        ("pl", "łąka", "ŁĄKA"),
        ("pl", "quiz", None),
        ("ca", "col·legi", "CO[L·L]EGI"),
        ("en", "don't", None),
    ],
)
def test_a_written_word_becomes_its_languages_tiles(language, word, tiles):
    spelt = TILE_SETS[language].spell(word)
    assert (spelt and to_notation(spelt)) == tiles


def test_a_tile_of_several_letters_is_one_square_and_is_written_in_brackets():
    play = Scrabble("Ann", "Bob", language="es", judge="none")
    play.deal(from_notation("[CH]O?O[LL]Ñ"))
    with pytest.raises(IllegalMove, match=r"The tile CH is written \[CH\]"):
        play.move("Ann", "8H CHO")
    play.move("Ann", "8H [CH]O[rr]O")
    assert (play.summary.last_move, play.state.scores) == ("8H [CH]O[rr]O", (14, 0))
    assert "CHORRO" in GAME.notices(GAME.replay(play.state)[0], play.state)[0]
    play.move("Bob", "pass keep")
    play.move("Ann", "swap [ll]ñ")
    play.check_tiles()


def test_a_blank_cannot_stand_for_another_languages_letter():
    play = Scrabble("Ann", "Bob", judge="none")
    play.deal("A?")
    with pytest.raises(IllegalMove, match="no tile Ñ"):
        play.move("Ann", "8H Añ")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sealed_rack_is_as_long_whatever_it_holds_and_a_game_ends(language):
    play = Scrabble("Ann", "Bob", language=language, judge="none")
    lengths = set()
    while play.state.phase is Phase.PLAYING:
        lengths |= {
            len(r.box) / n for r, n in zip(play.state.racks, play.state.counts, strict=True)
        }
        play.dump()
        play.check_tiles()
    assert (len(lengths), play.state.ending) == (1, "out")


def test_letter_values_are_those_of_the_language():
    play = Scrabble("Ann", language="es", letter_values={"ch": 9, "ñ": 1})
    assert play.state.options.letter_values == {"[CH]": 9, "Ñ": 1}
    with pytest.raises(Refused, match="no tile K"):
        play.configure(letter_values={"K": 1})


def test_a_language_without_a_word_list_cannot_be_played():
    with pytest.raises(Refused, match="no Norwegian word list"):
        Scrabble("Ann", language="no")


def test_the_host_can_allow_and_forbid_words_until_the_language_changes():
    play = Scrabble("Ann", "Bob", allowed_words=["catz"], forbidden_words=["Cat"])
    with pytest.raises(IllegalMove, match="The host has forbidden CAT"):
        play.lay("8H CAT")
    play.lay("8H CATZ")
    with pytest.raises(Refused, match="not 2 to 15"):
        play.configure(allowed_words=["a b"])
    play.move("Ann", "resign")
    play.configure(language="de")
    assert (play.state.options.allowed_words, play.state.turns) == ((), ())


@pytest.mark.parametrize(
    ("move", "reason"),
    [("8H [CH]OOO", "CHOOO is not in the dictionary"), ("8H CHO", "CH is one tile")],
)
def test_a_refused_word_is_named_in_plain_letters(move, reason):
    play = Scrabble("Ann", "Bob", language="es")
    with pytest.raises(IllegalMove, match=reason):
        play.lay(move)
