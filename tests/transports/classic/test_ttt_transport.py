import asyncio
import logging

import pytest

import qtgames
from qtgames.cli.parser import parse
from qtgames.common.errors import Finished
from qtgames.storage import history
from qtgames.transports.classic import pacer
from qtgames.transports.classic.channel import MatchOver
from qtgames.transports.classic.ttt_transport import TttHost
from tests.transports.classic.peers import HOST, notices, offered, play
from tests.waiting import until, view_where


@pytest.fixture
async def pair(lab):
    door = await lab.door("TTT V0.1\n")
    alice = await lab.join(f"ttt://{HOST}:{door.port}")
    return alice, await door.caller()


async def win(alice, server):
    for move, sent, reply in [
        ("a1", "BX--------", "BX--O-----"),
        ("b1", "BXX-O-----", "BXX-OO----"),
        ("c1", "BXXXOO----", ""),
    ]:
        await play(alice, move)
        await server.expect(sent)
        server.send(reply)


async def test_a_script_joins_by_any_name_plays_starts_again_and_leaves_with_q(lab):
    door = await lab.door("any banner\n")
    async with qtgames.connect(f"ttt://{HOST}:{door.port}", name="Alice") as lobby:
        assert [listing.game for listing in await lobby.sessions()] == ["tictactoe"]
        session = await lobby.join("whatever")
        server = await door.caller()
        await session.start()
        await session.play("b2")
        await server.expect("B----X----")
        starting = asyncio.create_task(view_where(session, lambda view: view.over))
        server.send("n")
        assert (await starting).scores == {"Alice": 1, "Server": 0}
        await session.start()
        assert (session.view.turn, session.view.board) == ("Alice", ("...",) * 3)
        leaving = asyncio.create_task(session.leave())
        await server.expect("Q")
        assert not leaving.done()
        assert await server.ask("Q") == ""
        await leaving


async def test_start_waits_for_the_answer_to_our_win(pair):
    alice, server = pair
    await win(alice, server)
    starting = asyncio.create_task(alice.start())
    with pytest.raises(qtgames.Refused, match="cannot carry"):  # A later request has its answer.
        await asyncio.create_task(alice.stop())
    assert not starting.done()
    server.send("N\n")
    await starting
    assert alice.view.turn == "Alice"


async def test_the_banner_offers_the_next_game_and_quit_ends_cleanly(pair):
    alice, server = pair
    await offered(alice, "second", "quit")
    await win(alice, server)
    server.send("N\n")
    await offered(alice, "first", "second", "quit")
    await alice.play("second")
    await server.expect("N")
    server.send("B----O----\n")
    await play(alice, "a1")
    await server.expect("BX---O----")
    assert (alice.view.board, alice.view.seats) == (("X..", ".O.", "..."), ("Server", "Alice"))
    await alice.play("quit")
    assert await server.ask("BXO--O----") == "Q"
    server.send("Q\n")
    await until(lambda: alice.gone)
    assert isinstance(alice.error, Finished)


async def test_a_finished_board_lingers_when_the_next_game_begins_at_once(pair, monkeypatch):
    monkeypatch.setattr(pacer, "LINGER_S", 600)
    alice, server = pair
    await win(alice, server)
    server.send("B----X----\n")
    await until(lambda: "about to begin" in alice.status.banner)
    assert alice.view.winner == "Alice"
    await alice.start()
    assert alice.view.board == ("...", ".X.", "...")


async def test_a_bad_board_is_explained_and_the_last_good_one_stays(pair, caplog):
    caplog.set_level(logging.INFO, "qtgames")
    alice, server = pair
    await alice.play("a1")
    await server.expect("BX--------")
    assert await server.ask("BXOO------") == "Q"
    await until(lambda: isinstance(alice.status, MatchOver))
    assert "more than one mark" in alice.status.banner and not alice.gone
    assert alice.view.board == ("X..", "...", "...")
    kinds = [remark.kind for remark in alice.traffic]
    assert kinds == ["received", "sent", "received", "fault", "sent"]
    assert all(remark.text in caplog.text for remark in list(alice.traffic)[1:])
    assert "not encrypted" in notices(alice)
    with pytest.raises(qtgames.Refused, match="more than one mark"):
        await alice.start()


async def test_what_the_protocol_or_the_rules_cannot_carry_is_refused_and_play_goes_on(pair):
    alice, server = pair
    await alice.play("a1")
    for attempt, why in [
        (lambda: alice.play("takeback"), "no take-backs"),
        (lambda: alice.play("b1"), "not your turn"),
        (lambda: alice.say("hello"), "no chat"),
        (lambda: alice.add_bot("easy"), "No bot"),
        (lambda: alice.kick("Server"), "cannot carry"),
        (lambda: alice.configure({"clock_seconds": 60}), "no options"),
        (lambda: alice.start(), "being played"),
    ]:
        with pytest.raises(qtgames.Error, match=why):
            await attempt()
    await server.expect("BX--------")
    await alice.play("resign")
    assert alice.view.winner == "Server"
    assert await server.ask("BXO-------") == "N"


async def test_games_go_into_the_history_but_none_can_be_continued(pair):
    alice, server = pair
    await win(alice, server)
    server.send("N\n")
    await alice.start()
    await alice.play("b2")
    await until(lambda: len(list(history.entries())) == 2)
    assert history.unfinished() == []
    await alice.leave()
    saved = [entry.saved for entry in history.entries()]
    assert sorted(len(one.copy.state.placed) for one in saved) == [1, 5]
    assert not any(map(history.can_continue, saved))


async def test_a_server_that_is_not_there_or_out_of_bounds_is_unreachable(lab):
    gone = await lab.serve(lambda host, port: started(TttHost(host, port)))
    await gone.aclose()
    with pytest.raises(qtgames.Unreachable, match=f"Cannot reach {HOST}:{gone.port}"):
        await lab.join(f"ttt://{HOST}:{gone.port}")
    door = await lab.door()
    joining = asyncio.create_task(lab.join(f"ttt://{HOST}:{door.port}"))
    (await door.caller()).close()
    with pytest.raises(qtgames.Unreachable, match="No tic-tac-toe server"):
        await joining


async def started(host):
    await host.start()
    return host


async def test_a_person_plays_the_callers_one_after_another(lab):
    host = TttHost(HOST, 0)
    alice = await lab.join(f"ttt://{HOST}", transport=host)
    await until(lambda: str(host.port) in alice.status.banner)
    one, impatient, two, three = [await lab.call(host.port) for _n in range(4)]
    for caller in (one, impatient, two, three):
        await caller.expect("TTT V0.1")
    two.send("B--------O\n")
    assert await impatient.ask("Q") == "Q"
    one.send("N\n")
    await play(alice, "b2")
    await one.expect("B----X----")
    one.send("N\n")
    await until(lambda: alice.view.scores == {"Alice": 1, "Caller": 0})
    assert await one.ask("Q") == "Q"

    await until(lambda: alice.view.board == ("...", "...", "..O"))
    assert alice.view.scores == {"Alice": 0, "Caller": 0}
    await alice.play("a1")
    await two.expect("BX-------O")
    await offered(alice, "next")
    await alice.play("next")
    assert await two.ask("BXO------O") == "Q"

    three.send("N\n")
    await until(lambda: alice.view.turn == "Alice")
    await alice.leave()
    await three.expect("Q", "")


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("--ttt lab", "ttt://lab"),
        ("--ttt ::1 4000", "ttt://[::1]:4000"),
        ("--gomoku lab 4000 --name Al", "gomoku://lab:4000"),
    ],
)
def test_the_flags_are_short_for_connect(words, address):
    assert parse(words.split()).connect == address


@pytest.mark.parametrize("words", ["--ttt", "--ttt a b", "--ttt a 1 2", "--ttt a --gomoku b"])
def test_a_wrong_call_has_status_2(words):
    with pytest.raises(SystemExit, match="2"):
        parse(words.split())
