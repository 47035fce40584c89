"""Processes are slow to start, so the tests of one file share them where they can."""

from contextlib import ExitStack

import pytest

from tests.released.players import Player
from tests.released.servers import serving
from tests.released.versions import VERSIONS, Computer, free_discovery_port


@pytest.fixture(scope="module")
def plugins():
    """Whether this file's computers have the released example plug-ins."""
    return False


@pytest.fixture(scope="module")
def computer(tmp_path_factory, plugins):
    """Makes a computer of some version, with an empty home, near this file's others."""
    port = free_discovery_port()
    return lambda version: Computer(version, tmp_path_factory.mktemp(version), port, plugins)


@pytest.fixture(scope="module")
def running_players(computer):
    with ExitStack() as stack:
        running = {}

        def replenish():
            for version in VERSIONS:
                if version not in running or not running[version].running:
                    running[version] = stack.enter_context(Player(computer(version)))
            return running

        yield replenish


@pytest.fixture
def players(running_players):
    """A player of each version, who is in no session."""
    yield (players := running_players())
    for player in players.values():
        if player.running:
            player.ask("leave_all")


@pytest.fixture(scope="module")
def addresses(computer):
    with ExitStack() as stack:
        servers = {f"{one} server": stack.enter_context(serving(computer(one))) for one in VERSIONS}
        yield {"peers": "p2p", **servers}
