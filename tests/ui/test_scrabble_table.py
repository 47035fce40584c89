"""The host as judge, a shared screen, watchers, take-backs and the viewer."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPushButton

from qtgames.ui.viewer.window import Viewer
from tests.games.scrabble.stacked import stack_the_deal
from tests.ui.people import LEFT
from tests.ui.scrabble_players import Key, Player, gather, start


@pytest.fixture(autouse=True)
def deal(monkeypatch):
    stack_the_deal(monkeypatch, "?ACEETX", "DGINORS")


def to_judge(player):
    words = player.board.side.judging.words
    player.until(words.isVisible)
    items = map(words.topLevelItem, range(words.topLevelItemCount()))
    return {item.text(0): item.checkState(0) == Qt.CheckState.Checked for item in items}


def untick(player, word):
    words = player.board.side.judging.words
    (item,) = words.findItems(word, Qt.MatchFlag.MatchExactly)
    row = words.visualItemRect(item)
    QTest.mouseClick(words.viewport(), LEFT, pos=QPoint(row.left() + 9, row.center().y()))


def share_screen(people, player, name):
    player.choose("Add Player on This Computer", player.table)
    player.type(player.dialog().findChild(QLineEdit), name)
    player.press("OK", player.dialog())
    people.until(lambda: name in player.view.seats and player.board.shared)


def test_one_unticked_word_rejects_the_play_and_the_table_stays_live(people):
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.configure(judge="host")
    alice.keys("xat", Key.Key_Return)
    assert to_judge(alice) == {"XAT": True}
    alice.keys(Key.Key_Return, Key.Key_Return)
    people.until(lambda: bob.view.turn == "Bob")

    bob.tap("i9")
    bob.keys("no", Key.Key_Return)
    assert to_judge(alice) == {"NO": True, "AN": True, "TO": True}
    people.until(lambda: alice.tiles("JUDGED") == bob.tiles("JUDGED") == {"i9": "N", "j9": "O"})
    assert not bob.board.side.judging.isVisible()
    untick(alice, "AN")
    bob.type(bob.table.chat.entry, "please")
    QTest.keyClick(bob.table.chat.entry, Key.Key_Return)
    bob.drag("i9", 0)
    bob.drag(6, 5)
    alice.drag(1, "a1")
    people.until(lambda: "Bob: please" in alice.chat)
    assert to_judge(alice) == {"NO": True, "AN": False, "TO": True}
    alice.press("Confirm", alice.table)
    people.until(lambda: bob.status == "Your turn. The host declined AN. Bob plays again.")
    assert (bob.rack, bob.draft) == ("DGINOSR", {})
    people.until(lambda: not alice.board.side.judging.isVisible())
    assert list(alice.draft) == ["a1"]


def test_a_host_who_only_watches_judges_and_sees_no_rack(people):
    (first,) = gather(people, "First")
    host = Player(people, people.start("Host", join="Friday", watch=True))
    people.until(lambda: "Host" in first.view.members)
    first.quit()
    alice = Player(people, people.start("Alice", join="Friday"))
    people.until(lambda: "Alice" in host.view.seats and host.view.hosting)
    host.table.menus.add_bot.trigger()
    people.until(lambda: len(host.view.seats) == 2)
    host.configure(judge="host")
    start(people, [host, alice])
    alice.keys("xat", Key.Key_Return)
    assert (to_judge(host), host.rack) == ({"XAT": True}, "")
    host.press("Confirm", host.table)
    people.until(lambda: alice.view.scores["Alice"] == 20)


def test_a_shared_screen_covers_each_rack_until_its_owner_looks(people):
    (sofa,) = gather(people, "Alice", address="local")
    share_screen(people, sofa, "Bob")
    sofa.configure(judge="host")
    start(people, [sofa])
    sofa.keys("c", Key.Key_Return)
    sofa.drag(1, "h8")
    assert (sofa.rack, sofa.draft) == ("#######", {})
    assert sofa.board.tiles.counts.unseen.text() == "100"
    assert "Rack:" not in sofa.board.accessibleDescription()
    sofa.tap(3)
    assert sofa.rack == "?ACEETX"
    sofa.drag(6, 0)
    sofa.keys("cat", Key.Key_Return)
    sofa.press("Confirm", sofa.table)
    people.until(lambda: sofa.view.me == "Bob" and sofa.state.turns)
    assert sofa.rack == "#######"
    sofa.keys(Key.Key_Space)
    assert sofa.rack == "DGINORS"
    sofa.tap("k8")
    sofa.keys("s", Key.Key_Return)
    assert to_judge(sofa) == {"CATS": True}
    sofa.press("Confirm", sofa.table)
    people.until(lambda: sofa.view.me == "Alice" and len(sofa.state.turns) == 2)
    assert sofa.rack == "#######"
    sofa.keys(Key.Key_Space)
    assert sofa.rack.startswith("X?EE")


def test_a_double_click_neither_passes_twice_nor_clears_the_finished_board(people):
    (alice,) = start(people, gather(people, "Alice", address="local"))
    moves = []
    alice.board.moved.connect(moves.append)
    for turns, then_under_the_pointer in enumerate(("Pass", "Pass", "Clear Board"), 1):
        alice.pass_turn()
        people.until(lambda turns=turns: len(alice.state.turns) >= turns)
        buttons = alice.table.findChildren(QPushButton)
        (button,) = (one for one in buttons if one.text() == then_under_the_pointer)
        people.until(button.isEnabled)
        QTest.mouseDClick(button, LEFT)  # Only the second press.
        QTest.mouseRelease(button, LEFT)
        people.qtbot.wait(1)
        assert (moves, alice.open_dialogs()) == (["pass"] * turns, [])
    assert alice.view.over


def test_a_turn_is_taken_back_if_the_other_player_agrees(people):
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.play("h8", "cat")
    alice.choose("Take Back", alice.table)
    people.until(lambda: bob.banner == "Alice asks to take back their last turn.")
    bob.press("Accept", bob.table)
    people.until(lambda: not alice.state.turns)
    assert "".join(sorted(alice.rack)) == "?ACEETX"


def test_an_unfinished_game_exports_no_rack_and_opens_in_the_viewer(people, tmp_path):
    alice, bob = start(people, gather(people, "Alice", "Bob"))
    alice.play("h8", "cat")
    people.until(lambda: bob.view.turn == "Bob")
    bob.play("k8", "s")
    people.until(lambda: len(alice.state.turns) == 2)
    path = tmp_path / "friday.gcg"
    alice.choose("Export Record", alice.table)
    alice.pick_file(path)
    people.until(path.exists)
    assert path.read_text().splitlines()[1:] == [
        "#player1 Alice Alice",
        "#player2 Bob Bob",
        ">Alice: ACT 8H CAT +10 10",
        ">Bob: S 8H ...S +6 6",
    ]

    people.run(alice.desktop.open_file(path))
    viewer = alice.desktop.front
    assert isinstance(viewer, Viewer)
    reader = Player(people, SimpleNamespace(table=viewer))
    assert (reader.tiles("LATEST"), reader.rack) == ({"k8": "S"}, "")
    viewer.slider.setValue(0)
    reader.drag(0, "h8")
    assert (reader.rack, reader.draft, reader.tiles("PLAIN")) == ("ACT", {}, {})
