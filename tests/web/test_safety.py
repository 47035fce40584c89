import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest

from qtgames.client.api import membership_of
from qtgames.common import limits
from qtgames.web import gateway, listener, page_link
from qtgames.web.page_files import page_files
from tests.waiting import until, view_where
from tests.web.pages import Page, Refusal


async def answer_to(link, request):
    place = urlsplit(link)
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    try:
        writer.write(request.format(host=place.netloc).replace("\n", "\r\n").encode())
        return (await reader.readuntil(b"\r\n\r\n")).decode()
    finally:
        writer.close()


async def status_of(link, path, host="{host}", method="GET"):
    return int((await answer_to(link, f"{method} {path} HTTP/1.1\nHost: {host}\n\n")).split()[1])


@pytest.mark.parametrize("key", ["", "123", "x" * 22, "\ud7ff" * 22])
async def test_without_the_secret_a_caller_learns_nothing_and_changes_nothing(room, key):
    alice, link = await room.table()
    seq = alice.view.seq
    page = await room.page(link.partition("#")[0] + "#" + key, name="")
    assert page.refusal is not None
    assert not any(word in "".join(page.received) for word in ("Alice", "Friday", "tictactoe"))
    assert alice.view.seq == seq


async def test_the_short_code_leads_to_the_secret_but_cannot_be_searched_for(room):
    alice, link = await room.table()
    code = (await gateway.invite(membership_of(alice))).code
    start, secret = link.split("#")
    assert (await room.page(f"{start}#{code}")).parts["key"] == secret
    wrong = f"{start}#{(int(code) + 1) % 10**6:06}"
    for _try in range(int(limits.CODE_GUESSES_PER_ADDRESS.burst)):
        assert "not the code" in (await room.page(wrong)).refusal
    assert "Too many" in (await room.page(f"{start}#{code}")).refusal
    assert (await room.page(link)).refusal is None


async def test_a_withdrawn_link_admits_only_those_who_have_joined(room):
    alice, link = await room.table("take4")
    bob, undecided = await room.page(link, "Bob"), await room.page(link)
    invitation = await gateway.invite(membership_of(alice))
    code = invitation.code
    invitation.withdraw()
    assert "no table" in await until(lambda: undecided.refusal)
    assert (await room.page(f"{link.partition('#')[0]}#{code}")).refusal
    invitation.offer()
    assert "no table" in (await room.page(link)).refusal
    again = await room.page(link, device=bob.device)
    assert (await again.seated())["me"] == "Bob"
    assert invitation.secret not in "".join(again.received)


async def test_each_link_leads_to_its_own_table_and_the_port_closes_with_the_last(room):
    (one, link), (other, second) = [await room.table(name=name) for name in ("One", "Other")]
    await one.leave()
    assert (await room.page(link)).refusal
    assert (await room.page(second)).parts["welcome"]["name"] == "Other"
    server = gateway._gateways[asyncio.get_running_loop()]._listener._listening
    await other.leave()
    assert not server.is_serving()


async def test_only_the_pages_own_files_are_served(room):
    _alice, link = await room.table()
    for path in ("/", "/main.js", "/icons/gomoku.svg", "/123456"):
        assert await status_of(link, path) == 200
    for path in ("/../style.qss", "/%2e%2e/style.qss", "/boards/", "/icons/stop.svg", "/secret"):
        assert await status_of(link, path) == 404
    assert await status_of(link, "/", method="POST") == 405


async def test_the_policy_allows_nothing_inline_or_from_elsewhere(room):
    _alice, link = await room.table()
    head = await answer_to(link, "GET / HTTP/1.1\nHost: {host}\n\n")
    assert "default-src 'none'" in head
    assert "frame-ancestors 'none'" in head
    assert "unsafe" not in head
    assert "HttpOnly" in head


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example", "10.9.8.7", "a b", ""])
async def test_another_host_is_refused(room, host):
    _alice, link = await room.table()
    assert await status_of(link, "/", host) in (400, 421)


@pytest.mark.parametrize("origin", [None, "null", "http://evil.example", "http://127.0.0.1:1"])
async def test_another_origin_gets_no_socket(room, origin):
    _alice, link = await room.table()
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await http.ws_connect(f"{Page(link).origin}/socket", origin=origin)
    assert refusal.value.status == 403


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 5_000, "does not understand"),
        ('{"do": "format", "id": 1}', "does not understand"),
        ('{"do": "say", "id": 1, "text": 5}', "does not understand"),
        ("x" * 2 * limits.PAGE_MESSAGE_BYTES, "too much"),
    ],
    ids=["deep", "unknown", "mistyped", "large"],
)
async def test_a_bad_message_ends_that_page_with_the_cause_and_play_goes_on(room, text, cause):
    alice, link = await room.table()
    bob = await room.page(link, "Bob")
    await bob.socket.send_str(text)
    assert cause in await until(lambda: bob.refusal)
    await bob.close()
    await alice.play("a1")
    await (await bob.open()).play("b2")


async def test_a_flood_is_refused(room):
    _alice, link = await room.table()
    bob = await room.page(link, "Bob")
    with pytest.raises(Refusal, match="too much"):
        for _request in range(100 * int(limits.PAGE_REQUESTS.burst)):
            await bob.socket.send_json({"do": "ask", "id": 10**6, "question": {}})
            if _request % 50 == 0:
                await bob.ask("ask", question={})


async def test_connections_are_bounded_and_idle_ones_are_dropped(room, monkeypatch):
    _alice, link = await room.table()
    bob = await room.page(link, "Bob")
    monkeypatch.setattr(limits, "PAGE_CONNECTIONS", 2)
    place = urlsplit(link)
    _reader, idle = await asyncio.open_connection(place.hostname, place.port)
    assert await status_of(link, "/") == 503
    idle.close()
    monkeypatch.undo()
    monkeypatch.setattr(listener, "UNADMITTED_S", 0.05)
    reader, idle = await asyncio.open_connection(place.hostname, place.port)
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await reader.readexactly(1)
    idle.close()
    await bob.ask("say", text="still here")


async def test_a_stalled_browser_slows_nobody_and_is_dropped(room, monkeypatch):
    monkeypatch.setattr(page_link, "STALLED_S", 0.2)
    alice, link = await room.table("take4")
    bob, carol = [await room.page(link, name) for name in ("Bob", "Carol")]
    stalled = (await gateway.invite(membership_of(alice))).guests[0]
    sending = stalled.pages[0]._page._req.transport.get_extra_info("socket")
    sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    bob.socket._conn.transport.pause_reading()
    said = 0
    while stalled.pages:
        await alice.say(f"{(said := said + 1)} " + "\N{SNOWMAN}" * 1_900)
        await until(lambda said=said: f'"{said} ' in carol.received[-1])
    await view_where(alice, lambda view: "Bob" in view.members)


def test_the_whole_page_is_under_150_kb_as_sent():
    assert sum(len(file.gzipped) for file in page_files().values()) < 150_000
