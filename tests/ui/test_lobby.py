from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMessageBox

from qtgames.storage.settings import load_settings


def host(people, session="Friday", **more):
    return people.run(people.script("Hosting").create(session, **more))


def test_join_needs_a_selection_and_new_needs_a_name_but_quit_is_always_there(people):
    alice = people.start("Alice")
    lobby = alice.lobby

    def enabled():
        return lobby.join.isEnabled(), lobby.new.isEnabled(), lobby.quit.isEnabled()

    assert (lobby.windowTitle(), enabled()) == ("qtgames", (False, False, True))
    alice.type(lobby.session_name, "   ")
    assert enabled() == (False, False, True)
    alice.type(lobby.session_name, "Mine")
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
        ("Early", "Gomoku", "1 here, 1 seat", "Secure"),
        ("Middle", "Take 4", "1 here", "Open"),
        ("Zulu", "Take 4", "1 here", "Open"),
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
    alice.type(alice.lobby.session_name, "Something else")
    alice.type(alice.lobby.password, "needless")
    alice.select("Friday")
    alice.press("Join")
    assert alice.table.windowTitle() == "Friday — Alice — Take 4"
    assert not alice.lobby.isVisible()


def test_a_wrong_password_shows_an_error_and_returns_to_the_lobby(people):
    session = host(people, password="tea")
    alice = people.start("Alice")
    alice.select("Friday")
    alice.press("Join")
    assert alice.answer("OK") == "“Friday” is secure. Type its password, then try again."
    alice.type(alice.lobby.password, "coffee")
    alice.press("Join")
    assert alice.dialog(QMessageBox).standardButtons() == QMessageBox.StandardButton.Ok
    assert alice.answer("OK") == "That is not the password for “Friday”."
    assert alice.lobby.isVisible()
    assert session.view.members == ("Hosting",)
    alice.type(alice.lobby.password, "tea")
    alice.press("Join")
    assert alice.view.members == ("Hosting", "Alice")


def test_new_with_a_listed_name_shows_an_error_and_returns(people):
    host(people, "<b>Friday</b>")
    alice = people.start("Alice")
    alice.type(alice.lobby.session_name, "<b>Friday</b>")
    alice.press("New")
    assert alice.dialog(QMessageBox).textFormat() == Qt.TextFormat.PlainText
    assert "already a session called “<b>Friday</b>”" in alice.answer("OK")
    assert alice.lobby.isVisible()
    assert not alice.desktop.tables


def test_new_makes_an_open_session_without_a_password_and_a_secure_one_with(people):
    for name, password in (("Open", ""), ("Shut", "tea")):
        person = people.start(name)
        person.type(person.lobby.session_name, name)
        person.type(person.lobby.password, password)
        person.press("New")
        assert person.view.host == name
    listings = people.run(people.script("Carol").sessions())
    assert [(one.name, one.secure) for one in listings] == [("Open", False), ("Shut", True)]


def test_the_chosen_game_and_its_options_are_used_and_remembered(people):
    alice = people.start("Alice")
    alice.press("Gomoku")
    alice.lobby.options.widget().findChild(object, "size").setValue(9)
    alice.type(alice.lobby.session_name, "Small")
    alice.press("New")
    assert (alice.view.game, len(alice.view.board)) == ("gomoku", 9)
    again = people.start("Alice")
    assert again.lobby.cards.game == "gomoku"
    assert again.lobby.options.widget().values()["size"] == 9


def test_enter_in_an_option_makes_the_session_with_what_was_typed(people, qtbot):
    alice = people.start("Alice")
    alice.press("Gomoku")
    alice.type(alice.lobby.session_name, "Small")
    size = alice.lobby.options.widget().findChild(object, "size")
    alice.type(size, "11")
    qtbot.keyClick(size, Qt.Key.Key_Return)
    assert len(alice.view.board) == 11


def test_join_on_a_full_table_offers_to_watch(people):
    people.run(host(people, game="tictactoe").add_bot())
    alice = people.start("Alice")
    people.until(lambda: ("Friday", "Tic-tac-toe", "2 here", "Open") in alice.rows())
    alice.select("Friday")
    alice.press("Join")
    assert "no free seat" in alice.answer("Watch")
    assert "Alice" in set(alice.view.members) - set(alice.view.seats)


def test_a_copied_invitation_pasted_into_a_lobby_joins_after_asking_the_password(people, qtbot):
    alice = people.start("Alice")
    alice.type(alice.lobby.session_name, "Tea & cake #1")
    alice.type(alice.lobby.password, "secret")
    alice.press("New")
    alice.choose("Copy Invitation", alice.table)
    people.until(lambda: "Copied" in alice.chat)
    assert QGuiApplication.clipboard().text() == "p2p#Tea%20%26%20cake%20%231"
    bob = people.start("Bob")
    qtbot.keyClick(bob.lobby.session_name, "v", Qt.KeyboardModifier.ControlModifier)
    field = people.until(lambda: [f for d in bob.open_dialogs() for f in d.findChildren(QLineEdit)])
    bob.type(field[0], "secret")
    bob.press("OK")
    assert bob.view.members == ("Alice", "Bob")


def test_the_first_run_asks_for_a_name_and_remembers_it(people):
    first = people.start(None, None)
    field = first.dialog().findChild(QLineEdit)
    assert field.text() == "Login"
    first.type(field, " ")
    first.press("OK")
    assert first.open_dialogs()
    first.type(field, "Zoë")
    first.press("OK")
    people.until(lambda: load_settings().name == "Zoë")
    second = people.start(None, None)
    assert (second.lobby.player.text(), second.open_dialogs()) == ("Zoë", [])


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
    people.until(lobby.session_name.hasFocus)
    qtbot.keyClick(lobby.session_name, Qt.Key.Key_Backtab)
    assert lobby.focusWidget() is lobby.cards.cards["take4"]
    qtbot.keyClick(lobby.focusWidget(), Qt.Key.Key_Right)
    assert lobby.cards.game == "gomoku"
    qtbot.keyClick(lobby.focusWidget(), Qt.Key.Key_I, Qt.KeyboardModifier.AltModifier)
    assert lobby.sessions.hasFocus()
