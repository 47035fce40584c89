"""Real server processes, and what their operator may do to the data folder between starts."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from qtgames.storage.database import FILE
from tests.contract.club import SESSION, advance
from tests.hosting.server.callers import club_at
from tests.hosting.server.serving import Served, run

VERSION_1 = Path(__file__).parents[2] / "storage" / "version-1" / "home" / "server"
LOG = f"{FILE}-wal"

DIES_AT_A_SYNC = """
import itertools, os, sys
from pathlib import Path
from qtgames.storage.database import Database

syncs, real = itertools.count(1), os.fsync
os.fsync = lambda file: os._exit(9) if next(syncs) == int(sys.argv[2]) else real(file)
Database(Path(sys.argv[1])).close()
"""

DIES_WITH_A_LOG = """
import os, sqlite3, sys
sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2])
os._exit(0)
"""


def sql(served, statement):
    with closing(sqlite3.connect(served.data / FILE, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


async def play(served, name, moves):
    """Returns the board. The server is killed before the players leave."""
    async with club_at(served.address) as club:
        alice, bob = await club.lobby("Alice"), await club.lobby("Bob")
        if name in [one.name for one in await alice.sessions()]:
            pair = await alice.join(name), await bob.join(name)
        else:
            pair = await alice.create(name, game="gomoku"), await bob.join(name)
        await advance(*pair, moves=moves)
        served.kill()
        return pair[0].view.board


async def boards(served):
    async with club_at(served.address) as club:
        lobby = await club.lobby("Carol")
        return {one.name: (await lobby.join(one.name)).view.board for one in await lobby.sessions()}


@pytest.mark.parametrize("stopped", [True, False], ids=["after a stop", "after a crash"])
async def test_a_backup_put_back_after_a_crash_gives_exactly_its_games(tmp_path, stopped):
    async with Served(tmp_path) as served:
        board = await play(served, SESSION, 2)
        if stopped:
            await served.start()
            await served.stop()
        shutil.copytree(served.data, tmp_path / "backup")
        for name in (SESSION, "Later"):
            await served.start()
            await play(served, name, 3)
        stale = (served.data / LOG).read_bytes()
        shutil.copytree(tmp_path / "backup", served.data, dirs_exist_ok=True)
        await served.start()
        assert await boards(served) == {SESSION: board}
    aside = [path.read_bytes() for path in served.data.glob(f"{LOG}.stale-*")]
    assert aside == [stale] * stopped
    assert ("was not used" in served.log.read_text()) == stopped


async def test_a_backup_is_told_from_the_database_that_was_started_from_it(tmp_path):
    async with Served(tmp_path) as served:
        await served.stop()
        backup = (served.data / FILE).read_bytes()
        await served.start()
        await play(served, SESSION, 2)
        (served.data / FILE).write_bytes(backup)
        await served.start()
        assert await boards(served) == {}


async def test_a_version_1_backup_can_be_put_back_too(tmp_path):
    shutil.copytree(VERSION_1, tmp_path / "data")
    async with Served(tmp_path) as served:
        await play(served, SESSION, 2)
        shutil.copy(VERSION_1 / FILE, served.data)
        await served.start()
        assert "3 sessions were restored" in served.printed


async def test_a_missing_database_is_reported_and_its_log_is_kept(tmp_path):
    async with Served(tmp_path) as served:
        await play(served, SESSION, 2)
        assert served.log.read_text() == ""
        (served.data / FILE).unlink()
        await served.start()
        assert await boards(served) == {}
    assert f"{FILE} is missing" in served.log.read_text()
    assert len(list(served.data.glob(f"{LOG}.stale-*"))) == 1


@pytest.mark.parametrize("harm", ["emptied", "mark"])
async def test_damage_after_a_crash_leaves_the_log_where_it_is(tmp_path, harm):
    async with Served(tmp_path) as served:
        await play(served, SESSION, 2)
    path = served.data / FILE
    path.write_bytes(b"" if harm == "emptied" else path.read_bytes().replace(b"M run", b"M rum"))
    before = path.read_bytes(), (served.data / LOG).read_bytes()
    result = await run("serve", "--port", 0, "--data", served.data)
    assert (result.returncode, "is damaged" in result.stderr) == (1, True)
    assert (path.read_bytes(), (served.data / LOG).read_bytes()) == before


async def test_a_server_does_not_start_while_a_reader_keeps_its_mark_out_of_the_file(tmp_path):
    async with Served(tmp_path) as served:
        await served.stop()
    with closing(sqlite3.connect(served.data / FILE, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sessions").fetchall()
        result = await run("serve", "--port", 0, "--data", served.data)
    assert (result.returncode, "Another program is reading" in result.stderr) == (1, True)


async def test_version_1_is_upgraded_with_its_log_and_without_trusting_its_times(tmp_path):
    served = Served(tmp_path)
    shutil.copytree(VERSION_1, served.data)
    sql(served, "UPDATE sessions SET touched_s = touched_s - (1 << 30)")
    kept = sql(served, "SELECT id, password, copy FROM sessions WHERE game != 'gomoku'")
    deletion = "DELETE FROM sessions WHERE game = 'gomoku'"
    subprocess.run(
        [sys.executable, "-c", DIES_WITH_A_LOG, served.data / FILE, deletion], check=True
    )
    async with served:
        assert "2 sessions were restored" in served.printed
    assert sql(served, "PRAGMA user_version") == [(2,)]
    assert sql(served, "SELECT id, password, copy FROM sessions") == kept
    assert served.log.read_text() == ""


async def test_a_damaged_version_1_is_not_upgraded(tmp_path):
    shutil.copytree(VERSION_1, tmp_path / "data")
    damaged = (VERSION_1 / FILE).read_bytes().replace(b"gomoku server", b"gomoku serves")
    (tmp_path / "data" / FILE).write_bytes(damaged)
    result = await run("serve", "--port", 0, "--data", tmp_path / "data")
    assert (result.returncode, "checksum" in result.stderr) == (1, True)
    assert (tmp_path / "data" / FILE).read_bytes() == damaged


@pytest.mark.parametrize("games", [0, 3], ids=["first start", "upgrade"])
async def test_a_crash_while_the_database_is_being_made_costs_nothing(tmp_path, games):
    for sync in range(1, 20):
        served = Served(tmp_path / str(sync))
        served.log.parent.mkdir()
        if games:
            shutil.copytree(VERSION_1, served.data)
        ended = subprocess.run([sys.executable, "-c", DIES_AT_A_SYNC, served.data, str(sync)])
        async with served:
            assert served.log.read_text() == ""
        assert sql(served, "SELECT count(*) FROM sessions") == [(games,)]
        if ended.returncode != 9:
            break
    assert ended.returncode == 0 and sync > 1
