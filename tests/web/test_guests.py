import asyncio
import subprocess
import sys

import pytest

import qtgames
from qtgames.client.api import membership_of
from qtgames.client.history.reader import read_history
from qtgames.common.i18n import _, language_for, speaking
from qtgames.web import gateway, guest
from tests.hosting.server.callers import server_in
from tests.waiting import until, view_where
from tests.web.pages import Refusal


@pytest.fixture(params=["local", "p2p", "server", "announced server"])
async def address(request, room, tmp_path):
    if request.param in ("local", "p2p"):
        return request.param
    server = await room.stack.enter_async_context(server_in(tmp_path, announce=True))
    return str(server.own_address) if request.param == "server" else "announced"


async def table_at(room, address, game):
    if address != "announced":
        return await room.table(game, address)
    nearby = await room.lobby("p2p")
    transport = nearby._connection.transport
    (server,) = await anext(one async for one in transport.servers() if one)
    maker = await (await room.lobby(server, "Maker")).create("Friday", game=game)
    session = await nearby.join("Friday", watch=True)
    await maker.leave()
    await view_where(session, lambda view: view.host == "Alice")
    await session.sit()
    return session, await qtgames.invite_browser(session)


async def test_a_browser_plays_on_every_transport(room, address):
    alice, link = await table_at(room, address, "tictactoe")
    bob = await room.page(link, "Bob")
    await view_where(alice, lambda view: view.turn == "Alice")
    await alice.play("a1")
    await bob.play("b2")
    assert (await view_where(alice, lambda view: view.turn == "Alice")).last_move == "b2"


async def test_a_move_never_lands_on_a_position_that_the_page_had_not_shown(room):
    alice, link = await room.table()
    bob = await room.page(link, "Bob")
    before = bob.parts["at"]
    await alice.play("a1")
    with pytest.raises(Refusal, match="position changed"):
        await bob.ask("play", move="b2", at=before)


async def test_a_missing_browser_pauses_the_game_only_in_its_turn(room, monkeypatch):
    monkeypatch.setattr(guest, "AWAITED_S", 0.01)
    alice, link = await room.table()
    bob = await room.page(link, "Bob")
    invitation = await gateway.invite(membership_of(alice))
    await bob.close()
    await until(lambda: not invitation.guests[0].pages)
    await asyncio.sleep(10 * guest.AWAITED_S)
    await alice.play("a1")  # It would be refused if the game were paused.
    await view_where(alice, lambda view: view.away == ("Bob",))
    await bob.open()
    await bob.play("b2")
    assert (await view_where(alice, lambda view: view.last_move == "b2")).seats == ("Alice", "Bob")


async def test_a_browser_that_stays_away_is_missed_in_the_end(room, monkeypatch):
    monkeypatch.setattr(guest, "ASLEEP_S", 0.01)
    alice, link = await room.table("take4")
    await (await room.page(link, "Bob")).close()
    await view_where(alice, lambda view: view.members == ("Alice",))


@pytest.mark.parametrize("address", ["local", "p2p", "server"], indirect=True)
@pytest.mark.parametrize("watching", [False, True], ids=["playing", "watching"])
async def test_continue_gives_each_browser_its_seat_and_rack(room, address, watching):
    async with qtgames.connect(address, name="Alice") as lobby:
        alice = await lobby.create("Friday", game="scrabble")
        link = await qtgames.invite_browser(alice)
        pages = [await room.page(link, name) for name in ("Bob", "Carol")]
        if watching:
            await alice.stand()
        await alice.start()
        invitation = await gateway.invite(membership_of(alice))
        views = lambda: [one.table.member.view for one in invitation.guests]  # noqa: E731
        await until(lambda: all(view.rack for view in views()))
        racks = {view.me: view.rack for view in views()}
    for page in pages:
        assert "closed the table" in await until(lambda page=page: page.refusal)
        await page.close()
    assert len((await read_history()).games) == 1

    lobby = await room.lobby(address)
    (game,) = await lobby.unfinished()
    alice = await lobby.resume(game)
    again = await qtgames.invite_browser(alice)
    assert again.partition("#")[2] == link.partition("#")[2]
    for page in pages:
        await (await room.page(again, device=page.device)).seated()
    await view_where(alice, lambda view: not view.paused)
    invitation = await gateway.invite(membership_of(alice))
    await until(lambda: {view.me: view.rack for view in views()} == racks)


async def test_typing_someones_name_gives_neither_their_seat_nor_their_rack(room):
    alice, link = await room.table("scrabble")
    bob = await room.page(link, "Bob")
    await alice.start()
    await bob.close()
    other = await (await room.page(link, "Bob")).seated()
    assert (other["me"], other["playing"]) == ("Bob (2)", False)


async def test_private_chat_reaches_only_its_two_ends(room):
    alice, link = await room.table("take4")
    bob, carol = [await room.page(link, name) for name in ("Bob", "Carol")]
    await alice.say("for Bob", to="Bob")
    await bob.ask("say", text="for Alice", to="Alice")
    await alice.say("for all")
    for page in (bob, carol):
        await until(lambda page=page: any(line["text"] == "for all" for line in page.lines))
    assert [line["text"] for line in bob.lines if line.get("to")] == ["for Bob", "for Alice"]
    assert not any("for Bob" in frame or "for Alice" in frame for frame in carol.received)


async def test_a_guest_can_do_nothing_that_is_the_hosts(room):
    _alice, link = await room.table()
    bob = await room.page(link, "Bob")
    for command in ("stop", "kick", "pause", "allow_chat"):
        with pytest.raises(Refusal, match="Only the host"):
            await bob.ask("command", command=command, name="Alice")
    with pytest.raises(Refusal):
        await bob.ask("create", name="Mine", game="take4", values={})


async def test_a_new_name_does_not_bring_back_a_browser_that_was_removed(room):
    alice, link = await room.table("take4")
    bob = await room.page(link, "Bob")
    await alice.kick("Bob")
    await until(lambda: "removed you" in bob.parts["banner"]["text"])
    await bob.ask("leave")
    await bob.close()
    with pytest.raises(Refusal, match="removed you"):
        await (await bob.open()).join("Robert")


async def test_one_who_has_left_can_join_again(room):
    alice, link = await room.table()
    bob = await room.page(link, "Bob")
    await bob.ask("leave")
    await view_where(alice, lambda view: view.away == ("Bob",))
    assert bob.parts["screen"] == "name"
    await bob.join("A slip of the thumb")
    assert (await view_where(alice, lambda view: not view.paused)).members == ("Alice", "Bob")


async def test_a_secure_table_is_told_and_cannot_invite_untold(room):
    alice = await (await room.lobby()).create("Friday", password="tulip")
    await membership_of(alice).allow_chat(False)
    with pytest.raises(qtgames.Refused, match="must be told"):
        await qtgames.invite_browser(alice)
    await membership_of(alice).allow_chat(True)
    await room.page(await qtgames.invite_browser(alice), "Bob")
    assert "unencrypted" in alice.messages[0].text


async def test_the_warning_is_read_in_each_members_own_language(room):
    with speaking(language_for(["de"])):
        anna = await (await room.lobby(name="Anna")).create("Friday", password="tulip")
    with speaking(language_for(["pl"])):
        piotr = await (await room.lobby(name="Piotr")).join("Friday", password="tulip")
    with speaking(language_for(["de"])):
        await qtgames.invite_browser(anna)
        await anna.say(typed := _("Rematch?"))
    await until(lambda: len(piotr.messages) == 2)
    assert anna.messages[0].text.startswith("Ich ")
    assert "przeglądark" in piotr.messages[0].text
    assert piotr.messages[1].text == typed


def test_nothing_for_browsers_is_loaded_before_one_is_invited():
    script = (
        "import sys, qtgames.ui.desktop, qtgames.ui.table.window, qtgames.hosting.server.server;"
        "print([m for m in sys.modules if m.startswith(('aiohttp', 'segno', 'qtgames.web'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
