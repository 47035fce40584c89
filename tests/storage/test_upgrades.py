"""A home folder that version 1 left, with a game of each kind unfinished, nearby and on a server.

Never regenerate it: when a format changes, write the migration that keeps these passing.
"""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage import history
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address
from tests.contract.club import Club, advance
from tests.contract.moves import TURN_BASED
from tests.waiting import until

VERSION_1 = Path(__file__).with_name("version-1")
UNFINISHED = json.loads((VERSION_1 / "unfinished.json").read_text())


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(VERSION_1 / "home", home, dirs_exist_ok=True)


async def plays_on(name, pair):
    await until(lambda: not any(one.view.paused for one in pair))
    shown = {one.view.me: ["/".join(one.view.board), one.view.rack] for one in pair}
    assert shown == UNFINISHED[name]
    before = pair[0].view.board
    await advance(*pair)
    assert before != pair[0].view.board == pair[1].view.board


def test_its_settings_are_kept():
    settings = load_settings()
    assert (settings.name, settings.theme, settings.level) == ("Zoë", "dark", "hard")
    assert settings.options == {"gomoku": {"size": 11}}


@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_game_in_its_history_goes_on_with_the_same_seats_and_racks(game):
    saves = [entry.saved for entry in history.unfinished() if entry.saved.copy.game == game]
    async with LobbyConnection(Address("p2p")) as connection:
        members = await asyncio.gather(
            *(connection.resume(saved, password="tea") for saved in saves)
        )
        await plays_on(f"{game} p2p", [qtgames.Session(member) for member in members])


@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_game_on_its_server_goes_on_with_the_same_seats_and_racks(game):
    name = f"{game} server"
    async with Server(ServerConfig(bind="127.0.0.1", port=0)) as server, AsyncExitStack() as stack:
        club = Club(f"127.0.0.1:{server.port}", stack)
        lobbies = [await club.lobby(player) for player in UNFINISHED[name]]
        await plays_on(name, [await lobby.join(name, password="tea") for lobby in lobbies])
