"""The owner of a server is in charge of it."""

import time

import pytest

from qtgames.client.connection import LobbyConnection
from qtgames.client.transcript import Notice
from qtgames.common.errors import BadFile, ClassPasswordNeeded, Dismissed, Refused, WrongPassword
from qtgames.common.limits import PASSWORD_GUESSES
from qtgames.games.values import Phase
from qtgames.hosting.server import sanctions
from qtgames.storage.server_rules import FILE
from qtgames.transports.server import dialler
from tests.contract.club import SESSION
from tests.hosting.server.callers import server_in
from tests.hosting.server.classroom import OWNER, classroom, notices
from tests.waiting import in_step, until

FAR, NEAR = "192.0.2.7", "192.0.2.8"


async def playing(room, game="gomoku", **how):
    ann, bob = await room.create("Ann", game, **how), await room.join("Bob", **how)
    if ann.copy.state.phase is not Phase.PLAYING:
        await ann.start()
    await in_step(ann, bob)
    return ann, bob


async def test_each_person_is_listed_once_with_where_they_are(tmp_path):
    async with classroom(tmp_path) as room:
        await playing(room)
        await room.join("Ann", watch=True)
        await room.join("Annie", computer="Ann", watch=True)
        await room.lobby(OWNER)
        lobby = await room.lobby("Cy")
        lobby.appear("Cyril")
        await room.lobby("", computer="hidden")
        await room.person("Cyril")
        people = room.server.people.present()
        assert [(one.name, one.owner, one.places, one.shared) for one in people] == [
            (OWNER, True, (), False),
            ("Ann", False, ((SESSION, True),), True),
            ("Annie", False, ((SESSION, False),), True),
            ("Bob", False, ((SESSION, True),), False),
            ("Cyril", False, (), False),
        ]
        await lobby.aclose()
        await until(lambda: len(room.server.people.present()) == 4)


async def test_a_person_has_another_key_at_each_server_and_keeps_it_there(tmp_path):
    keys = []
    for folder, name in (("one", "Ann"), ("one", "Annie"), ("two", "Ann")):
        async with classroom(tmp_path / folder) as room:
            await room.lobby(name, computer="Ann")
            keys.append((await room.person(name)).key)
    assert keys[0] == keys[1] != keys[2]


async def test_nobody_can_kick_the_owner_but_the_host_still_kicks_others(tmp_path):
    async with classroom(tmp_path) as room:
        ann = await room.create("Ann")
        owner, bob = await room.join(OWNER), await room.join("Bob")
        with pytest.raises(Refused, match="owner of the server cannot be removed"):
            await ann.kick("ms lee")
        await owner.leave()
        with pytest.raises(Refused, match="owner of the server cannot be removed"):
            await ann.kick(OWNER)
        await ann.kick("Bob")
        await until(lambda: bob.gone)


@pytest.mark.parametrize("name", [OWNER, "MS. LEE (2)", "\u041cs L\u0435\u0435"])
async def test_nobody_else_takes_the_owners_name_for_themselves_or_a_bot(tmp_path, name):
    async with classroom(tmp_path) as room:
        ann = await room.create("Ann")
        with pytest.raises(Refused, match="too like Ms Lee"):
            await room.join(name, computer="Bob")
        with pytest.raises(Refused, match="too like Ms Lee"):
            await ann.add_bot("easy", name=name)
        assert [one.name for one in room.server.people.present()] == ["Ann"]
        assert (await room.join(OWNER)).view.members == ("Ann", OWNER)


async def test_another_name_at_the_owners_computer_is_not_the_owner(tmp_path):
    async with classroom(tmp_path) as room:
        owner = await room.create(OWNER)
        guest = await room.join("Guest", computer=OWNER)
        room.moderation.remove(await room.person("Guest"))
        await until(lambda: guest.gone)
        await owner.say("Still here.")
        assert (await room.join(OWNER, watch=True)).me.name == "Ms Lee (2)"


async def test_a_removal_outlasts_a_new_name_and_a_restart_until_the_owner_relents(tmp_path):
    async with classroom(tmp_path) as room:
        ann, bob = await playing(room)
        room.moderation.remove(await room.person("Bob"))
        await until(lambda: bob.gone and ann.view.paused)
        assert "owner has removed you" in str(bob.error)
        assert Notice("The server's owner has removed Bob.") in notices(ann)
        assert [one.name for one in room.server.people.present()] == ["Ann"]
    async with classroom(tmp_path) as room:
        with pytest.raises(Dismissed, match="owner has removed you"):
            await room.lobby("Robert", computer="Bob")
        (removal,) = room.moderation.rules.removed
        room.moderation.let_back(removal)
        assert "Bob" in (await room.join("Bob")).view.seats


async def test_those_who_share_a_home_folder_are_removed_and_let_back_one_by_one(tmp_path):
    async with classroom(tmp_path) as room:
        ann, bob = await playing(room, computer="shared")
        cy = await room.join("Cy", computer="shared")
        for name in ("Bob", "Cy"):
            room.moderation.remove(await room.person(name))
        await until(lambda: bob.gone and cy.gone)
        await ann.say("Still here.")
        room.moderation.let_back(room.moderation.rules.removed[0])
        await room.join("Bob", computer="shared")
        for name in ("Cy", "Cyril"):
            with pytest.raises(Dismissed):
                await room.join(name, computer="shared")


async def test_a_new_secret_at_the_same_address_is_kept_out_for_a_lesson(tmp_path, monkeypatch):
    async with classroom(tmp_path) as room:
        await room.lobby("Bob", source=FAR)
        room.moderation.remove(await room.person("Bob"))
        with pytest.raises(Dismissed):
            await room.lobby("Private tab", source=FAR)
        await room.lobby("Ann", source=NEAR)
        later_s = time.time() + sanctions.ADDRESS_CLOSED_S
        monkeypatch.setattr(sanctions.time, "time", lambda: later_s)
        await room.lobby("Next class", source=FAR)


async def test_an_address_that_others_share_is_not_closed(tmp_path):
    async with classroom(tmp_path) as room:
        ann = await room.create("Ann", source=FAR)
        await room.lobby("Bob", source=FAR)
        room.moderation.remove(await room.person("Bob"))
        await room.join("Latecomer", source=FAR)
        await ann.say("Still here.")


async def test_a_phone_invited_at_a_table_is_a_person_who_answers_for_its_inviter(tmp_path):
    def phone(inviter, name):
        lobby = LobbyConnection(inviter.address, inviter.transport, secret=name.encode())
        return room.stack.push_async_exit(lobby)

    async with classroom(tmp_path, class_password="marmalade") as room:
        owner, bob = await room.create(OWNER), await room.join("Bob", password="marmalade")
        owners, bobs = phone(owner, "Gran"), phone(bob, "Bobby")
        with pytest.raises(Refused, match="too like Ms Lee"):
            await owners.join_beside(owner, OWNER)
        gran, bobby = await owners.join_beside(owner, "Gran"), await bobs.join_beside(bob, "Bobby")
        assert len({one.key for one in room.server.people.present()}) == 4
        room.moderation.mute(await room.person("Bob"))
        with pytest.raises(Refused, match="muted you"):
            await bobby.say("psst")
        room.moderation.remove(await room.person("Bob"))
        await until(lambda: bobby.gone)
        await gran.say("Still here.")


async def test_a_guest_counts_against_the_caps_of_their_own_address(tmp_path):
    async with classroom(tmp_path, connections_per_address=1) as room:
        await room.lobby("Ann", source=FAR)
        with pytest.raises(Refused, match="connections from one address"):
            await room.lobby("Bob", source=FAR)
        await room.lobby("Bob", source=NEAR)


async def test_muting_stops_one_persons_chat_or_everyones_but_the_owners(tmp_path):
    async with classroom(tmp_path) as room:
        ann, bob = await playing(room)
        owner = await room.join(OWNER)
        room.moderation.mute(await room.person("Bob"))
        for muted, to in (
            (bob, None),
            (bob, "Ann"),
            (await room.join("Rob", computer="Bob"), None),
        ):
            with pytest.raises(Refused, match="muted you"):
                await muted.say("psst", to)
        await ann.say("one")
        room.moderation.unmute(await room.person("Rob"))
        await bob.say("two")
        room.moderation.allow_chat(False)
        with pytest.raises(Refused, match="turned chat off"):
            await ann.say("psst")
        await owner.say("three")
        assert [line.text for line in owner.messages] == ["one", "two", "three"]


async def test_an_announcement_reaches_every_table_and_lobby(tmp_path):
    async with classroom(tmp_path) as room:
        ann, lobby = await room.create("Ann"), await room.lobby("Cy", source=FAR)
        room.moderation.announce("Five minutes.")
        await until(lambda: notices(ann)[-1] == Notice("Ms Lee announces: Five minutes."))
        assert notices(ann)[-1].important
        await until(lambda: lobby.transport.current_notices()[0].announcement == "Five minutes.")


async def test_the_owner_watches_a_secure_table_and_sees_what_its_members_were_told(tmp_path):
    async with classroom(tmp_path) as room:
        ann, bob = await playing(room, "scrabble", secure="tea")
        assert "no racks and no private chat" in notices(bob)[0].text
        with pytest.raises(WrongPassword):
            await room.join("Cy", watch=True)
        owner = await room.join(OWNER, secure=room.server.pass_for(SESSION), watch=True)
        await ann.say("private", "Bob")
        await ann.say("public")
        await in_step(ann, owner)
        assert [line.text for line in owner.messages] == ["public"]
        assert ann.view.rack and not owner.view.rack
        assert Notice("Ms Lee is watching.") in notices(ann)


@pytest.mark.parametrize("game", ["gomoku", "scrabble", "tictactoe"])
async def test_the_owner_stops_a_game_and_its_table_is_told(tmp_path, game):
    async with classroom(tmp_path) as room:
        ann, _bob = await playing(room, game)
        room.server.stop_game(SESSION)
        await until(lambda: ann.copy.state.phase is not Phase.PLAYING)
        assert any("owner has stopped" in line.text for line in notices(ann))
        with pytest.raises(Refused):
            room.server.stop_game(SESSION)


async def test_sessions_can_be_left_to_the_owner(tmp_path):
    async with classroom(tmp_path, owner_only=True) as room:
        for who in ({}, {"computer": OWNER}, {"source": FAR}):
            with pytest.raises(Refused, match="Only the owner makes sessions"):
                await room.create("Ann", **who)
        await room.create(OWNER)
        assert (await room.join("Ann")).view.members == (OWNER, "Ann")


async def test_the_class_password_is_asked_once_and_kept_nowhere(tmp_path, home):
    async with classroom(tmp_path, class_password="marmalade") as room:
        await room.create(OWNER)
        with pytest.raises(ClassPasswordNeeded, match="asks for its class password"):
            await room.lobby("Ann")
        with pytest.raises(ClassPasswordNeeded, match="not the class password"):
            await room.lobby("Ann", password="jam", source=FAR)
        await room.join("Ann", password="marmalade")
    async with classroom(tmp_path) as room:
        await room.lobby("Annie", computer="Ann")
        with pytest.raises(ClassPasswordNeeded):
            await room.lobby("Bob")
    files = [path for folder in (tmp_path, home) for path in folder.rglob("*") if path.is_file()]
    assert not any(b"marmalade" in path.read_bytes() for path in files)


async def test_a_new_class_password_is_asked_of_everyone_who_is_not_there(tmp_path):
    async with classroom(tmp_path, class_password="old") as room:
        await room.lobby("Ann", password="old")
        await (await room.lobby("Bob", password="old")).aclose()
        await until(lambda: len(room.server.people.present()) == 1)
        await room.moderation.set_class_password("new")
        await room.create("Ann")
        with pytest.raises(ClassPasswordNeeded):
            await room.lobby("Bob", password="old")
        await room.moderation.set_class_password("")
        await room.lobby("Bob")


async def test_an_address_that_has_used_up_its_guesses_must_wait(tmp_path, monkeypatch):
    async with classroom(tmp_path, class_password="marmalade") as room:
        monkeypatch.setattr("qtgames.net.handshake.time", FrozenClock)
        room.moderation.guesses.adjust(
            FAR, FrozenClock.monotonic(), 1 - PASSWORD_GUESSES.burst // 2
        )
        with pytest.raises(ClassPasswordNeeded):
            await room.lobby("Bob", password="jam", source=FAR)
        with pytest.raises(dialler.TemporaryRefusal, match="too many wrong"):
            await room.lobby("Bob", password="marmalade", source=FAR)
        await room.lobby("Ann", password="marmalade", source=NEAR)


class FrozenClock:
    @staticmethod
    def monotonic():
        return 0.0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ('{"removed": 3}', "removed"),
        ('{"version": 2, "later": 1}', "newer"),
        ('{"owner-only": true}', "owner-only"),
    ],
)
async def test_a_server_whose_rules_cannot_be_read_leaves_them_and_does_not_start(
    tmp_path, text, cause
):
    async with server_in(tmp_path) as server:
        (path := server.data / FILE).write_text(text)
    with pytest.raises(BadFile, match=cause):
        await server_in(tmp_path).start()
    assert path.read_text() == text
    path.unlink()
    async with server_in(tmp_path):
        pass
