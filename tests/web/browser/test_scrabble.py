import json
import re
from contextlib import AsyncExitStack

import pytest

from qtgames.hosting.server.config import WebConfig
from tests.games.scrabble.stacked import stack_the_deal
from tests.hosting.server.callers import server_in
from tests.waiting import until, view_where
from tests.web.browser.phones import expect, from_menu, in_chromium, press, shows, square
from tests.web.chromium import LAPTOP, PHONE, SIDEWAYS
from tests.web.pages import Page

pytestmark = in_chromium


@pytest.fixture
def dealt(table, phones, monkeypatch):
    """Alice, who moves first, and Bob's page."""

    async def deal(hers, his, device=PHONE, **options):
        stack_the_deal(monkeypatch, hers, his)
        alice, link = await table("scrabble", options=options)
        bob = await phones.join(link, "Bob", device)
        await alice.start()
        await expect(rack(bob)).to_have_count(7)
        return alice, bob

    return deal


def rack(page):
    return page.get_by_role("group", name="Your rack").get_by_role("button")


def tile(page, name, within="Your rack"):
    return page.get_by_label(within).get_by_role("button", name=name, exact=True).first


async def rack_order(page):
    return await rack(page).evaluate_all("tiles => tiles.map(tile => tile.ariaLabel)")


def holds(page, name, what):
    return expect(square(page, name)).to_have_accessible_name(f"{name}, {what}")


async def drag(page, source, target):
    async def middle(locator):
        await locator.tap(trial=True)  # It is in sight, and has stopped sliding.
        box = await locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    (x1, y1), (x0, y0) = await middle(target), await middle(source)
    screen = await page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x0 + (x1 - x0) * share, "y": y0 + (y1 - y0) * share}
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def test_a_finger_drags_tiles_about_and_sees_the_score_before_playing(dealt):
    alice, bob = await dealt("CATSEEN", "DOGRUIE")
    await alice.play("8H CAT")
    await drag(bob, tile(bob, "U"), tile(bob, "D"))
    assert await rack_order(bob) == list("UDEGIOR")
    await drag(bob, tile(bob, "O"), square(bob, "i10"))
    await shows(bob, "must touch a tile")
    await expect(bob.get_by_role("button", name="Zoom")).to_have_attribute("aria-pressed", "true")
    await drag(bob, square(bob, "i10"), square(bob, "j9"))
    await drag(bob, tile(bob, "G"), square(bob, "j10"))
    await shows(bob, "TOG 8")
    await drag(bob, square(bob, "j10"), tile(bob, "U"))
    await holds(bob, "j10", "empty")
    assert await rack_order(bob) == list("GUDEIR")
    await press(bob, "Play")
    view = await view_where(alice, lambda view: view.scores["Bob"])
    assert (view.board[8][9], view.scores["Bob"]) == ("O", 2)
    await expect(rack(bob)).to_have_count(7)
    await expect(bob.get_by_role("button", name="Zoom")).to_have_attribute("aria-pressed", "false")


async def test_tapped_tiles_flow_on_and_a_blank_can_be_any_tile_of_the_language(dealt):
    alice, bob = await dealt("AEIOUST", "ⓁAVE?OS", language="es")
    await alice.play("pass")
    await square(bob, "h8").tap()
    for name in ("LL", "A", "blank"):
        await tile(bob, name).tap()
    await tile(bob, "Ñ", "Which letter").tap()
    await holds(bob, "j8", "blank Ñ")
    await shows(bob, "unknown word")
    await press(bob, "Play")
    await shows(bob, "not in the dictionary")
    await square(bob, "j8").tap()
    await tile(bob, "blank").tap()
    await tile(bob, "V", "Which letter").tap()
    await tile(bob, "E").tap()
    await press(bob, "Play")
    view = await view_where(alice, lambda view: view.scores["Bob"])
    assert view.cells[7][7:11] == ("LL", "A", "v", "E")


async def test_a_keyboard_types_long_tiles_and_blanks(dealt):
    alice, bob = await dealt("AEIOUST", "ⒸCOE?HS", LAPTOP, language="es")
    await alice.play("pass")
    await shows(bob, "Your turn")
    await square(bob, "h8").click()
    for key in ("Space", "c", "o", "s", "Backspace", "c", "h", "e", "Enter"):
        await bob.keyboard.press(key)
    view = await view_where(alice, lambda view: view.scores["Bob"])
    assert [row[7] for row in view.cells[7:11]] == ["C", "O", "CH", "E"]
    await bob.get_by_role("tab", name="Tiles").click()
    await bob.get_by_label("Look up a word").fill("niño")
    await shows(bob, "In the dictionary")


async def test_a_plan_outlasts_a_reload_but_not_a_play_that_covers_it(dealt):
    alice, bob = await dealt("CATSEEN", "DOGRUIE")
    await press(bob, "Shuffle")
    whole = await rack_order(bob)
    for letter, name in (("G", "h8"), ("O", "h9")):
        await tile(bob, letter).tap()
        await square(bob, name).tap()
    left = await rack_order(bob)
    await bob.reload()
    await shows(bob, "GO 6")
    assert await rack_order(bob) == left
    await alice.play("8H CAT")
    await holds(bob, "h8", "C")
    await holds(bob, "h9", "empty")
    assert await rack_order(bob) == whole != sorted(whole)


async def test_the_rack_is_sorted_by_the_alphabet_of_its_language(dealt):
    _alice, bob = await dealt("AEIOUST", "\u24c1\u00d1O?MLN", language="es")
    await press(bob, "Shuffle")
    await from_menu(bob, "Sort Rack")
    assert await rack_order(bob) == ["L", "LL", "M", "N", "\u00d1", "O", "blank"]


async def test_a_phone_challenges_swaps_and_passes(dealt):
    alice, bob = await dealt("CATSEEN", "QOGRUIE", challenge="single")
    await alice.play("8H TSC")
    await press(bob, "Challenge")
    await press(bob, "Challenge")
    await shows(bob, "Challenged off: TSC")
    await press(bob, "Swap")
    await shows(bob, "86 tiles are in the bag")
    await tile(bob, "Q", "Choose tiles").tap()
    await press(bob, "Swap")
    await view_where(alice, lambda view: view.state.turns[-1].swapped == 1)
    await alice.play("pass")
    kept = await rack_order(bob)
    assert "Q" not in kept
    await press(bob, "Pass")
    await press(bob, "Keep Tiles")
    await view_where(alice, lambda view: len(view.state.turns) == 5)
    assert await rack_order(bob) == kept
    await bob.get_by_role("tab", name="Tiles").click()
    await expect(bob.get_by_label("Look up a word")).to_be_disabled()


async def test_what_a_page_is_sent_does_not_depend_on_the_other_rack(table, phones, monkeypatch):
    async def sent_to_bob(hers):
        frames = []
        with monkeypatch.context() as patch:
            stack_the_deal(patch, hers, "DOGRUIE")
            alice, link = await table("scrabble")
            bob = await phones.open("about:blank")
            bob.on(
                "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
            )
            await bob.goto(link)
            await phones.name(bob, "Bob")
            await view_where(alice, lambda view: len(view.seats) == 2)
            await alice.start()
        await alice.play("8H AT")
        await tile(bob, "O").tap()
        await square(bob, "i9").tap()
        await shows(bob, "TO 3")
        for secret in (hers, alice.view.rack):
            assert not any(secret in frame for frame in frames)
        shown = {}
        for frame in frames:
            shown |= json.loads(frame).get("show", {})
        await alice.leave()
        return {name: part for name, part in shown.items() if name.startswith("board.")}

    one, other = await sent_to_bob("AJKQTXZ"), await sent_to_bob("ABCFMTW")
    assert one["board.rack"] == "DEGIORU"
    assert one == other


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_the_board_and_the_rack_are_in_sight_and_a_draft_moves_neither(dealt, device):
    alice, bob = await dealt("CATSEEN", "DOGRUIE", device)
    await alice.play("8H CAT")
    await shows(bob, "Your turn")
    for part in (square(bob, "a1"), square(bob, "o15"), rack(bob).last):
        await expect(part).to_be_in_viewport(ratio=0.99)
    assert (await rack(bob).last.bounding_box())["width"] >= 44
    stage = await bob.locator(".stage").bounding_box()
    await tile(bob, "O").tap()
    await square(bob, "a1").tap()
    await shows(bob, "must touch a tile")
    assert await bob.locator(".stage").bounding_box() == stage
    await expect(bob.get_by_role("button", name="Play")).to_be_in_viewport(ratio=0.99)


async def test_a_host_on_a_phone_judges_the_words(phones, tmp_path, monkeypatch):
    stack_the_deal(monkeypatch, "CATSEEN", "DOGRUIE")
    async with server_in(tmp_path, web=WebConfig(0)) as server:
        ann, bob = [await phones.open(server.web_link.url) for _ in "ab"]
        await phones.name(ann, "Ann")
        await press(ann, "New Session")
        await ann.get_by_role("radio", name="Scrabble").check()
        await ann.locator("summary").first.click()
        await ann.get_by_label("Words are judged by").select_option(label="The host")
        await press(ann, "Create")
        await phones.name(bob, "Bob")
        await shows(bob, "Playing as Bob")
        await press(bob, "Join")
        await shows(ann, "Bob")
        await press(ann, "Start")
        await press(ann, "Pass")
        await press(ann, "Keep Tiles")
        await square(bob, "h8").tap()
        for letter in "DG":
            await tile(bob, letter).tap()
        await press(bob, "Play")
        await ann.get_by_role("checkbox", name="DG").uncheck()
        await expect(bob.get_by_role("button", name="Recall")).to_be_disabled()
        await expect(bob.get_by_role("checkbox")).to_have_count(0)
        await press(ann, "Confirm")
        await holds(ann, "h8", "empty")
        await expect(bob.get_by_role("button", name="Recall")).to_be_enabled()
        await drag(bob, tile(bob, "O"), square(bob, "i8"))
        await press(bob, "Play")
        await expect(ann.get_by_role("checkbox", name="DO")).to_be_checked()
        await press(ann, "Confirm")
        await expect(rack(bob)).to_have_count(7)
        await holds(bob, "i8", "O")


async def test_a_hint_is_laid_out_and_a_watcher_sees_it_played_with_no_rack(
    table, phones, monkeypatch
):
    stack_the_deal(monkeypatch, "CATSEEN", "DOGRUIE")
    alice, link = await table("scrabble", options={"max_players": 2})
    await alice.stand()
    bob = await phones.join(link, "Bob", LAPTOP)
    await alice.add_bot("easy")
    await alice.start()
    wanda = await phones.join(link, "Wanda")
    await shows(bob, "Your turn")
    await from_menu(bob, "Hint")
    best = bob.get_by_role("dialog", name="Best plays").get_by_role("button").first
    points = int(await best.locator("b").inner_text())
    await best.click()
    await press(bob, "Play")
    assert (await view_where(alice, lambda view: view.scores["Bob"])).scores["Bob"] == points
    await expect(square(wanda, "h8")).not_to_have_accessible_name("h8, empty")
    await expect(rack(wanda)).to_have_count(0)
    await expect(wanda.locator(".actions").get_by_role("button")).to_have_text(["Zoom"])


async def all_is_in_sight(page):
    await expect(page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
    for button in await page.locator(".table button:visible").all():
        await expect(button).to_be_in_viewport(ratio=0.99)
    assert await page.locator("main").evaluate("main => main.scrollHeight <= main.clientHeight")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_a_full_table_fits_a_phone_from_start_to_end(table, phones, monkeypatch, device):
    stack_the_deal(monkeypatch, "CATSEEN", "DOGRUIE")
    options = {"max_players": 6, "challenge": "double", "clock_seconds": 1500}
    alice, link = await table("scrabble", options=options)
    bob = await phones.join(link, "Bob", device)
    async with AsyncExitStack() as stack:
        for name in ("Carol", "Dimitrios", "Eve", "Francesca", "Wanda"):
            await (await stack.enter_async_context(Page(link))).join(name)
        await shows(bob, "Watching: Wanda")
        await all_is_in_sight(bob)
        await alice.start()
        await alice.play("8H CAT")
        await shows(bob, "Your turn")
        await all_is_in_sight(bob)
        await bob.get_by_role("tab", name="Chat").click()
        await all_is_in_sight(bob)
        await bob.get_by_role("tab", name="Chat").click()
        await alice.play("takeback")
        await shows(bob, "Decline")
        await all_is_in_sight(bob)
        await press(bob, "Decline")
        await press(bob, "Challenge")
        await press(bob, "Challenge")
        await shows(bob, "loses a turn")
        await all_is_in_sight(bob)
        await alice.stop()
        await shows(bob, "Rematch")
        await all_is_in_sight(bob)
        winner = bob.locator(".winner bdi")
        assert await winner.evaluate("name => name.scrollWidth <= name.clientWidth")


OVERLAPS = """card => [...card.querySelectorAll(".clock")].map((clock) => {
  const [one, score, whole] = [clock, card.querySelector(".score"), card].map((element) =>
    element.getBoundingClientRect());
  return one.right > whole.right || (one.right > score.left && one.top < score.bottom - 1);
})"""


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_two_clocks_and_a_large_score_keep_clear_of_each_other(
    table, phones, monkeypatch, device, players
):
    stack_the_deal(monkeypatch, "QUIZ?ED", "DOGRUIE")
    alice, link = await table("scrabble", options={"clock_seconds": 1500, "turn_seconds": 120})
    async with AsyncExitStack() as stack:
        others = [await stack.enter_async_context(Page(link)) for _ in range(players - 1)]
        for page in others:
            await page.join("Maximiliana")
        await alice.start()
        await alice.play("8B QUIZzED")
        for page in others:
            await until(lambda page=page: page.parts["status"]["mine"])
            await page.play("pass")
        bob = await phones.join(link, "Bob", device)
        card = bob.locator(".player.to-move", has_text="Alice")
        await expect(card.locator(".score")).to_have_text(re.compile(r"\d{3}"))
        assert await card.evaluate(OVERLAPS) == [False, False]
