"""What a server keeps, for how long, and what it does when it cannot."""

import asyncio
import sqlite3
import stat
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest
from msgspec.structs import replace

import qtgames
from qtgames.hosting.server.registry import KEPT_S
from qtgames.session.codec import encode
from qtgames.session.upgrades import read_copy
from qtgames.storage import database
from tests.contract.club import advance
from tests.hosting.server.callers import banner, club_at, server_in
from tests.hosting.server.serving import Served, run
from tests.waiting import in_step, until

PASSWORD = "correct horse battery"


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "data" / database.FILE, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def rewrite(folder, change):
    """As a server would have written the row, checksum and all."""
    with closing(database.Database(folder / "data")) as stored:
        stored.write([change(row) for row in stored.found], [])


async def leave_a_game(folder):
    async with server_in(folder) as server, club_at(server.own_address) as club:
        await advance(*await club.playing("gomoku"))


async def test_no_password_or_seat_key_is_on_disk_or_in_the_log(tmp_path, home):
    async with Served(tmp_path, "--verbose") as served, club_at(served.address) as club:
        alice, bob = await club.playing("scrabble", PASSWORD)
        await advance(alice, bob)
        with pytest.raises(qtgames.WrongPassword):
            await club.join("Carol", password=PASSWORD + "!")
        served.kill()
    files = [path for top in (tmp_path, home) for path in top.rglob("*") if path.is_file()]
    everything = b"".join(path.read_bytes() for path in files)
    assert b"Friday" in served.log.read_bytes() and b"scrabble" in everything
    for secret in (PASSWORD.encode(), *(one._membership.replica.seat_key for one in (alice, bob))):
        assert secret not in everything and secret.hex().encode() not in everything


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_the_data_is_for_its_owner_alone_and_carries_its_version(tmp_path):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        await club.playing("gomoku")
        files = [*server.data.glob(f"{database.FILE}*"), server.data / database.KEY_FILE]
        assert [stat.S_IMODE(path.stat().st_mode) for path in files] == [0o600] * 4
    assert sql(tmp_path, "PRAGMA user_version") == [(2,)]
    assert sql(tmp_path, "SELECT game, protocol, rules FROM sessions") == [("gomoku", 1, 1)]


async def test_a_move_is_announced_only_once_it_is_stored(tmp_path, monkeypatch):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        alice, bob = await club.playing("tictactoe")
        writing, go_on, write = threading.Event(), threading.Event(), database.Database.write

        def slow_write(*arguments):
            writing.set()
            go_on.wait(30)
            write(*arguments)

        monkeypatch.setattr(database.Database, "write", slow_write)
        move = asyncio.ensure_future(alice.play("b2"))
        try:
            await until(writing.is_set)
            unstored = await (await club.lobby("Carol")).create("Other")
            await unstored.play("mark a1")
            assert alice.view.board == bob.view.board == ("...",) * 3
        finally:
            go_on.set()
        await move


async def test_an_unfinished_game_is_kept_for_thirty_days(tmp_path):
    await leave_a_game(tmp_path)
    for age_s, kept in ((KEPT_S - 600, 1), (KEPT_S + 600, 0)):
        rewrite(tmp_path, lambda row, age_s=age_s: row._replace(touched_s=int(time.time()) - age_s))
        async with server_in(tmp_path) as server:
            assert [one.members for one in server.sessions()] == [0] * kept
        assert sql(tmp_path, "SELECT count(*) FROM sessions") == [(kept,)]


async def test_a_finished_game_goes_with_its_last_member(tmp_path):
    async with server_in(tmp_path) as server:
        async with club_at(server.own_address) as club:
            await (await club.playing("gomoku"))[0].play("resign")
        await until(lambda: not server.sessions())
    assert sql(tmp_path, "SELECT * FROM sessions") == []


def _from_the_future(row):
    return row._replace(rules=99, copy=encode(replace(read_copy(row.copy), rules=99)))


async def test_a_game_that_this_server_cannot_referee_stays_in_the_database(tmp_path, caplog):
    await leave_a_game(tmp_path)
    rewrite(tmp_path, _from_the_future)
    await leave_a_game(tmp_path)
    assert "needs a newer qtgames" in caplog.text
    assert sql(tmp_path, "SELECT rules FROM sessions ORDER BY id") == [(99,), (1,)]


def _overwrite(start, data):
    def harm(folder):
        with (folder / "data" / database.FILE).open("r+b") as file:
            file.seek(start)
            file.write(data)

    return harm


def _flip_a_letter(folder):
    path = folder / "data" / database.FILE
    path.write_bytes(path.read_bytes().replace(b"Alice", b"Alicf"))


def _cut_short(folder):
    path = folder / "data" / database.FILE
    path.write_bytes(path.read_bytes()[:5_000])


def _flip_a_bit_of(column):
    flipped = f"({column} | 1 << 30) - ({column} & 1 << 30)"
    return lambda folder: sql(folder, f"UPDATE sessions SET {column} = {flipped}")


HARMS = {
    "empty": (lambda folder: (folder / "data" / database.FILE).write_bytes(b""), "it is empty"),
    **{name: (_flip_a_bit_of(name), "checksum") for name in ("id", "rules", "touched_s")},
    "mark": (lambda folder: sql(folder, "UPDATE run SET mark = x'00'"), "checksum"),
    "tables": (lambda folder: sql(folder, "DROP TRIGGER written"), "altered"),
    "no version": (lambda folder: sql(folder, "PRAGMA user_version = 0"), "no version"),
    "header": (_overwrite(0, b"not a database at all"), "is damaged"),
    "page": (_overwrite(4_096, b"\xff" * 200), "is damaged"),
    "row": (_flip_a_letter, "checksum"),
    "short": (_cut_short, "is damaged"),
    "foreign": (lambda folder: sql(folder, "PRAGMA application_id = 7"), "another program"),
    "newer": (lambda folder: sql(folder, "PRAGMA user_version = 3"), "newer qtgames"),
    "key": (lambda folder: (folder / "data" / database.KEY_FILE).write_text("?"), "key in"),
}


@pytest.mark.parametrize(("harm", "cause"), HARMS.values(), ids=HARMS)
async def test_damaged_data_is_named_and_left_as_it_is(tmp_path, harm, cause):
    await leave_a_game(tmp_path)
    harm(tmp_path)
    files = [tmp_path / "data" / name for name in (database.FILE, database.KEY_FILE)]
    before = [path.read_bytes() for path in files]
    result = await run("serve", "--port", 0, "--data", tmp_path / "data")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr and str(tmp_path) in result.stderr
    assert [path.read_bytes() for path in files] == before


async def test_two_servers_cannot_share_a_folder(tmp_path):
    async with server_in(tmp_path):
        with pytest.raises(qtgames.Error, match="Another server is using"):
            await server_in(tmp_path).start()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice, bob = await club.playing("tictactoe")
        await advance(alice, bob)
        process = psutil.Process(served.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (2_000, usual[1]))
        with pytest.raises(qtgames.Refused, match="disk is full"):
            await bob.play("c3")
        await until(lambda: "disk is full" in banner(alice))
        carol = await club.lobby("Carol")
        with pytest.raises(qtgames.Refused, match="disk is full"):
            await carol.create("Other", game="gomoku")
        await (await carol.create("Other", game="take4")).play("mark a1")
        assert f"{database.FILE}: the disk is full" in served.log.read_text()

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await until(lambda: not (banner(alice) or banner(bob) or bob.view.paused))
        await alice.say("back")
        await in_step(alice, bob)
        await until(lambda: not bob.view.paused)
        assert bob.view.board == ("X..", "...", "...")
        await bob.play("b2")
        served.kill()
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        assert (await club.join("Dan")).view.board == ("X..", ".O.", "...")


async def test_a_flipped_bit_in_the_header_is_damage_and_not_a_failure_to_write(tmp_path):
    await leave_a_game(tmp_path)
    path = tmp_path / "data" / database.FILE
    data = bytearray(path.read_bytes())
    data[47] ^= 1
    path.write_bytes(data)
    with pytest.raises(database.DamagedDatabase, match="put back a backup"):
        database.Database(path.parent)
    assert path.read_bytes() == data
