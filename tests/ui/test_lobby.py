from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMessageBox

from qtgames.session.branches import branch
from qtgames.storage import history
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit.theme import theme
from tests.ui.people import labels


def host(people, session="Friday", **more):
    return people.run(people.script("Hosting").create(session, **more))


def test_join_needs_a_selection_and_new_needs_a_name_but_quit_is_always_there(people):
    alice = people.start("Alice")
    lobby = alice.lobby

    def enabled():
        return lobby.join.isEnabled(), lobby.form.new.isEnabled(), lobby.quit.isEnabled()

    assert (lobby.windowTitle(), enabled()) == ("qtgames", (False, True, True))
    alice.type(lobby.form.session_name, "   ")
    assert enabled() == (False, False, True)
    alice.type(lobby.form.session_name, "Mine")
    assert enabled() == (False, True, True)
    host(people)
    alice.select("Nearby")
    assert enabled() == (False, True, True)
    alice.select("Friday")
    assert enabled() == (True, True, True)
    assert lobby.password.echoMode() == QLineEdit.EchoMode.Password
    alice.click(lobby.quit)
    people.until(alice.running.done)


def test_sessions_come_and_go_marked_open_or_secure_without_moving_the_selection(people):
    alice = people.start("Alice")
    assert "Make one with New" in people.until(alice.lobby.sessions.advice.text)
    middle = host(people, "Middle")
    alice.select("Middle")
    first = host(people, "Early", game="gomoku", password="tea")
    host(people, "Zulu")
    expected = [
        ("Nearby",),
        ("Early", "Gomoku · 1 here", "1 seat", "Secure"),
        ("Middle", "Take 4 · Hosting", "Open"),
        ("Zulu", "Take 4 · Hosting", "Open"),
    ]
    people.until(lambda: alice.rows() == expected)
    assert alice.lobby.sessions.chosen.listing.name == "Middle"
    people.run(first.leave())
    people.until(lambda: len(alice.rows()) == 3)
    assert alice.lobby.sessions.chosen.listing.name == "Middle"
    people.run(middle.leave())
    people.until(lambda: len(alice.rows()) == 2)
    assert not alice.lobby.join.isEnabled()


def test_joining_an_open_session_ignores_both_boxes(people):
    host(people)
    alice = people.start("Alice")
    alice.type(alice.lobby.form.session_name, "Something else")
    alice.type(alice.lobby.password, "needless")
    alice.select("Friday")
    alice.press("Join")
    assert alice.table.windowTitle() == "Friday — Alice — Take 4"
    assert not alice.lobby.isVisible()


def test_a_secure_session_asks_for_its_password_until_it_is_right(people):
    session = host(people, password="tea")
    alice = people.start("Alice")
    alice.select("Friday")
    alice.press("Join")
    alice.give_password("coffee")
    people.until(lambda: "That is not the password for “Friday”." in labels(alice.dialog()))
    alice.press("Cancel", alice.dialog())
    people.until(lambda: not alice.desktop.lobby.jobs)
    assert (alice.lobby.isVisible(), session.view.members) == (True, ("Hosting",))
    alice.type(alice.lobby.password, "cocoa")
    alice.press("Join")
    alice.give_password("tea")
    assert alice.view.members == ("Hosting", "Alice")


def test_new_with_a_listed_name_shows_an_error_and_returns(people):
    host(people, "<b>Friday</b>")
    alice = people.start("Alice")
    alice.type(alice.lobby.form.session_name, "<b>Friday</b>")
    alice.press("New")
    assert alice.dialog(QMessageBox).textFormat() == Qt.TextFormat.PlainText
    assert "already a session called “<b>Friday</b>”" in alice.answer("OK")
    assert alice.lobby.isVisible()
    assert not alice.desktop.tables


def test_new_makes_an_open_session_without_a_password_and_a_secure_one_with(people):
    for name, password in (("Open", ""), ("Shut", "tea")):
        person = people.start(name)
        person.type(person.lobby.form.session_name, name)
        person.type(person.lobby.password, password)
        person.press("New")
        assert person.view.host == name
    listings = people.run(people.script("Carol").sessions())
    assert [(one.name, one.secure) for one in listings] == [("Open", False), ("Shut", True)]


def test_the_chosen_game_and_its_options_are_used_and_remembered(people):
    alice = people.start("Alice")
    alice.press("Gomoku")
    alice.press("More")
    alice.dialog().findChild(object, "size").setValue(9)
    alice.press("OK", alice.dialog())
    people.until(alice.lobby.form.unseen.text)
    alice.type(alice.lobby.form.session_name, "Small")
    alice.press("New")
    assert (alice.view.game, len(alice.view.board)) == ("gomoku", 9)
    again = people.start("Alice")
    assert again.lobby.form.cards.game == "gomoku"
    assert again.lobby.form.options.widget().values()["size"] == 9


def test_enter_in_an_option_makes_the_session_with_what_was_typed(people, qtbot):
    alice = people.start("Alice")
    alice.press("Mazewar")
    alice.type(alice.lobby.form.session_name, "Small")
    size = alice.lobby.form.options.widget().findChild(object, "width")
    alice.type(size, "11")
    qtbot.keyClick(size, Qt.Key.Key_Return)
    assert alice.view.options["width"] == 11


def test_join_on_a_full_table_offers_to_watch(people):
    people.run(host(people, game="tictactoe").add_bot())
    alice = people.start("Alice")
    people.until(lambda: ("Friday", "Tic-tac-toe · Hosting, Computer", "Open") in alice.rows())
    alice.select("Friday")
    alice.press("Join")
    assert "no free seat" in alice.answer("Watch")
    assert "Alice" in set(alice.view.members) - set(alice.view.seats)


def test_a_copied_invitation_pasted_into_a_lobby_joins_after_asking_the_password(people, qtbot):
    alice = people.start("Alice")
    alice.type(alice.lobby.form.session_name, "Tea & cake #1")
    alice.type(alice.lobby.password, "secret")
    alice.press("New")
    alice.choose("Copy Invitation", alice.table)
    people.until(lambda: "Copied" in alice.chat)
    assert QGuiApplication.clipboard().text() == "p2p#Tea%20%26%20cake%20%231"
    bob = people.start("Bob")
    qtbot.keyClick(bob.lobby.form.session_name, "v", Qt.KeyboardModifier.ControlModifier)
    bob.give_password("secret")
    assert bob.view.members == ("Alice", "Bob")


def test_the_first_run_offers_a_name_to_type_over_and_remembers_it(people, qtbot):
    first = people.start(None, None)
    people.until(lambda: "Welcome" in first.lobby.note.text())
    assert first.lobby.focusWidget().selectedText() == "Login"
    first.type(first.lobby.player, "Zoë")
    qtbot.keyClick(first.lobby.player, Qt.Key.Key_Return)
    people.until(lambda: load_settings().name == "Zoë")
    second = people.start(None, None)
    assert (second.lobby.player.text(), second.lobby.note.text()) == ("Zoë", "")


def test_the_session_name_follows_game_and_player_until_it_is_edited(people):
    alice = people.start("Alice")
    field = alice.lobby.form.session_name
    assert field.text() == "Alice's Take 4"
    alice.press("Gomoku")
    alice.type(alice.lobby.player, "Al")
    assert field.text() == "Al's Gomoku"
    host(people, "al's gomoku")
    people.until(lambda: field.text() == "Al's Gomoku (2)")
    alice.type(field, "Mine")
    alice.press("Scrabble")
    assert field.text() == "Mine"


def test_more_has_the_other_options_and_makes_a_table_for_others(people):
    alice = people.start("Alice")
    alice.press("Scrabble")
    assert alice.lobby.form.options.widget().findChild(object, "max_players") is None
    alice.press("More")
    alice.dialog().findChild(object, "max_players").setValue(2)
    alice.press("Make the table for others, and only watch", alice.dialog())
    alice.press("OK", alice.dialog())
    people.until(lambda: alice.lobby.form.unseen.text() == "You will watch · 1 more option set")
    alice.press("New")
    people.until(lambda: not alice.view.seats)
    assert (alice.view.host, alice.view.options["max_players"]) == ("Alice", 2)


def test_the_computer_can_be_given_the_first_move_of_a_duel(people):
    alice = people.start("Alice")
    assert not alice.lobby.form.side.isVisible()
    alice.press("Tic-tac-toe")
    assert alice.lobby.form.side.isVisible()
    alice.lobby.form.side.setCurrentText("Go second")
    alice.press("Play the computer")
    people.until(lambda: "X" in "".join(alice.view.board) and alice.view.turn == "Alice")


def test_an_unfinished_game_is_listed_once_with_whom_and_where(people):
    bob = host(people, game="gomoku")
    ann = people.run(people.script("Alice").join("Friday"))
    people.run(bob.play("h8"))
    people.until(lambda: ann.view.turn == "Alice")
    carol = people.start("Carol")
    people.until(
        lambda: carol.rows() == [("Nearby",), ("Friday", "Gomoku · Hosting, Alice", "Open")]
    )
    people.run(ann.leave())
    alice = people.start("Alice")
    row = ("Friday", "Gomoku with Hosting · Nearby · 1 move", "1 here")
    people.until(lambda: alice.rows()[:2] == [("Continue",), row])
    assert [one[0] for one in alice.rows()].count("Friday") == 1
    alice.select("Friday")
    alice.press("Join")
    people.until(lambda: alice.view.turn == "Alice" and not alice.view.paused)


def test_continue_shows_every_game_and_tells_branches_apart(people):
    session = host(people, game="gomoku")
    guest = people.run(people.script("Alice").join("Friday"))
    people.run(session.play("h8"))
    people.run(guest.leave())
    people.run(session.leave())
    saved = next(one.saved for one in history.unfinished() if one.saved.player == "Hosting")
    for seed in range(6):
        history.keep(replace(saved, copy=branch(saved.copy, seed)))
    rows = people.start("Hosting").rows()
    assert sorted(row[0] for row in rows if len(row) > 1) == [
        f"Friday, version {number}" for number in range(1, 8)
    ]


def test_the_link_takes_the_colour_of_a_new_theme(people):
    link = people.start("Alice").lobby.missing_link
    theme().set_mode("dark")
    image = link.grab().toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    assert max(pixel.lightness() for pixel in pixels) > 120


def test_joining_what_is_not_there_from_the_command_line_falls_back_to_the_lobby(
    people, monkeypatch
):
    monkeypatch.setattr("qtgames.client.connection.LOOK_FOR_S", 0.2)
    alice = people.start("Alice", join="Nowhere")
    assert alice.answer("OK") == "No session called “Nowhere” was found."
    assert alice.lobby.isVisible()


def test_a_slow_join_shows_progress_and_can_be_cancelled(people):
    alice = people.start("Alice", join="Nowhere")
    alice.press("Cancel", alice.dialog())
    people.until(lambda: not alice.open_dialogs())
    host(people, "Nowhere")
    alice.select("Nowhere")
    assert not alice.desktop.tables


def test_the_link_explains_why_a_session_may_be_missing(people):
    alice = people.start("Alice")
    alice.lobby.missing_link.linkActivated.emit("why")
    text = alice.answer("OK")
    assert all(cause in text for cause in ("different networks", "guest", "firewall", "24450"))


def test_the_keyboard_reaches_the_chosen_game_and_the_list_of_sessions(people, qtbot):
    lobby = people.start("Alice").lobby
    lobby.activateWindow()
    people.until(lobby.form.session_name.hasFocus)
    qtbot.keyClick(lobby.form.session_name, Qt.Key.Key_Backtab)
    assert lobby.focusWidget() is lobby.form.cards.cards["take4"]
    qtbot.keyClick(lobby.focusWidget(), Qt.Key.Key_Right)
    assert lobby.form.cards.game == "gomoku"
    qtbot.keyClick(lobby.focusWidget(), Qt.Key.Key_I, Qt.KeyboardModifier.AltModifier)
    assert lobby.sessions.hasFocus()


def test_sessions_are_listed_as_people_count(people):
    host = people.script("Bob", "p2p")
    for name in ("Table 10", "Table 2", "table 1"):
        people.run(host.create(name))
    alice = people.start("Alice")
    people.until(lambda: [row[0] for row in alice.rows()][1:] == ["table 1", "Table 2", "Table 10"])
