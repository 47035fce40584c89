"""The release knows nothing of tournaments, and can only watch one."""

import asyncio

import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.client.tournaments import Tournaments
from qtgames.transports.address import parse_address
from tests.hosting.tournaments.club import FIRST_WINS, Club, play
from tests.released.servers import serving
from tests.released.versions import OLD


async def test_the_release_watches_a_table_and_can_neither_sit_nor_stop_it(players, tmp_path):
    async with Club(tmp_path) as club:
        await club.start()
        await club.open("Ann", "Bob")
        await club.organiser.start_round()
        address, (table,) = str(club.server.own_address), club.listing.tables
        old = await asyncio.to_thread(players[OLD].join, address, "Cy", table.session)
        members = [await club.sit("Ann"), await club.sit("Bob")]
        await members[0].changes.until(lambda: members[0].is_playing)
        with pytest.raises(qtgames.Refused, match="cannot be done in a tournament"):
            await asyncio.to_thread(old.stop)
        await play(members, FIRST_WINS)
        await asyncio.to_thread(old.until, lambda view: list(view.winners) == ["Ann"])


async def test_a_released_server_has_no_tournaments_and_is_not_asked_about_them(computer):
    with serving(computer(OLD)) as address:
        async with LobbyConnection(parse_address(address)) as lobby:
            assert Tournaments(lobby).current() == ()
            with pytest.raises(qtgames.Refused, match="newer qtgames on the server"):
                await Tournaments(lobby).enter("0" * 16, "Ann")
            assert await lobby.sessions() == ()
