import pytest

from tests.waiting import view_where
from tests.web.browser.phones import expect, from_menu, in_chromium, press, shows, square
from tests.web.chromium import LAPTOP, PHONE, SIDEWAYS

pytestmark = in_chromium


async def test_a_phone_plays_a_match_of_tictactoe_with_one_tap_a_move(table, phones):
    alice, link = await table("tictactoe")
    bob = await phones.join(link, "Bob")
    await expect(square(bob, "b2")).to_have_accessible_name("b2, empty")
    for hers, his in (("a1", "b1"), ("a2", "b2"), ("c3", "b3")):
        await view_where(alice, lambda view: view.turn == "Alice")
        await alice.play(hers)
        await expect(square(bob, hers)).to_have_accessible_name(f"{hers}, X")
        await square(bob, his).tap()
    assert (await view_where(alice, lambda view: view.over)).winner == "Bob"
    await shows(bob, "Games won: Bob")
    await press(bob, "Rematch")
    await shows(bob, "You have asked for a rematch")
    await alice.start()
    await expect(square(bob, "b2")).to_have_accessible_name("b2, empty")


async def test_a_refused_move_says_why(table, phones):
    _alice, link = await table("tictactoe")
    bob = await phones.join(link, "Bob")
    await square(bob, "a1").tap()
    await expect(bob.locator(".remark")).to_contain_text("turn")


async def test_a_crowded_board_takes_a_second_tap_unless_it_is_zoomed(table, phones):
    alice, link = await table("gomoku")
    bob = await phones.join(link, "Bob")
    await alice.play("h8")
    await shows(bob, "Your turn")
    await square(bob, "a1").tap()
    await square(bob, "g7").tap()
    await shows(bob, "Tap g7 again")
    await square(bob, "g7").tap()
    assert (await view_where(alice, lambda view: view.turn == "Alice")).last_move == "g7"
    await alice.play("h9")
    await expect(square(bob, "h9")).to_have_accessible_name("h9, black")
    await press(bob, "Zoom")
    await square(bob, "g8").tap()
    assert (await view_where(alice, lambda view: view.turn == "Alice")).last_move == "g8"


async def test_renju_marks_what_black_may_not_play(table, phones):
    alice, link = await table("gomoku", options={"renju": True})
    bob = await phones.join(link, "Bob", LAPTOP)
    for hers, his in zip(("g8", "f8", "h7", "h6"), ("a1", "a3", "a5", "a7"), strict=True):
        await view_where(alice, lambda view: view.turn == "Alice")
        await alice.play(hers)
        await expect(square(bob, hers)).to_have_accessible_name(f"{hers}, black")
        await square(bob, his).click()
    await expect(square(bob, "h8")).to_have_accessible_name("h8, forbidden to black")


async def test_swap2_offers_the_colours(table, phones):
    alice, link = await table("gomoku", options={"opening": "swap2"})
    bob = await phones.join(link, "Bob")
    for move in ("h8", "h9", "j10"):
        await alice.play(move)
    await press(bob, "Take Black")
    await view_where(alice, lambda view: view.seats == ("Bob", "Alice"))


async def test_the_keyboard_plays_and_takes_back_and_resigns(table, phones):
    alice, link = await table("tictactoe")
    bob = await phones.join(link, "Bob", LAPTOP)
    await alice.play("a1")
    await shows(bob, "Your turn")
    await square(bob, "b2").focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        await bob.keyboard.press(key)
    await view_where(alice, lambda view: view.last_move == "c3")
    await alice.play("takeback")
    await press(bob, "Accept")
    await expect(square(bob, "a1")).to_have_accessible_name("a1, empty")
    await from_menu(bob, "Resign")
    await press(bob, "Resign")
    assert (await view_where(alice, lambda view: view.over)).winner == "Alice"


async def test_take4_marks_and_unmarks(table, phones):
    alice, link = await table("take4")
    bob = await phones.join(link, "Bob")
    await square(bob, "b2").tap()
    await view_where(alice, lambda view: view.board[1][1] == "X")
    await expect(square(bob, "b2")).to_have_accessible_name("b2, marked")
    await square(bob, "b2").tap()
    await view_where(alice, lambda view: view.board[1][1] == ".")


async def test_the_winner_of_take4_has_a_star_and_a_count_of_wins(table, phones):
    alice, link = await table("take4")
    bob = await phones.join(link, "Bob")
    for name in ("a1", "b2", "c3", "d4"):
        await alice.play(f"mark {name}")
    hers, his = await bob.get_by_role("list", name="Players").get_by_role("listitem").all()
    await expect(hers).to_contain_text("\u2605 Alice")
    await expect(hers.locator(".score")).to_have_text("1")
    await expect(his).to_have_text("BBobyou")


async def test_names_and_chat_stay_text(table, phones):
    alice, link = await table("tictactoe", options={"clock_seconds": 600})
    name, line = "<img src=x onerror=alert(1)>", "<b>hi</b> &amp; <script>alert(1)</script>"
    bob = await phones.join(link, name)
    await alice.say(line)
    await bob.get_by_role("tab", name="Chat").click()
    await expect(bob.get_by_role("log")).to_have_text(f"Alice {line}")
    await bob.get_by_label("Message", exact=True).fill(line)
    await press(bob, "Send")
    await expect(bob.get_by_role("log")).to_contain_text(f"{name} {line}")
    assert await bob.locator(".table img, .table script").count() == 0
    await expect(bob.get_by_role("timer").last).to_have_text("10:00")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, LAPTOP], ids=["phone", "sideways", "laptop"])
async def test_the_whole_board_is_in_sight(table, phones, device):
    _alice, link = await table("gomoku")
    bob = await phones.join(link, "Bob", device)
    for corner in ("a1", "o15"):
        await expect(square(bob, corner)).to_be_in_viewport(ratio=1)
    box = await bob.get_by_role("grid").bounding_box()
    assert box["width"] > 0.85 * min(device["viewport"].values())
    assert await bob.evaluate("document.querySelector('main').scrollWidth <= innerWidth")
