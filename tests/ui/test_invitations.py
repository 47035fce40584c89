"""Seeing people in the lobby, inviting them, and being invited."""

from PySide6.QtCore import QEvent, QObject, Qt

from qtgames.storage.settings import load_settings
from qtgames.ui.table.invite_dialog import InviteDialog
from tests.transports.nats.brokers import new_room


class ClickCounter(QObject):
    def __init__(self):
        super().__init__()
        self.clicks = 0

    def eventFilter(self, watched, event):
        self.clicks += event.type() == QEvent.Type.MouseButtonPress and event.spontaneous()
        return False


def test_two_fresh_copies_get_to_a_first_move_in_five_clicks(people, qapp, monkeypatch, tmp_path):
    qapp.installEventFilter(counter := ClickCounter())
    try:
        alice = people.start(None, None)
        monkeypatch.setenv("QTGAMES_HOME", str(tmp_path))
        bob = people.start(None, None)
        people.qtbot.keyClicks(
            people.until(lambda: bob.lobby.note.text() and bob.lobby.player), "Bob"
        )
        alice.press("Gomoku")
        alice.pick_person("Bob")
        alice.press("Invite")
        bob.press("Join")
        people.until(lambda: alice.view.turn == "Login")
        alice.click_square("h8")
        people.until(lambda: bob.view.turn == "Bob")
    finally:
        qapp.removeEventFilter(counter)
    assert counter.clicks == 5


def test_a_latecomer_is_invited_from_the_table(people, qapp):
    (alice,) = people.seated("gomoku", "Alice")
    alice.press("Invite", alice.table)
    alice.press("Copy Invitation", alice.dialog(InviteDialog))
    people.until(lambda: qapp.clipboard().text() == "p2p#Friday" and not alice.open_dialogs())
    alice.press("Invite", alice.table)
    dialog = alice.dialog(InviteDialog)
    bob = people.start("Bob")
    alice.pick_person("Bob", dialog)
    alice.press("Invite", dialog)
    people.until(bob.lobby.invitation.isVisible)
    bob.press("Join", bob.lobby.invitation)
    people.until(lambda: list(alice.view.seats) == ["Alice", "Bob"])


def test_only_the_chosen_are_asked_and_a_secure_session_wants_its_password(people):
    alice, bob, carol = map(people.start, ("<b>Al</b>", "Bob", "Carol"))
    alice.type(alice.lobby.password, "tea")
    assert not alice.lobby.invite.isEnabled()
    alice.pick_person("Bob")
    alice.press("New")
    people.until(bob.lobby.invitation.isVisible)
    assert bob.lobby.invitation.text.text() == "<b>Al</b> invites you to play Take 4"
    assert bob.lobby.invitation.text.textFormat() == Qt.TextFormat.PlainText
    people.until(lambda: carol.people_nearby() == ["Bob"])
    assert not carol.lobby.invitation.isVisible()
    bob.press("Join")
    bob.give_password("tea")
    assert bob.view.members == ("<b>Al</b>", "Bob")
    people.until(lambda: not carol.people_nearby())
    bob.choose("Back to Lobby", bob.table)
    people.until(lambda: carol.people_nearby() == ["Bob"])
    assert not bob.lobby.invitation.isVisible()


def test_an_invitation_goes_when_it_is_ignored_or_its_session_ends(people, qtbot):
    alice, bob, carol = map(people.start, ("Alice", "Bob", "Carol"))
    chips = alice.lobby.people
    people.until(lambda: len(alice.people_nearby()) == 2)
    chips.setFocus()
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Space):
        qtbot.keyClick(chips, key)
    qtbot.keyClick(chips, Qt.Key.Key_Return)
    bob.press("Ignore")
    assert not bob.lobby.invitation.isVisible()
    people.until(carol.lobby.invitation.isVisible)
    alice.quit()
    people.until(carol.lobby.invitation.isHidden)


def test_the_preference_hides_you_at_once_and_says_so(people):
    alice, bob = people.start("Alice"), people.start("Bob")
    people.until(lambda: bob.people_nearby() == ["Alice"])
    alice.choose("Preferences", alice.lobby)
    alice.dialog().visible.setChecked(False)
    alice.press("OK", alice.dialog())
    people.until(lambda: not bob.people_nearby())
    assert not load_settings().visible
    assert (alice.people_nearby(), alice.lobby.note.text()) == (
        ["Bob"],
        "You are hidden from other lobbies.",
    )


def test_a_session_is_made_where_the_chosen_people_are(people):
    alice, _bob = people.start("Alice"), people.start("Bob")
    where = alice.lobby.form.where
    where.setCurrentText("This computer")
    alice.pick_person("Bob")
    assert where.currentText() == "Nearby"
    people.qtbot.keyClick(where, Qt.Key.Key_Down)
    assert (where.currentText(), alice.lobby.people.chosen) == ("This computer", [])


def test_people_in_a_nats_room_invite_each_other_there(people):
    room = new_room()
    alice, bob = people.start("Alice", room), people.start("Bob", room)
    alice.pick_person("Bob")
    alice.press("Invite")
    bob.press("Join")
    assert bob.view.members == ("Alice", "Bob")
    assert bob.table.local.first.address.scheme == "nats"
