import asyncio

from qtgames.common.errors import Finished
from qtgames.hosting.classic.listeners import serve_gomoku
from qtgames.transports.classic import matchmaking
from qtgames.transports.classic.channel import MatchOver
from tests.transports.classic.peers import HOST, notices, offered, play
from tests.waiting import until


async def queued_first(matchmaker):
    """The connection from our Player 1, and the port and id that it sent."""
    call = await matchmaker.caller()
    await call.expect("gomoku")
    return call, *(await call.ask("server")).split()


async def two_people(lab):
    address = f"gomoku://{HOST}:{(await lab.serve(serve_gomoku)).port}"
    alice = await lab.join(f"{address}?size=19")
    await until(lambda: "Waiting for an opponent" in alice.status.banner)
    return alice, await lab.join(f"{address}?size=9", "Bob")


async def five_in_a_row(black, white):
    for column in "abcd":
        await play(black, f"{column}1")
        await play(white, f"{column}2")
    await play(black, "e1")


async def test_two_people_play_a_match_and_the_wins_are_tallied(lab):
    alice, bob = await two_people(lab)
    await five_in_a_row(bob, alice)
    assert len(alice.view.board) == 9
    await offered(bob, "continue", "end")
    await asyncio.gather(alice.start(), bob.start())
    await five_in_a_row(alice, bob)
    await offered(alice, "continue", "end")
    await alice.play("end")
    await until(lambda: alice.gone and isinstance(bob.status, MatchOver))
    assert isinstance(alice.error, Finished) and not bob.gone
    assert (bob.view.scores, bob.view.board[0]) == ({"Bob": 1, "Opponent": 1}, "XXXXX....")
    await bob.play("quit")
    await until(lambda: isinstance(bob.error, Finished))


async def test_resigning_ends_the_match_for_both(lab):
    alice, bob = await two_people(lab)
    await play(bob, "e5")
    await bob.play("resign")
    await until(lambda: isinstance(alice.status, MatchOver) and isinstance(bob.status, MatchOver))
    assert bob.view.winner == "Opponent" and "early" in alice.status.banner


async def test_player_1_starts_again_after_a_wrong_id_and_outlasts_a_hang_up(lab):
    matchmaker = await lab.door()
    alice = await lab.join(f"gomoku://{HOST}:{matchmaker.port}")
    _call, port, game_id = await queued_first(matchmaker)
    assert await (await lab.call(port)).ask(int(game_id) + 1) == ""
    call, port, game_id = await queued_first(matchmaker)
    call.close()
    other = await lab.call(port)
    assert await other.ask(f"{game_id}\r\n11\r\n2 3\r") == "ready"
    await play(alice, "a11")
    await other.expect("10 0")
    assert alice.view.board[2] == "...X......." and "wrong game id" in notices(alice)
    await alice.leave()
    await other.expect("-1 -1", "")


async def test_player_1_queues_again_once_a_matchmaker_must_have_forgotten_it(lab, monkeypatch):
    monkeypatch.setattr(matchmaking, "OFFER_S", 0.05)
    matchmaker = await lab.door()
    await lab.join(f"gomoku://{HOST}:{matchmaker.port}")
    call, _port, first_id = await queued_first(matchmaker)
    call.close()
    assert (await queued_first(matchmaker))[2] != first_id


async def test_player_2_shows_the_address_dials_it_and_relays_the_id(lab):
    player_1 = await lab.door()
    matchmaker = await lab.door(f"client\nlocalhost/{HOST}\n{player_1.port}\n-5\n")
    alice = await lab.join(f"gomoku://{HOST}:{matchmaker.port}?base=1")
    other = await player_1.caller()
    await other.expect("-5")
    assert await other.ask("ready") == "15"
    await play(alice, "c1")
    await other.expect("1 3")
    assert f"Calling {HOST}:{player_1.port}" in notices(alice)
    assert await other.ask("1 3") == "-1 -1"
    await until(lambda: "already taken" in alice.status.banner)


async def test_player_2_queues_again_three_times_at_most(lab):
    player_1 = await lab.door("go away\n")
    matchmaker = await lab.door(f"client\n{HOST} {player_1.port} 7\n")
    alice = await lab.join(f"gomoku://{HOST}:{matchmaker.port}")
    await until(lambda: isinstance(alice.status, MatchOver))
    assert alice.status.failed and notices(alice).count("Calling the matchmaker") == 4


async def test_player_2_keeps_to_the_allowed_interfaces(lab):
    matchmaker = await lab.door("client\nelsewhere.invalid 4000 7\n")
    alice = await lab.join(f"gomoku://{HOST}:{matchmaker.port}")
    await until(lambda: "out of bounds" in alice.status.banner)


async def test_quitting_while_waiting_leaves_the_queue(lab):
    matchmaker = await lab.door()
    alice = await lab.join(f"gomoku://{HOST}:{matchmaker.port}")
    call, _port, _id = await queued_first(matchmaker)
    await alice.play("quit")
    await call.expect("")
    await until(lambda: isinstance(alice.error, Finished))
