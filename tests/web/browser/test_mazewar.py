import time

from qtgames.games.mazewar.rules.maze import HEADINGS
from qtgames.games.mazewar.rules.state import KEY_RATE
from tests.waiting import view_where
from tests.web.browser.phones import expect, from_menu, in_chromium, shows
from tests.web.chromium import LAPTOP, PHONE, SIDEWAYS

pytestmark = in_chromium

STILL = {"reduced_motion": "reduce"}
"""With no frames between moves, a test is quicker."""
PADS = ("Step forward", "Step back", "Turn left", "Turn right", "Fire")


def moves_of(page):
    return page.evaluate("moves")


async def record_moves(page):
    """All that it sends from now on, whether or not the referee takes them."""
    await page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.moves = [];
        WebSocket.prototype.send = function (text) {
            if (JSON.parse(text).move) moves.push(JSON.parse(text).move);
            window.socket = this;
            send.call(this, text);
        };
    }""")


def has_sent(page, move, count=1):
    return page.wait_for_function(
        "([move, count]) => moves.filter((one) => one === move).length >= count", arg=[move, count]
    )


async def sends_no_more(page, alice):
    """In three of the referee's ticks, a held key would have repeated several times."""
    before, ticks = await moves_of(page), alice.view.state.ticks
    await view_where(alice, lambda view: view.state.ticks > ticks + 3)
    return await moves_of(page) == before


class Thumbs:
    """Real touches, several at once."""

    def __init__(self, page, devtools):
        self.page, self._devtools, self._down = page, devtools, {}

    async def put(self, thumb, label):
        """On a pad, or on the map. One that is down slides there."""
        role = "button" if label in PADS else "img"
        box = await self.page.get_by_role(role, name=label, exact=True).bounding_box()
        kind = "touchMove" if thumb in self._down else "touchStart"
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._down[thumb] = {"id": thumb, "x": x, "y": y}
        await self._send(kind)

    async def lift(self):
        self._down = {}
        await self._send("touchEnd")

    def _send(self, kind):
        touches = {"type": kind, "touchPoints": list(self._down.values())}
        return self._devtools.send("Input.dispatchTouchEvent", touches)


async def thumbs_of(page):
    await record_moves(page)
    return Thumbs(page, await page.context.new_cdp_session(page))


async def test_two_thumbs_turn_and_fire_together_within_the_games_rate(table, phones):
    alice, link = await table("mazewar")
    bob = await phones.join(link, "Bob")
    thumbs, began_s = await thumbs_of(bob), time.monotonic()
    await thumbs.put(0, "Turn left")
    await thumbs.put(1, "Fire")
    await has_sent(bob, "left", 6)
    await has_sent(bob, "fire", 2)
    await thumbs.lift()
    assert len(await moves_of(bob)) < KEY_RATE.burst + KEY_RATE.per_s * (time.monotonic() - began_s)
    assert await sends_no_more(bob, alice)
    assert alice.view.state.fired


async def test_a_pad_is_let_go_when_the_thumb_slides_off_or_the_page_hides(table, phones):
    alice, link = await table("mazewar")
    bob = await phones.join(link, "Bob", SIDEWAYS, **STILL)
    thumbs = await thumbs_of(bob)
    await thumbs.put(0, "Turn left")
    await thumbs.put(0, "Turn right")
    await has_sent(bob, "right", 2)
    await thumbs.put(0, "The maze from above")
    await expect(bob.locator(".held")).to_have_count(0)
    assert await sends_no_more(bob, alice)
    await thumbs.put(0, "Step back")
    await has_sent(bob, "back", 2)
    await bob.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    assert await sends_no_more(bob, alice)


async def test_a_thumb_that_lifts_while_the_socket_is_down_leaves_nothing_held(table, phones):
    alice, link = await table("mazewar")
    bob = await phones.join(link, "Bob", **STILL)
    thumbs = await thumbs_of(bob)
    await thumbs.put(0, "Turn left")
    await has_sent(bob, "left", 2)
    await bob.evaluate("(window.dropped = socket).close()")
    await thumbs.lift()
    await bob.wait_for_function("() => socket !== dropped")
    assert await sends_no_more(bob, alice)
    await thumbs.put(0, "Turn right")
    await has_sent(bob, "right", 2)


async def test_eight_players_both_views_and_large_pads_fit_a_small_phone(table, phones):
    _alice, link = await table("mazewar", options={"robots": 6})
    bob = await phones.join(link, "Bob", device_scale_factor=2, **STILL)
    await expect(bob.locator(".player")).to_have_count(8)
    for size in (PHONE["viewport"], SIDEWAYS["viewport"]):
        await bob.set_viewport_size(size)
        await bob.wait_for_function("""() => [...document.querySelectorAll("canvas")].every(
            (one) => one.clientHeight > 90 && Math.abs(one.height - 2 * one.clientHeight) < 2)""")
        for label in PADS:
            pad = bob.get_by_role("button", name=label, exact=True)
            await expect(pad).to_be_in_viewport(ratio=1)
            box = await pad.bounding_box()
            assert min(box["width"], box["height"]) >= 56
        assert await bob.locator("main").evaluate("(one) => one.scrollHeight <= one.clientHeight")


async def test_the_keys_move_a_player_except_while_typing_in_the_chat(table, phones):
    alice, link = await table("mazewar")
    bob = await phones.join(link, "Bob", LAPTOP, **STILL)
    await record_moves(bob)
    right = (HEADINGS.index(alice.view.positions["Bob"].heading) + 1) % 4
    await bob.keyboard.press("Enter")
    await bob.keyboard.type("was sad")
    await bob.keyboard.press("Enter")
    await shows(bob, "was sad")
    await expect(bob.get_by_role("application")).to_be_focused()
    assert await moves_of(bob) == []
    await bob.keyboard.press("d")
    await view_where(alice, lambda view: view.positions["Bob"].heading == HEADINGS[right])
    compass = ("north", "east", "south", "west")[right]
    await expect(bob.locator(".mazewar .spoken")).to_contain_text(f"Facing {compass}")


async def test_a_still_maze_is_not_drawn_again(table, phones):
    alice, link = await table("mazewar")
    bob = await phones.join(link, "Bob")
    await bob.evaluate("""() => {
        const draw = CanvasRenderingContext2D.prototype.drawImage;
        window.moves = [];
        CanvasRenderingContext2D.prototype.drawImage = function (...all) {
            moves.push("drawn");
            draw.apply(this, all);
        };
    }""")
    await alice.play("left")
    await has_sent(bob, "drawn")
    for _attempt in range(5):  # The turn takes some frames.
        if await sends_no_more(bob, alice):
            return
    raise AssertionError("it never rested")


async def test_a_watcher_follows_each_player_and_sees_the_hits(table, phones):
    _alice, link = await table("mazewar", options={"robots": 2, "width": 3, "height": 3})
    bob = await phones.join(link, "Bob", **STILL)
    await from_menu(bob, "Stand Up to Watch")
    await expect(bob.get_by_role("button", name="Fire")).to_be_hidden()
    followed = await bob.locator(".readiness").inner_text()
    await bob.get_by_role("button", name="Follow the next player").tap()
    await expect(bob.locator(".readiness")).not_to_have_text(followed)
    await expect(bob.get_by_role("list", name="Latest hits")).to_contain_text("vaporised")
