"""Making up a Scrabble move, with no window."""

from dataclasses import replace

import pytest

import qtgames
from qtgames.client.scrabble.breakdown import draft_breakdown, hint_points
from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.keyboard import KeyboardEntry
from qtgames.client.scrabble.table_words import Answer, TableWords
from qtgames.games.attachments import no_attachments
from qtgames.games.squares import parse_square
from tests.games.scrabble.stacked import stack_the_deal
from tests.waiting import view_where


@pytest.fixture
async def pair(monkeypatch):
    stack_the_deal(monkeypatch, "CATXYZ?", "DOGEEEE")
    async with (
        qtgames.connect("local", name="Alice") as here,
        qtgames.connect("local", name="Bob") as there,
    ):
        alice = await here.create("Friday", game="scrabble", options={"judge": "host"})
        bob = await there.join("Friday")
        await view_where(alice, lambda view: len(view.seats) == 2)
        await alice.start()
        await view_where(bob, lambda view: view.turn == "Alice")
        yield alice, bob


def typed(session, word):
    editor = PlayEditor()
    editor.follow(session.view, live=True, shared=False)
    KeyboardEntry(editor).type(word)
    return editor


async def test_a_draft_is_scored_before_it_is_played(pair):
    state = pair[0].view.state
    draft = {parse_square(at, 15): one for at, one in zip(("h8", "i8", "j8"), "CAT", strict=True)}
    shown = draft_breakdown(state, state.board, draft, {"DOG"})
    assert (shown.total, shown.items) == ("10", (("CAT ✗", "10", "bad"),))
    del draft[parse_square("i8", 15)]
    assert draft_breakdown(state, state.board, draft, None).note == "The tiles must leave no gaps."


async def test_typing_uses_a_blank_for_a_missing_letter_and_the_move_is_sent_once(pair):
    editor = typed(pair[0], "CATS")
    move = editor.finish_turn()
    assert (move.split()[-1], hint_points(editor.state, move)) == ("CATs", 10)
    assert editor.finish_turn() is None
    editor.refused(move)
    assert (editor.draft, editor.can_move) == ({}, True)


async def test_a_draft_out_of_turn_is_kept_but_not_sent(pair):
    editor = typed(pair[1], "DOG")
    with pytest.raises(qtgames.IllegalMove, match="not your turn"):
        editor.finish_turn()
    assert len(editor.draft) == 3


async def test_a_list_that_is_on_its_way_is_said_to_be_and_judges_nothing(pair, tmp_path):
    alice = pair[0]
    await alice.stop()
    (path := tmp_path / "club.txt").write_text("xat\ndog\n")
    await alice.use_words(path)
    await alice.configure({"judge": "dictionary"})
    words = TableWords(replace(alice.view, attachments=no_attachments), hosting=True)
    assert (words.in_force, words.for_drafts) == ("Word list: club.txt, on its way", None)
    assert words.look_up("xat") == Answer("The word list is not here yet.")
