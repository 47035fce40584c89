import ast
import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

import qtgames
from qtgames.client.api import membership_of
from qtgames.client.transcript import Notice
from qtgames.common import ports
from qtgames.web import gateway, guest
from tests.plugin_folder import example_wheel
from tests.ports import tcp_port
from tests.waiting import until, view_where
from tests.web.browser.phones import expect, in_chromium, press, shows, square
from tests.web.chromium import LAPTOP

pytestmark = in_chromium


async def only_guest(session):
    (one,) = (await gateway.invite(membership_of(session))).guests
    return one


@asynccontextmanager
async def asleep(page, session):
    """Its socket is dropped, as by a locked screen, and it cannot call again until afterwards."""
    listener, one = (
        gateway._gateways[asyncio.get_running_loop()]._listener,
        await only_guest(session),
    )
    listener._listening.close()
    one.pages[0]._page._req.transport.abort()
    await until(lambda: not one.pages)
    await shows(page, "Reconnecting")
    yield one
    await listener.start("127.0.0.1", listener.port)
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()


async def test_the_chat_is_still_there_after_the_game_has_paused_for_a_phone(
    table, phones, monkeypatch
):
    monkeypatch.setattr(ports, "PHONES", tcp_port())
    monkeypatch.setattr(guest, "AWAITED_S", 0.01)
    alice, link = await table("tictactoe", "p2p")
    bob = await phones.join(link, "Bob", LAPTOP)
    await alice.say("good luck")
    await alice.play("a1")
    async with asleep(bob, alice):
        await view_where(alice, lambda view: view.paused)
    await view_where(alice, lambda view: not view.paused)
    await square(bob, "b2").click()
    await view_where(alice, lambda view: view.last_move == "b2")
    await expect(bob.get_by_role("log")).to_have_text("Alice good luck")


async def test_a_phone_that_wakes_is_told_what_it_missed_and_only_that(table, phones, monkeypatch):
    monkeypatch.setattr(ports, "PHONES", tcp_port())
    alice, link = await table("tictactoe")
    bob = await phones.join(link, "Bob")
    member = (await only_guest(alice)).table.member
    member.tell(Notice("Old news", important=True))
    await press(bob, "Dismiss")
    async with asleep(bob, alice):
        pass
    await expect(bob.locator(".banners")).not_to_contain_text("Old news")
    async with asleep(bob, alice) as one:
        count = one.log.count
        member.tell(Notice("Fresh news", important=True))
        await alice.say("hello?")
        await until(lambda: one.log.count == count + 2)
    await expect(bob.locator(".banners")).to_contain_text("Fresh news")
    await expect(bob.get_by_role("tab", name="Chat")).to_have_text("Chat1")


async def test_a_reload_comes_back_to_the_same_seat_with_its_chat(table, phones):
    alice, link = await table("tictactoe", "p2p")
    bob = await phones.join(link, "Bob")
    await alice.say("psst", to="Bob")
    await alice.play("a1")
    await bob.reload()
    await shows(bob, "Your turn")
    await square(bob, "b2").tap()
    view = await view_where(alice, lambda view: view.last_move == "b2")
    assert view.members == ("Alice", "Bob")
    await bob.get_by_role("tab", name="Chat").click()
    await shows(bob, "psst")


async def test_a_silent_network_is_noticed_and_nothing_pressed_meanwhile_is_sent(
    table, phones, monkeypatch
):
    monkeypatch.setattr(ports, "PHONES", tcp_port())
    alice, link = await table("tictactoe")
    bob = await phones.join(link, "Bob")
    await alice.play("a1")
    await shows(bob, "Your turn")
    listener = gateway._gateways[asyncio.get_running_loop()]._listener
    listener._listening.close()
    (page,) = (await only_guest(alice)).pages
    page._page._req.transport.pause_reading()
    page._page._req.transport.write = lambda data: None
    board = await bob.get_by_role("grid").bounding_box()
    await square(bob, "a3").tap()
    await shows(bob, "Sending")
    await shows(bob, "Reconnecting")
    assert await bob.get_by_role("grid").bounding_box() == board
    await square(bob, "c3").tap()
    await shows(bob, "Not connected")
    await listener.start("127.0.0.1", urlsplit(link).port)
    await expect(bob.get_by_text("Reconnecting")).to_be_hidden()
    await square(bob, "b2").tap()
    view = await view_where(alice, lambda view: view.turn == "Alice" and not view.paused)
    assert view.board == ("X..", ".O.", "...")


async def test_an_open_page_comes_back_by_itself_when_the_game_is_continued(phones, monkeypatch):
    monkeypatch.setattr(ports, "PHONES", tcp_port())
    async with qtgames.connect("p2p", name="Alice") as lobby:
        alice = await lobby.create("Friday", game="tictactoe")
        bob = await phones.join(await qtgames.invite_browser(alice), "Bob")
        await alice.play("a1")
    await shows(bob, "Alice has closed the table")
    async with qtgames.connect("p2p", name="Alice") as lobby:
        alice = await lobby.resume((await lobby.unfinished())[0])
        await qtgames.invite_browser(alice)
        await shows(bob, "Your turn")
        await square(bob, "b2").tap()
        await view_where(alice, lambda view: view.last_move == "b2")


@pytest.mark.parametrize("digits", [5, 6, 7])
async def test_the_short_address_can_be_typed_and_mended(table, phones, digits):
    alice, link = await table("take4")
    invitation = await gateway.invite(membership_of(alice))
    wrong = f"{(int(invitation.code) + 1) % 10**6:06}0"[:digits]
    bob = await phones.open(f"http://{invitation.link.short[:-6]}{wrong}")
    await shows(bob, "That is not the code")
    await bob.get_by_label("Code").fill(f"{invitation.code[:3]} {invitation.code[3:]}")
    await press(bob, "Continue")
    await phones.name(bob, " ")
    await shows(bob, "cannot be empty")
    assert bob.url == link


INVITING = """
import asyncio, sys, qtgames

async def main():
    async with qtgames.connect("local", name="Alice") as lobby:
        session = await lobby.create("Friday", game=sys.argv[1])
        print(await qtgames.invite_browser(session), flush=True)
        await anext(view async for view in session.views() if view.turn == "Alice")
        await session.play(sys.argv[2])
        print(await anext(view.board async for view in session.views() if view.turn == "Alice"))

asyncio.run(main())
"""


@pytest.mark.parametrize(("game", "hers"), [("connect4", "a1"), ("chomp", "e4")])
async def test_a_plug_in_game_gets_a_plain_board(phones, home, game, hers):
    example_wheel(home, game)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", INVITING, game, hers, stdout=asyncio.subprocess.PIPE
    )
    try:
        bob = await phones.join((await process.stdout.readline()).decode().strip(), "Bob", LAPTOP)
        await shows(bob, "Your turn")
        if game == "connect4":
            await expect(square(bob, "a6")).not_to_have_accessible_name("a6, empty")
            await square(bob, "c2").click()
        else:
            await bob.get_by_label("Move", exact=True).fill("d3")
            await press(bob, "Play")
        board = ast.literal_eval((await process.stdout.readline()).decode())
        if game == "connect4":
            assert board[-1][2] != "."
        else:
            assert board[2] != board[1]
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
