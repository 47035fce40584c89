"""Typing the tiles of other languages, on any keyboard."""

import pytest

import qtgames
from qtgames.client.scrabble.blanks import marked_plays
from qtgames.client.scrabble.breakdown import hint_points
from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.keyboard import KeyboardEntry
from qtgames.client.scrabble.narration import spoken_rack
from qtgames.games.scrabble.tile_sets import from_notation, to_notation
from tests.games.scrabble.stacked import stack_the_deal


@pytest.fixture
async def holding(monkeypatch):
    async with qtgames.connect("local", name="Ana") as lobby:

        async def holding(language, rack):
            stack_the_deal(monkeypatch, from_notation(rack))
            options = {"language": language, "judge": "none"}
            session = await lobby.create("Friday", game="scrabble", options=options)
            await session.start()
            editor = PlayEditor()
            editor.follow(session.view, live=True, shared=False)
            return editor, KeyboardEntry(editor), session

        yield holding


def press(entry, keys):
    """Capitals are typed with Shift."""
    for key in keys:
        entry.type(key, blank=key.isupper())


def laid(editor):
    return to_notation("".join(letter for _square, letter in sorted(editor.draft.items())))


@pytest.mark.parametrize(
    ("language", "rack", "keys", "wanted"),
    [
        ("es", "[CH]CHAOST", "chao", "[CH]AO"),
        ("es", "[CH]AEIOST", "chao", "[CH]AO"),
        ("es", "[CH]?AEIOS", "chao", "[CH]AO"),
        ("es", "[CH]?AEIOS", "CHao", "[ch]AO"),
        ("es", "?CHAEIO", "chao", "[ch]AO"),
        ("es", "CHAEIOS", "chao", "CHAO"),
        ("es", "[RR]RRAEOP", "perrar", "PE[RR]AR"),
        ("es", "[LL]LLAEOP", "lll", "[LL]L"),
        ("es", "ÑNAEIOS", "ñán", "ÑAN"),
        ("es", "ÑNAEIOS", "an'on", "AÑON"),
        ("de", "ÄASSEGM", "mäßa", "MÄSSA"),
        ("de", "ÄBRSEGM", "bar", "BÄR"),
        ("de", "Ä?BRSEG", "bar", "BaR"),
        ("de", "Ä?BRSEG", "ba'r", "BÄR"),
        ("de", "ÄA?BRSE", "bA'r", "BäR"),
        ("fr", "OEUFCAS", "œufçà", "OEUFCA"),
        ("pl", "ZŹŻŁAOS", "z'", "Ź"),
        ("pl", "ZŹŻŁAOS", "z''", "Ż"),
        ("pl", "ZŹŻŁAOS", "z'''ł", "ZŁ"),
        ("en", "CHAOSET", "ch'é", "CHE"),
    ],
)
async def test_keys_lay_the_tiles_that_a_writer_means(holding, language, rack, keys, wanted):
    editor, entry, session = await holding(language, rack)
    press(entry, keys)
    assert laid(editor) == wanted
    if len(editor.draft) > 1:
        await session.play(editor.finish_turn())
        assert session.view.last_move == f"8H {wanted}"


async def test_letters_join_only_if_typed_one_straight_after_the_other(holding):
    editor, entry, _session = await holding("es", "[CH]CHAOST")
    press(entry, "c")
    editor.turn_caret()
    press(entry, "h")
    assert laid(editor) == "CH"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("k", "This language has no tile K."), ("ñ", "no Ñ, and no"), ("c'", "no CH, and no")],
)
async def test_a_tile_that_cannot_be_laid_is_named(holding, keys, reason):
    _editor, entry, _session = await holding("es", "CNAEIOS")
    with pytest.raises(qtgames.IllegalMove, match=reason):
        press(entry, keys)


@pytest.mark.parametrize(
    ("keys", "move"), [("ch", "swap [CH]"), ("cc", "swap C[CH]"), ("hcn", "swap CHÑ")]
)
async def test_a_swap_is_typed_in_the_same_way(holding, keys, move):
    editor, entry, session = await holding("es", "[CH]CHÑOST")
    editor.toggle_swapping()
    press(entry, keys)
    assert editor.finish_turn() == move
    await session.play(move)


async def test_the_rack_sorts_by_its_alphabet_and_is_read_out_in_plain_letters(holding):
    editor, _entry, session = await holding("es", "?[CH][LL]ÑZDA")
    editor.sort()
    assert spoken_rack(editor) == "Rack: A, CH, D, LL, Ñ, Z, blank."
    later = PlayEditor()
    later.follow(session.view, live=True, shared=False, ranks=editor.rack.ranks)
    assert spoken_rack(later) == spoken_rack(editor)


async def test_a_hint_with_a_long_tile_is_laid_out_scored_and_listed(holding):
    editor, _entry, _session = await holding("es", "?[CH][LL]ÑZDA")
    editor.try_out("8H [CH]A[rr]")
    assert (laid(editor), hint_points(editor.state, "8H [CH]A[rr]")) == ("[CH]A[rr]", 12)
    assert marked_plays("8H [CH]A[rr]ñ, for 12") == "8H CHA[RR][Ñ], for 12"
    editor.try_out("swap [LL]?")
    assert editor.finish_turn() == "swap ?[LL]"
