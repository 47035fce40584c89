"""Members who share a transport, as a table's guests in browsers do."""

from qtgames.net import wire
from tests.contract.club import SESSION, advance
from tests.waiting import in_step, view_where


async def test_they_need_no_socket_between_them_and_are_reached_from_outside(club, monkeypatch):
    dialled, connect = [], wire.connect

    async def noting(address, port):
        dialled.append(port)
        return await connect(address, port)

    monkeypatch.setattr(wire, "connect", noting)
    lobby = await club.lobby("Alice")
    alice = await lobby.create(SESSION, game="take4", password="tea")
    beside = await lobby.join(SESSION, password="tea")
    await advance(beside, alice)
    assert alice.view.members == ("Alice", "Alice (2)") and not dialled
    bob = await club.join("Bob", password="tea")
    await in_step(alice, beside, bob)
    await alice.leave()
    await view_where(bob, lambda view: view.host == "Alice (2)")
    await advance(bob, beside)
    assert dialled and bob.view.board == beside.view.board
