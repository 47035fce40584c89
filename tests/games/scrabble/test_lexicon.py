from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.games.attachments import digest_of, no_attachments
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.compiled_list import CompiledList, check_compiled, compile_words
from qtgames.games.scrabble.words.dawg import END, walk
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.scrabble.words.lexicon import WordsMissing
from tests.games.scrabble.word_lists import PAIRS

WORDS = st.sets(st.text("ABC", min_size=2, max_size=4), max_size=12)


def own(entries, **options):
    data = compile_words(
        entries if isinstance(entries, dict) else dict.fromkeys(entries, ""), ENGLISH
    )
    return ScrabbleOptions(word_list=digest_of(data), **options).words(lambda digest: data)


def spelled(node, start=""):
    assert node or not start, "a branch leads to no word"
    later = (spelled(child, start + tile) for tile, child in node.items() if tile != END)
    return ({start} if END in node else set()).union(*later)


@given(WORDS.filter(bool), WORDS, WORDS)
def test_the_graph_has_exactly_the_words_that_the_referee_allows(listed, allowed, forbidden):
    words = own(listed, allowed_words=allowed - forbidden, forbidden_words=forbidden)
    everything = listed | allowed | forbidden
    assert spelled(words.graph()) == everything - forbidden == {w for w in everything if w in words}
    assert spelled(own(listed).graph()) == listed


def test_house_words_change_the_built_in_list_for_that_table_alone():
    house = ScrabbleOptions(allowed_words=("zzq",), forbidden_words=("cat",)).words(no_attachments)
    usual = ScrabbleOptions().words(no_attachments)
    for words, found in (house, [True, False, True]), (usual, [False, True, True]):
        graph = words.graph(everyday=True)
        assert [END in walk(graph, word) for word in ("ZZQ", "CAT", "CATS")] == found


def test_a_lists_everyday_words_are_those_that_people_know_unless_they_are_too_few():
    known = set(islice(dictionary("en", "everyday"), 2_500))
    assert spelled(own(known | {"ZZQ"}).graph(everyday=True)) == known
    assert spelled(own({"CAT", "ZZQ"}).graph(everyday=True)) == {"CAT", "ZZQ"}


def test_every_definition_is_found_and_no_other():
    entries = {pair: f"the pair {pair}" * (number % 3) for number, pair in enumerate(PAIRS)}
    words = own(entries, word_list_name="club.txt")
    assert {pair: words.definition(pair.lower()) for pair in PAIRS} == entries
    assert (words.definition("A"), words.definition("ZZZ"), words.title) == ("", "", "club.txt")


def test_the_same_words_give_the_same_list_in_any_order():
    one, other = (dict.fromkeys(words, "two") for words in (PAIRS, reversed(PAIRS)))
    assert compile_words(one, ENGLISH) == compile_words(other, ENGLISH)


def test_a_list_that_has_not_arrived_is_never_replaced_by_another():
    with pytest.raises(WordsMissing):
        ScrabbleOptions(word_list="ab" * 32).words(no_attachments)


def test_damaged_bytes_are_refused_or_else_are_safe_to_use():
    data = compile_words({"CAT": "a pet", "DOG": "another"}, ENGLISH)
    refused = 0
    for place in range(len(data)):
        damaged = data[:place] + bytes([data[place] ^ 0x15]) + data[place + 1 :]
        try:
            check_compiled(damaged)
        except BadFile:
            refused += 1
        else:
            assert list(CompiledList(damaged).words) == ["CAT", "DOG"]
            assert CompiledList(damaged).definition("CAT") in ("a pet", "")
    assert refused > len(data) / 2


def test_a_list_that_would_be_too_large_to_send_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ATTACHMENT_BYTES", 200)
    with pytest.raises(BadFile, match="too large to send"):
        compile_words(dict.fromkeys(PAIRS, "two letters"), ENGLISH)
