import codecs
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from qtgames.games.scrabble.tile_sets import LANGUAGES, TILE_SETS
from qtgames.games.scrabble.words.dictionary import dictionary, notice, offensive_words

SAMPLES = tomllib.loads(Path(__file__).with_name("word_samples.toml").read_text(encoding="utf-8"))
OFFENSIVE_ROT13 = {
    "en": "shpxrq betl betvrf avttref",
    "de": "fpurvffr trsvpxg artre uhera",
    "fr": "zreqrf raphyre fnybcr artebf",
    "es": "zvreqnf wbqvqb pbñb znevpba",
    "nl": "trarhxg xhg ubrera artref",
    "pl": "xhejnzv wronć tójab puhwrz",
}
INNOCENT = {
    "en": "assess cocktail analysis grape title class sextet",
    "de": "Marsch Barsch Analyse Vögel Sextett Puffer",
    "fr": "baiser contes culture violon analyse calcul",
    "es": "año cono ampollas disputa pollo análisis",
    "nl": "piste kanker pikant analyse klotsen",
    "pl": "ruch ciotka sukienka szczaw pedał analiza",
}

every_language = pytest.mark.parametrize("language", LANGUAGES)


def split_by(words, language, text):
    """Those of the written words that are among ``words``, and those that are not."""
    found = {word: TILE_SETS[language].spell(word) in words for word in text.split()}
    return [word for word in found if found[word]], [word for word in found if not found[word]]


@every_language
def test_a_list_has_inflections_and_short_words_but_no_names_or_abbreviations(language):
    sample, words = SAMPLES[language], dictionary(language)
    assert split_by(words, language, sample["known"] + sample["rarer"])[1] == []
    assert split_by(words, language, sample["wrong"])[0] == []


@every_language
def test_an_everyday_list_has_what_a_family_knows_and_few_rarer_words(language):
    sample, everyday = SAMPLES[language], dictionary(language, "everyday")
    assert split_by(everyday, language, sample["known"])[1] == []
    among, beyond = split_by(everyday, language, sample["rarer"])
    assert len(among) < len(beyond)


@every_language
def test_every_everyday_word_is_playable_and_inoffensive(language):
    everyday, words = set(dictionary(language, "everyday")), dictionary(language)
    assert all(word in words for word in everyday)
    assert everyday.isdisjoint(offensive_words(language))


@every_language
def test_a_block_list_has_inflections_and_spares_innocent_words(language):
    blocked, offensive = (
        offensive_words(language),
        codecs.decode(OFFENSIVE_ROT13[language], "rot13"),
    )
    assert split_by(blocked, language, offensive)[1] == []
    assert split_by(blocked, language, INNOCENT[language])[0] == []
    assert all(word in dictionary(language) for word in blocked)


@every_language
def test_a_notice_names_the_recipe_and_holds_the_licence(language):
    text = " ".join(notice(language).read_text(encoding="utf-8").split())
    assert f"packaging/words/{language}.toml" in text
    assert all(words in text.lower() for words in ("warrant", "wordfreq", "not a tournament"))


def test_a_word_list_is_read_only_when_its_language_is_used():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
def lists():
    return [path[-11:] for path in opened if path.endswith((".dawg", ".table", ".rot13"))]
import qtgames.games.scrabble.rules.game, qtgames.games.scrabble.bot.player
assert lists() == []
from qtgames.games.scrabble.words.dictionary import dictionary
assert "HAUS" in dictionary("de") and "MAUS" in dictionary("de", "all")
assert [path[:2] for path in lists()] == ["de"]
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
