"""Other languages, a host's word list, single words and challenges, at real windows."""

import asyncio

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QInputMethodEvent, QKeyEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QProgressBar, QToolTip

from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import from_notation
from qtgames.storage.settings import update_settings
from qtgames.ui.toolkit import word_list_box
from tests.games.scrabble.stacked import stack_the_deal
from tests.ui.people import labels
from tests.ui.scrabble_players import Key, Player, gather, start
from tests.ui.test_fit import SMALL

RIGHT = Qt.MouseButton.RightButton


@pytest.fixture(autouse=True)
def deal(monkeypatch):
    stack_the_deal(monkeypatch, "?ACEETX", "DGINORS")


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.txt"
    path.write_text("XAT\ta <b>carved</b> pole\nXATS\tpoles\nDOG\ta pet\nX-RAY\ta picture\n")
    return path


def usually(**options):
    update_settings(lambda old: old._replace(options={"scrabble": options}))


def compose(widget, text):
    """As a dead key and a letter do."""
    assert widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(widget, event)


def look_up(player, word):
    player.choose("Look Up a Word", player.table)
    player.type(player.board.tiles.query, word)
    return player.board.tiles.answer.text()


def news(player):
    return " / ".join(labels(player.board.side.news))


def test_spanish_tiles_are_typed_composed_and_chosen_and_always_shown_plain(people, monkeypatch):
    stack_the_deal(monkeypatch, from_notation("?[CH]ÑAAOS"))
    usually(language="es", judge="none")
    (ana,) = gather(people, "Ana", address="local")
    assert ana.breakdown.title == "Spanish"
    start(people, [ana])
    assert "1 LL" in ana.board.tiles.counts.letters.accessibleDescription()
    ana.keys("cha")
    compose(ana.board, "ñ")
    ana.drag(0, "k8")
    ana.name_blank("rr")
    assert ana.breakdown.items[0].text == "CHAÑ[RR]"
    ana.tap("k8")
    compose(ana.dialog().focusWidget(), "ó")
    people.until(lambda: ana.draft["k8"] == "o")
    ana.press("Done", ana.table)
    assert people.until(lambda: ana.table.moves.topLevelItem(0)).text(2) == "8H CHAÑ[O]"
    ana.tap("j8", RIGHT)
    assert ana.board.tiles.query.text() == "CHAÑO"


def test_a_letter_typed_with_altgr_is_no_shortcut(people, monkeypatch):
    stack_the_deal(monkeypatch, "ŁLAOSEK")
    usually(language="pl", judge="none")
    (ola,) = start(people, gather(people, "Ola", address="local"))
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    for text in "łl":
        QApplication.sendEvent(ola.board, QKeyEvent(QEvent.Type.KeyPress, Key.Key_L, held, text))
    assert ola.draft == {"h8": "Ł"}


def test_a_list_picked_in_the_lobby_rules_the_table_and_is_offered_again(people, club):
    alice = Player(people, people.start("Alice"))
    alice.press("Scrabble")
    alice.type(alice.lobby.form.session_name, "Friday")
    alice.press("More")
    more = alice.dialog()
    alice.press("File", more)
    alice.pick_file(club)
    told = alice.answer("Use This List")
    assert all(part in told for part in ("3 words", "X-RAY", "sent to everyone"))
    people.until(lambda: more.form.values()["word_list_name"] == "club.txt")
    alice.press("OK", more)
    people.until(lambda: alice.lobby.form.unseen.text() == "1 more option set")
    alice.press("New")
    assert alice.view.options["word_list_name"] == "club.txt"
    bob = Player(people, people.start("Bob", join="Friday"))
    people.until(lambda: bob.breakdown.note == "Word list: club.txt")
    start(people, [alice, bob])
    alice.play("h8", "xat")
    people.until(lambda: bob.view.turn == "Bob")
    assert look_up(bob, "cat") == "✗ Not in club.txt"
    bob.tap("i8", RIGHT)
    assert bob.board.tiles.definition.text() == "a <b>carved</b> pole"
    at = bob.point("i8")
    QApplication.sendEvent(bob.board.canvas, QHelpEvent(QEvent.Type.ToolTip, at, at))
    tip = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    assert tip == "XAT: a <b>carved</b> pole"
    again = people.start("Alice")
    again.press("More")
    lists = again.dialog().findChild(object, "word_list")
    assert (lists.itemText(0), lists.currentText()) == ("Built-in", "club.txt (3 words)")
    again.dialog().findChild(object, "language").setCurrentText("German")
    assert (lists.count(), lists.currentText()) == (1, "Built-in")


def test_between_games_the_host_changes_the_list_and_a_bad_file_changes_nothing(people, club):
    alice, bob = gather(people, "Alice", "Bob")
    (empty := club.with_name("figures.txt")).write_text("1\n2\n")
    alice.choose("Word List", alice.table)
    dialog = alice.dialog()
    alice.press("File", dialog)
    alice.pick_file(empty)
    assert alice.answer("OK") and not dialog.changes
    alice.press("File", dialog)
    alice.pick_file(club)
    alice.answer("Use This List")
    people.until(lambda: dialog.changes)
    alice.press("OK", dialog)
    people.until(lambda: bob.breakdown.note == "Word list: club.txt")
    bob.choose("Word List", bob.table)
    assert not bob.dialog().box.isEnabled()
    alice.choose("Word List", alice.table)
    alice.dialog().box.lists.setCurrentText("Built-in")
    alice.press("OK", alice.dialog())
    people.until(lambda: bob.breakdown.note == "Built-in word list")


def test_reading_a_list_shows_how_far_it_is_and_can_be_cancelled(people, club, monkeypatch):
    cancelled = []

    async def slow(path, language, progress):
        progress(0.4)
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.append(path)

    monkeypatch.setattr(word_list_box, "compile_list", slow)
    (alice,) = gather(people, "Alice", address="local")
    alice.choose("Word List", alice.table)
    dialog = alice.dialog()
    alice.press("File", dialog)
    alice.pick_file(club)
    bar = people.until(lambda: dialog.findChild(QProgressBar))
    people.until(lambda: bar.value() == 40)
    alice.press("Cancel", bar.window())
    people.until(lambda: cancelled)
    assert (dialog.isVisible(), dialog.changes) == (True, {})


def test_the_host_allows_a_refused_word_forbids_another_and_undoes_both(people):
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.keys("xat", Key.Key_Return)
    people.until(lambda: news(alice) == "Allow XAT at this table?")
    alice.press("Allow", alice.table)
    people.until(lambda: bob.view.options["allowed_words"] == ("XAT",) and not news(alice))
    alice.keys(Key.Key_Return)
    people.until(lambda: bob.view.turn == "Bob")
    assert look_up(alice, "to") == "✓ In the dictionary"
    alice.press("Forbid", alice.table)
    people.until(lambda: bob.view.options["forbidden_words"])
    bob.tap("j9")
    bob.keys("o", Key.Key_Return)
    people.until(lambda: bob.status == "The host has forbidden TO.")
    assert (look_up(bob, "to"), news(bob)) == ("✗ The host forbids it", "")
    assert not bob.board.tiles.overrule.isVisible()
    alice.press("Stop Forbidding", alice.table)
    people.until(lambda: bob.board.tiles.answer.text() == "✓ In the dictionary")
    alice.choose("Word List", alice.table)
    dialog = alice.dialog()
    alice.click_row(dialog.words, 0)
    alice.press("Undo", dialog)
    alice.press("OK", dialog)
    people.until(lambda: not bob.view.options["allowed_words"])


def test_with_challenges_nothing_tells_a_word_and_each_outcome_is_shown(people):
    usually(challenge="double")
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.keys("xat")
    assert alice.breakdown.items == (("XAT", "20", "plain"),)
    alice.keys(Key.Key_Return)
    people.until(lambda: bob.buttons.get("Challenge"))
    assert not alice.buttons.get("Challenge")
    bob.tap("h8", RIGHT)
    assert bob.status == "In a game with challenges, no word can be looked up."
    assert not (bob.board.tiles.query.isEnabled() or bob.command("Look Up a Word").isEnabled())
    bob.press("Challenge", bob.table)
    off = "Challenged off: XAT / Alice takes the tiles back, and scores nothing."
    people.until(lambda: news(alice) == news(bob) == off)
    assert ("".join(sorted(alice.rack)), alice.tiles("LATEST")) == ("?ACEETX", {})
    bob.play("h8", "dog")
    people.until(lambda: alice.buttons.get("Challenge"))
    assert (news(alice), news(bob)) == (off, "")
    alice.press("Challenge", alice.table)
    stands = "The play stands: DOG / Alice challenged it, and loses a turn."
    people.until(lambda: news(alice) == news(bob) == stands and bob.view.turn == "Bob")
    people.run(alice.table.local.first.stop())
    assert look_up(bob, "dog") == "✓ In the dictionary"


def test_someone_whose_turn_it_is_not_can_challenge(people):
    usually(challenge="five")
    alice, bob, cy = start(people, gather(people, "Alice", "Bob", "Cy"))
    bob.table.resize(SMALL)
    bob.drag(0, "a1")
    alice.play("h8", "cat")
    cy.press("Challenge", cy.table)
    people.until(lambda: news(alice).endswith("Cy challenged it, and Alice gains 5."))
    people.until(lambda: news(bob) and bob.table.minimumSizeHint().height() <= SMALL.height())
    assert (bob.table.size(), bob.draft) == (SMALL, {"a1": "D"})


@pytest.mark.parametrize(("answer", "over"), [("Let It Stand", True), ("Challenge", False)])
def test_the_play_that_goes_out_is_put_to_the_others(people, monkeypatch, answer, over):
    def gone_out(state):  # As if the bag were empty and XAT the last of Alice's tiles.
        return 0 if state.last_play else None

    monkeypatch.setattr(ScrabbleState, "gone_out", property(gone_out))
    usually(challenge="single")
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.play("h8", "xat")
    people.until(lambda: bob.banner == "Alice went out with XAT. Bob, does it stand?")
    assert (alice.banner, bob.status) == ("", "Challenge the last play, or let it stand.")
    bob.press(answer, bob.table.banner)
    people.until(lambda: not bob.banner and not alice.state.open_play)
    assert alice.view.over == over


def test_with_challenges_there_are_no_hints(people):
    usually(challenge="single")
    (alice,) = gather(people, "Alice", address="local")
    people.run(alice.table.commands.add_bot("easy"))
    start(people, [alice])
    people.until(lambda: "Challenge" in alice.buttons and alice.view.turn == "Alice")
    people.until(lambda: alice.command("Resign").isEnabled())
    assert not alice.command("Hint").isVisible()


def test_a_game_that_only_the_host_ends_has_a_button_for_that(people):
    usually(endless=True)
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.press("End Game", alice.table)
    assert "End Game" not in bob.buttons
    alice.answer("Stop")
    people.until(lambda: bob.view.over)
