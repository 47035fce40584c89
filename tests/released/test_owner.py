"""The release has no key by which a server could know it, and still answers to the owner."""

import asyncio

import pytest

import qtgames
from tests.contract.club import SESSION
from tests.hosting.server.classroom import OWNER, classroom
from tests.released.versions import OLD


async def test_the_release_is_told_muted_and_removed_by_its_address(players, tmp_path):
    async with classroom(tmp_path, announce=False) as room:
        address = str(room.server.own_address)

        def join(name):
            return asyncio.to_thread(players[OLD].join, address, name, SESSION)

        ann = await room.create("Ann")
        with pytest.raises(qtgames.Refused, match="too like Ms Lee"):
            await join("MS LEE")
        bob = await join("Bob")
        room.moderation.announce("Five minutes.")
        await asyncio.to_thread(bob.until, lambda view: bob.chat)
        assert bob.chat == [[OWNER, "Five minutes.", False]]
        room.moderation.mute(await room.person("Bob"))
        with pytest.raises(qtgames.Refused, match="muted you"):
            await asyncio.to_thread(bob.say, "psst")
        room.moderation.remove(await room.person("Bob"))
        await asyncio.to_thread(bob.until, lambda view: bob.ended)
        with pytest.raises(qtgames.Error, match="removed you"):
            await join("Robert")
        await ann.say("Still here.")
        assert [line.text for line in ann.messages] == ["Still here."]


async def test_the_release_is_told_that_a_class_password_needs_an_update(players, tmp_path):
    async with classroom(tmp_path, announce=False, class_password="marmalade") as room:
        address = str(room.server.own_address)
        with pytest.raises(qtgames.Refused, match=r"class password\. To give it, update qtgames"):
            await asyncio.to_thread(players[OLD].create, address, "Bob", SESSION)
