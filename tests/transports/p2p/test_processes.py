"""Real processes on loopback."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.net import broadcast
from tests.contract.club import SESSION
from tests.processes import frozen
from tests.waiting import listed, until


class Member:
    def __init__(self, process):
        self.process = process
        self.view = None
        self.reading = asyncio.ensure_future(self._read())

    async def _read(self):
        async for line in self.process.stdout:
            self.view = json.loads(line)

    def play(self, move):
        self.process.stdin.write(f"{move}\n".encode())


@pytest.fixture
async def start():
    members = []

    async def start(name, password="", *, started_ms=0):
        command = sys.executable, "-m", "tests.transports.p2p.member", name, password
        process = await asyncio.create_subprocess_exec(
            *command, str(started_ms), stdin=PIPE, stdout=PIPE, cwd=Path(__file__).parents[3]
        )
        members.append(member := Member(process))
        await until(lambda: member.view)
        return member

    yield start
    for member in members:
        if member.process.returncode is None:
            member.process.kill()
        member.process.stdin.close()
        await asyncio.gather(member.process.wait(), member.reading)


async def all_show(members, row, *names):
    wanted = row.ljust(8, "."), list(names)
    await until(lambda: all((one.view["row"], one.view["members"]) == wanted for one in members))


async def three(start):
    ann = await start("Ann", "tea", started_ms=1)
    bob, cy = await start("Bob", "tea"), await start("Cy", "tea")
    bob.play("mark a1")
    await all_show((ann, bob, cy), "X", "Ann", "Bob", "Cy")
    return ann, bob, cy


async def test_the_others_play_on_when_the_referee_is_killed(start):
    ann, bob, cy = await three(start)
    assert ann.view["referee"]
    ann.process.kill()
    bob.play("mark b1")
    cy.play("mark d1")
    await all_show((bob, cy), "XX.X", "Bob", "Cy")


async def test_a_referee_that_freezes_is_replaced_and_catches_up_when_it_thaws(start):
    ann, bob, cy = await three(start)
    assert ann.view["referee"]
    with frozen(ann.process):
        bob.play("mark b1")
        await all_show((bob, cy), "XX", "Bob", "Cy")
    await all_show((ann, bob, cy), "XX", "Ann", "Bob", "Cy")
    ann.play("mark d1")
    await all_show((ann, bob, cy), "XX.X", "Ann", "Bob", "Cy")


@pytest.mark.parametrize("password", ["", "tea"])
async def test_two_instances_of_a_session_merge_and_the_earlier_start_wins(start, password):
    ann = await start("Ann", password, started_ms=2)
    ann.play("mark a1")
    await all_show([ann], "X", "Ann")
    bob = await start("Bob", password, started_ms=1)
    await all_show((ann, bob), "", "Ann", "Bob")
    ann.play("mark b1")
    await all_show((ann, bob), ".X", "Ann", "Bob")


async def test_secure_sessions_of_one_name_and_different_passwords_stay_apart(start, club):
    ann, bob = await start("Ann", "tea", started_ms=1), await start("Bob", "coffee", started_ms=2)
    await listed(await club.lobby("Eve"), lambda listings: len(listings) == 2)
    (cy, di) = await club.join("Cy", password="tea"), await club.join("Di", password="coffee")
    await cy.play("mark a1")
    await di.play("mark b1")
    await all_show([ann], "X", "Ann", "Cy")
    await all_show([bob], ".X", "Bob", "Di")
    with pytest.raises(qtgames.WrongPassword):
        await club.join("Eve", password="milk")


async def test_a_password_finds_its_session_though_a_namesake_was_heard_first(
    start, club, monkeypatch
):
    await start("Bob", "coffee", started_ms=2)
    lobby = await club.lobby("Cy")
    (bobs,) = await listed(lobby, len)
    ann = await start("Ann", "tea", started_ms=1)
    await listed(lobby, lambda listings: len(listings) == 2)
    find = LobbyConnection._find

    async def before_ann_answers(*arguments, **more):
        return [one for one in await find(*arguments, **more) if one.instance == bobs.instance]

    monkeypatch.setattr(LobbyConnection, "_find", before_ann_answers)
    await (await lobby.join(SESSION, password="tea")).play("mark a1")
    await all_show([ann], "X", "Ann", "Cy")


async def test_a_host_that_no_broadcast_reaches_can_be_asked_directly(start, monkeypatch):
    ann = await start("Ann", started_ms=1)
    prepare = broadcast.Broadcaster._prepare_shared
    # Bound to one address, the shared socket misses broadcasts, as on another subnet.
    deaf = staticmethod(lambda udp: prepare(udp) and "127.0.0.2")
    monkeypatch.setattr(broadcast.Broadcaster, "_prepare_shared", deaf)
    monkeypatch.setattr(broadcast.Broadcaster, "announce", lambda self, data: None)
    async with qtgames.connect("p2p", name="Bob") as lobby:
        assert await lobby.sessions() == []
    async with qtgames.connect("p2p://127.0.0.1", name="Bob") as lobby:
        bob = await lobby.join(SESSION)
        await bob.play("mark a1")
        await all_show([ann], "X", "Ann", "Bob")
