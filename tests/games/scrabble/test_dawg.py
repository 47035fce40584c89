import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.common.errors import BadFile
from qtgames.games.scrabble.tile_sets import ENGLISH, TILE_SETS
from qtgames.games.scrabble.words import dawg
from qtgames.games.scrabble.words.dawg import END, Dawg, pack, walk


def edge(place=1, child=0, *, ends=True, last=True):
    return child << 8 | last << 7 | ends << 6 | place


def stored(root, *edges):
    data = b"".join(number.to_bytes(4, "little") for number in (root << 8, *edges))
    return zlib.compress(b"en\n" + b"".join(data[plane::4] for plane in range(4)))


def chain(length, width=1):
    """Every word of up to ``length`` letters, from the first ``width`` of the alphabet."""
    starts = [0, *range(1, length * width + 1, width)]
    places = range(1, width + 1)
    edges = [edge(place, child, last=place == width) for child in starts[:-1] for place in places]
    return stored(starts[-1], *edges)


@pytest.mark.parametrize(("language", "letters"), [("en", "ABZ"), ("es", "AÑⒸⓇ"), ("pl", "AŁŻ")])
@given(data=st.data())
def test_a_packed_graph_holds_exactly_its_words(language, letters, data):
    lists = st.lists(st.text(letters, min_size=1, max_size=5))
    words, others, tiles = data.draw(lists), data.draw(lists), TILE_SETS[language]
    graph = Dawg(pack(words, tiles), tiles)
    root = graph.inflate()
    assert (list(graph), len(graph)) == (sorted(set(words)), len(set(words)))
    for word in [*words, *others, "", "?"]:
        assert (word in graph) == (word.lower() in graph) == (word in words)
        assert (END in walk(root, word)) == (word in words)


@pytest.mark.parametrize("word", ["", "ab", "AÄ", "A?", "A" * 16])
def test_what_the_tiles_cannot_spell_is_never_packed_as_something_else(word):
    with pytest.raises(ValueError, match="not a word of these tiles"):
        pack(["OK", word], ENGLISH)


def test_packing_reports_its_progress_and_stops_when_the_report_raises():
    words, reports = list(Dawg(chain(3, 20), ENGLISH)), []

    def cancel_late(done, total):
        reports.append((done, total))
        if done > total / 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        pack(words, ENGLISH, cancel_late)
    assert reports == [(done, 8420) for done in (0, 2000, 4000, 6000)]


@pytest.mark.parametrize("limit", ["MOST_WORDS", "MOST_EDGES"])
def test_a_list_that_a_guest_would_refuse_is_not_packed(monkeypatch, limit):
    monkeypatch.setattr(dawg, limit, 2)
    with pytest.raises(BadFile, match="too large"):
        pack(["AB", "CD", "EF"], ENGLISH)


BROKEN = {
    "not compressed": (b"words", "cannot be unpacked"),
    "cut short": (chain(3)[:-2], "does not end"),
    "with more behind it": (chain(3) + b"x", "does not end"),
    "half an edge": (zlib.compress(b"en\nxx"), "does not end"),
    "empty": (stored(0), "empty"),
    "other tiles": (pack(["JA"], TILE_SETS["de"]), "another language"),
    "a cycle": (stored(1, edge(child=1)), "link"),
    "an edge out of range": (stored(1, edge(child=9)), "link"),
    "a root out of range": (stored(9, edge()), "link"),
    "into the middle of a node": (stored(3, edge(last=False), edge(2), edge(child=2)), "link"),
    "a dead end": (stored(1, edge(ends=False)), "link"),
    "an unfinished node": (stored(1, edge(last=False)), "link"),
    "a letter twice": (stored(1, edge(last=False), edge()), "letter"),
    "no such tile": (stored(1, edge(27)), "letter"),
    "a blank": (stored(1, edge(0)), "letter"),
    "sixteen letters": (chain(16), "too long"),
    "few edges that spell too many words": (chain(15, 26), "too large"),
    "a bomb": (zlib.compress(b"en\n" + bytes(4 * dawg.MOST_EDGES + 4), 1), "too large"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_an_unsound_graph_is_refused_with_the_cause(fault):
    packed, cause = BROKEN[fault]
    with pytest.raises(BadFile, match=cause):
        Dawg.checked(packed, ENGLISH)


@given(
    st.integers(0, 4), st.lists(st.integers(0, 0x3FF).map(lambda bits: bits & ~0x3C), max_size=4)
)
def test_whatever_passes_the_check_can_be_walked_to_its_end(root, edges):
    try:
        graph = Dawg.checked(stored(root, *edges), ENGLISH)
    except BadFile:
        return
    words, inflated = list(graph), graph.inflate()
    assert len(set(words)) == len(graph)
    assert all(word in graph and END in walk(inflated, word) for word in words)


def test_a_word_may_span_the_board():
    assert "A" * 15 in Dawg.checked(chain(15), ENGLISH)
