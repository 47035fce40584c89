from urllib.parse import urlsplit

import pytest
import zxingcpp
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from qtgames.client.network import OwnAddress
from qtgames.ui.table.phone_dialog import PhoneDialog
from qtgames.web import invitation
from tests.ui.people import labels
from tests.web.pages import Page, Refusal


def scanned(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    rows = memoryview(image.constBits()).cast("B", (image.height(), image.bytesPerLine()))
    (code,) = zxingcpp.read_barcodes(rows)
    return code.text


def phone(people, link, name="", device=None):
    page = Page(link, device)
    people.stack.push_async_callback(page.close)
    people.run(page.open())
    return people.run(page.join(name)) if name else page


def invited(alice):
    alice.choose("Invite a Phone")
    return scanned(alice.dialog(PhoneDialog))


def test_an_empty_seat_shows_a_code_that_seats_a_phone(people):
    (alice,) = people.seated("tictactoe", "Alice", address="local")
    alice.press("Empty seat: Invite a Phone")
    dialog = alice.dialog(PhoneDialog)
    assert any("no phone can reach it" in text for text in labels(dialog))
    link, (place, code) = scanned(dialog), dialog.link.address.text().split("/")
    assert phone(people, f"http://{place}/#{code}").parts["key"] == link.partition("#")[2]
    bob = phone(people, link, "Bob")
    people.until(lambda: not alice.open_dialogs() and not alice.table.empty_seat.isVisible())
    alice.click_square("a1")
    people.run(bob.play("b2"))
    people.until(lambda: alice.view.last_move == "b2")


def test_the_link_can_be_withdrawn(people):
    (alice,) = people.seated("take4", "Alice")
    link = invited(alice)
    alice.press("Withdraw Link", alice.dialog())
    assert phone(people, link).refusal
    people.until(lambda: not alice.open_dialogs())
    assert phone(people, invited(alice)).refusal is None


def test_a_secure_session_asks_first(people, monkeypatch):
    monkeypatch.setenv("QTGAMES_PASSWORD", "tulip")
    alice, bob = people.seated("take4", "Alice", "Bob")
    alice.choose("Invite a Phone")
    assert "not encrypted" in alice.answer("Cancel")
    assert alice.table.phones.invitation is None
    alice.choose("Invite a Phone")
    alice.answer("Invite")
    people.until(lambda: "unencrypted" in bob.said)


def test_phones_and_their_link_come_along_to_another_game(people):
    (alice,) = people.seated("take4", "Alice")
    link = invited(alice)
    bob = phone(people, link, "Bob")
    alice.press("Done", alice.dialog())
    old = alice.table
    alice.choose("Another Game")
    chooser = alice.dialog()
    alice.press("Gomoku", chooser)
    chooser.accept()
    people.until(lambda: alice.desktop.tables != [old] and len(alice.desktop.tables) == 1)
    people.until(lambda: bob.parts["table"]["game"] == "gomoku")
    people.until(lambda: alice.view.seats == ("Alice", "Bob"))
    assert people.run(phone(people, link, "Carol").seated())["game"] == "gomoku"


def test_continue_lets_the_phones_back_by_itself(people):
    (alice,) = people.seated("gomoku", "Alice")
    link = invited(alice)
    bob = phone(people, link, "Bob")
    people.until(lambda: not alice.open_dialogs() and alice.view.turn)
    alice.click_square("h8")
    people.until(lambda: alice.view.last_move)
    alice.quit()

    alice = people.start("Alice")
    people.until(lambda: any("Friday" in cell for row in alice.rows() for cell in row))
    alice.select("Friday")
    alice.press("Join")
    again = scanned(alice.dialog(PhoneDialog))
    assert again.partition("#")[2] == link.partition("#")[2]
    people.run(phone(people, again, device=bob.device).play("g7"))
    people.until(lambda: alice.view.last_move == "g7" and not alice.open_dialogs())


@pytest.mark.parametrize("answer", ["It Is Them", "Refuse"])
def test_the_inviter_decides_whether_another_browser_gets_a_seat(people, answer):
    (alice,) = people.seated("tictactoe", "Alice", address="local")
    link = invited(alice)
    people.run(phone(people, link, "Bob").close())
    people.until(lambda: not alice.table.phones.invitation.guests[0].pages)
    other = phone(people, link)
    asking = people.loop.create_task(other.join("bob"))
    alice.press(answer, alice.table)
    people.until(asking.done)
    assert isinstance(asking.exception(), Refusal)
    shown = phone(people, link, device=other.device).parts
    assert shown.get("table", {}).get("me") == ("Bob" if answer == "It Is Them" else None)


def test_the_code_follows_the_network_and_keeps_to_the_one_that_was_chosen(people, monkeypatch):
    here = [OwnAddress("127.0.0.1", "")]
    monkeypatch.setattr(invitation, "own_addresses", lambda: list(here))
    monkeypatch.setattr(invitation, "NETWORK_LOOK_S", 0.01)
    (alice,) = people.seated("take4", "Alice", address="local")
    assert invited(alice).startswith("http://127.0.0.1:")
    dialog = alice.dialog(PhoneDialog)

    def host_with(*addresses):
        here[:] = (OwnAddress(host, "wlan0") for host in addresses)
        offered = dialog.adapters
        people.until(lambda: tuple(map(offered.itemData, range(offered.count()))) == addresses)
        return urlsplit(scanned(dialog)).hostname

    assert host_with("192.0.2.1", "192.0.2.2") == "192.0.2.1"
    people.qtbot.keyClick(dialog.adapters, Qt.Key.Key_Down)
    people.until(lambda: dialog.link.address.text().startswith("192.0.2.2:"))
    assert host_with("127.0.0.1") == "192.0.2.2"
    assert host_with("192.0.2.3") == "192.0.2.3"
    assert host_with("192.0.2.3", "192.0.2.2") == "192.0.2.2"
