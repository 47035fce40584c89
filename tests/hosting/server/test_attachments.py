"""The word lists that a server keeps."""

import shutil
from random import Random

import msgspec
import pytest

import qtgames
from qtgames.common import limits
from qtgames.hosting.server import attachments, server
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.attachments import home_attachments
from tests.games.scrabble.word_lists import bulky_pairs
from tests.hosting.server.callers import club_at
from tests.hosting.server.classroom import classroom
from tests.ports import tcp_port
from tests.waiting import until


def kept(data):
    return {"word_list": home_attachments().keep(data), "word_list_name": "ours.txt"}


async def play_a_pair(session):
    await session.play(f"8H {session.view.rack.replace('?', 'a')[:2]}")


@pytest.mark.parametrize("lost_by", ["server", "player"])
async def test_after_a_restart_the_list_comes_from_whoever_still_has_it(tmp_path, lost_by):
    config = ServerConfig(port=tcp_port(), data=tmp_path / "data")
    async with Server(config) as running, club_at(str(running.own_address)) as club:
        options = kept(bulky_pairs())
        await (await club.create("Alice", "scrabble", options=options)).start()
    if lost_by == "server":
        shutil.rmtree(config.data / "attachments")
    else:
        home_attachments().delete(options["word_list"])
    async with Server(config) as running, club_at(str(running.own_address)) as club:
        alice = await club.join("Alice")
        await play_a_pair(alice)
        assert await alice.knows("zq")


async def test_a_full_server_refuses_a_list_until_an_unused_one_has_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_SWEEP_S", 0.02)
    monkeypatch.setattr(attachments, "UNNAMED_S", 0.5)
    config = ServerConfig(port=0, data=tmp_path, attachment_bytes=len(bulky_pairs()) + 1_000)
    async with Server(config) as running, club_at(str(running.own_address)) as club:
        alice = await club.create("Alice", "scrabble")
        await alice.configure(first := kept(bulky_pairs()))
        with pytest.raises(qtgames.Refused, match="The server has no room for it"):
            await alice.configure(other := kept(padded(100)))
        await alice.configure({"word_list": ""})
        await until(lambda: not (tmp_path / "attachments" / first["word_list"]).exists())
        await alice.configure(other)


async def test_an_address_that_has_used_its_quota_leaves_room_for_others(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_SWEEP_S", 0.02)
    monkeypatch.setattr(attachments, "UNNAMED_S", 0.5)
    async with classroom(tmp_path, attachment_bytes_per_address=len(bulky_pairs()) + 1_000) as room:
        ann = await room.create("Ann", "scrabble", source="192.0.2.7")
        await ann.configure(first := kept(bulky_pairs()))
        with pytest.raises(qtgames.Refused, match="word lists from one address"):
            await ann.configure(kept(padded(100)))
        lobby = await room.lobby("Bob", source="192.0.2.8")
        bob = await lobby.create("Other", "Bob", game="scrabble", password="", options={})
        await bob.configure(kept(padded(200)))
        await ann.configure({"word_list": ""})
        await until(lambda: not (room.server.data / "attachments" / first["word_list"]).exists())
        await ann.configure(kept(padded(100)))


def padded(size):
    """A sound list, made longer by a block of definitions that nothing looks up."""
    fields = msgspec.msgpack.decode(bulky_pairs())
    fields["definitions"].append(["ZZZ", Random(0).randbytes(size)])
    return msgspec.msgpack.encode(fields)


async def test_a_list_of_the_largest_size_is_not_taken_for_a_flood(tmp_path):
    config = ServerConfig(port=0, data=tmp_path / "data")
    async with Server(config) as running, club_at(str(running.own_address)) as club:
        alice = await club.create("Alice", "scrabble")
        link = alice._membership._channel._link
        await alice.configure(kept(padded(limits.ATTACHMENT_BYTES - len(bulky_pairs()) - 100)))
        assert alice._membership._channel._link is link
