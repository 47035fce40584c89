"""What version 1 stored, opened by a qtgames whose Gomoku has moved on."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import qtgames
from qtgames.common.errors import BadFile
from qtgames.games.gomoku.rules import GAME
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.net.handshake import Credentials
from qtgames.net.keys import stretch
from qtgames.session import upgrades
from qtgames.session.codec import encode
from qtgames.session.messages import Hello, Snapshot, Status
from qtgames.session.upgrades import TooNew, TooOld, check_playable, read_copy
from qtgames.storage import history, saves
from qtgames.storage.database import Database
from qtgames.storage.saves import read_save, write_save
from qtgames.transports.server.channel import ServerChannel
from qtgames.transports.server.dialler import Dialler
from qtgames.transports.server.messages import Restore
from tests.games.later import LaterOptions, Raised, WithOptions, WithSteps, install
from tests.hosting.server.callers import server_in

VERSION_1 = Path(__file__).with_name("version-1")
GOMOKU = VERSION_1 / "gomoku.qtgame"
LATER = pytest.mark.parametrize(("kind", "rules"), [(WithOptions, 1), (Raised, 2), (WithSteps, 3)])


@LATER
def test_a_save_opens_at_the_lowest_version_that_will_do(monkeypatch, kind, rules):
    before = read_save(GOMOKU).copy
    game = install(monkeypatch, kind)
    copy = read_save(GOMOKU).copy
    assert (copy.rules, type(copy.state)) == (rules, game.state_type)
    assert game.board(copy.state) == GAME.board(before.state)
    assert read_copy(encode(before)) == copy


def test_a_save_that_uses_no_later_option_is_written_back_byte_for_byte(monkeypatch, tmp_path):
    install(monkeypatch, WithOptions)
    write_save(tmp_path / "again", read_save(GOMOKU))
    assert (tmp_path / "again").read_bytes() == GOMOKU.read_bytes()


def test_a_save_that_uses_one_asks_an_older_qtgames_for_an_update(tmp_path):
    saved, replace = read_save(GOMOKU), msgspec.structs.replace
    state = replace(saved.copy.state, options=LaterOptions(handicaps={"Ann": 1}))
    copy = replace(saved.copy, state=state, rules=WithOptions().rules_for(state.options))
    write_save(tmp_path / "later", replace(saved, copy=copy))
    with pytest.raises(BadFile, match="newer qtgames"):
        read_save(tmp_path / "later")


@LATER
def test_the_history_is_read_and_left_as_it_is(monkeypatch, home, kind, rules):
    shutil.copytree(VERSION_1 / "home", home, dirs_exist_ok=True)
    before = {entry.path: entry.path.read_bytes() for entry in history.unfinished()}
    install(monkeypatch, kind)
    entries = history.unfinished()
    assert {entry.path: entry.path.read_bytes() for entry in entries} == before
    assert [e.saved.copy.rules for e in entries if e.saved.copy.game == "gomoku"] == [rules] * 2


@LATER
async def test_a_server_serves_its_old_rows(monkeypatch, home, kind, rules):
    shutil.copytree(VERSION_1 / "home", home, dirs_exist_ok=True)
    with closing(Database(home / "server")) as database:
        (before,) = [read_copy(row.copy) for row in database.found if row.game == "gomoku"]
    install(monkeypatch, kind)
    mine = Credentials(os.urandom(32), await stretch("tea", "gomoku", before.name))
    async with Server(ServerConfig(port=0)) as server:
        (listing,) = [one for one in server.sessions() if one.game == "gomoku"]
        channel = ServerChannel(Dialler(server.own_address, 30), listing, mine, lambda: None)
        await channel.open()
        channel.send(Hello("Carol", bytes(32), 1, 0, watch=True))
        assert await channel.receive() == Status(linked=True, instance=before.instance)
        while not isinstance(snapshot := await channel.receive(), Snapshot):
            pass
        await channel.aclose()
    assert listing.rules == snapshot.copy.rules == rules
    assert snapshot.copy.state.placed == before.state.placed


async def test_a_server_restores_only_a_copy_that_its_sender_could_go_on_playing(
    monkeypatch, tmp_path
):
    copy = read_save(GOMOKU).copy
    request = Restore("gomoku", 1, 1, msgspec.Raw(encode(copy)))
    async with server_in(tmp_path) as server:
        dialler = Dialler(server.own_address, 30)
        install(monkeypatch, Raised)
        with pytest.raises(qtgames.Refused, match="older qtgames than the server"):
            await dialler.ask(request)
        install(monkeypatch, WithOptions)
        assert await dialler.ask(request) == copy.instance


def test_the_protocols_steps_come_before_the_games(monkeypatch):
    def step(copy):
        copy["state"]["placed"].pop()
        return copy

    stones = read_save(GOMOKU).copy.state.placed
    install(monkeypatch, WithSteps)
    for name, value in {"PROTOCOL": 2, "OLDEST_PROTOCOL": 2, "PROTOCOL_STEPS": {1: step}}.items():
        monkeypatch.setattr(upgrades, name, value)
    copy = read_save(GOMOKU).copy
    assert (copy.protocol, copy.rules, copy.state.placed) == (2, 3, stones[:-1])


def test_a_step_that_fails_on_a_damaged_save_is_reported(monkeypatch, tmp_path):
    install(monkeypatch, WithSteps)
    (tmp_path / "game").write_text(GOMOKU.read_text().replace('"placed"', '"plaice"'))
    with pytest.raises(BadFile, match=r"damaged.*cannot be upgraded.*placed"):
        read_save(tmp_path / "game")


def test_what_surrounds_the_copy_has_steps_too(monkeypatch):
    monkeypatch.setattr(saves, "VERSION", 2)
    monkeypatch.setattr(saves, "STEPS", {1: lambda stored: stored | {"address": "moved"}})
    saved = read_save(GOMOKU)
    assert (saved.version, saved.address) == (2, "moved")


@pytest.mark.parametrize(
    ("protocol", "rules", "error"),
    [(1, 1, TooOld), (0, 2, TooOld), (1, 3, TooNew), (99, 2, TooNew), (99, 1, TooNew)],
)
def test_the_side_that_must_update_is_named(protocol, rules, error):
    check_playable(Raised(), 1, 2)
    with pytest.raises(error):
        check_playable(Raised(), protocol, rules)
