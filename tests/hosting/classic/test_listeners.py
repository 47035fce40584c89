import asyncio
from random import Random

import pytest

import qtgames
from qtgames.hosting.classic import bot_matchmaker, listeners
from qtgames.hosting.classic.listeners import serve_gomoku, serve_ttt
from tests.transports.classic.peers import HOST, lab
from tests.waiting import until

__all__ = ["lab"]

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]


def has_line(board, mark):
    return any(all(board[int(cell)] == mark for cell in line) for line in LINES)


async def greeted(lab, listener):
    caller = await lab.call(listener.port)
    await caller.expect("TTT V0.1")
    return caller


async def test_the_bot_plays_many_callers_at_once_and_never_loses(lab):
    listener = await lab.serve(serve_ttt)

    async def play(caller, rng):
        for mine, theirs in ("XO", "OX"):
            board = "B---------" if mine == "X" else await caller.ask("N")
            while board != "N" and "-" in board and not has_line(board, theirs):
                cell = rng.choice([n for n, mark in enumerate(board) if mark == "-"])
                sent = board[:cell] + mine + board[cell + 1 :]
                assert not has_line(sent, mine)
                board = await caller.ask(sent)
                assert board.count(theirs) == sent.count(theirs) + 1 or "-" not in sent
        assert await caller.ask("Q") == "Q"

    callers = [await greeted(lab, listener) for _n in range(50)]
    await asyncio.gather(*(play(caller, Random(n)) for n, caller in enumerate(callers)))
    await until(lambda: listener.callers == 0)


async def test_joined_messages_get_one_reply_each(lab):
    caller = await greeted(lab, await lab.serve(serve_ttt))
    caller.send("bx--------nq\n")
    await caller.expect("BX---O----")
    assert (await caller.line()).count("X") == 1
    await caller.expect("Q", "")


async def test_rubbish_and_floods_do_not_touch_other_callers(lab):
    listener = await lab.serve(serve_ttt)
    rude, flooding, polite = [await greeted(lab, listener) for _n in range(3)]
    flooding.send("N" * 1_000_000)
    rude.send("\n" + "x" * 100_000)
    await rude.expect("Q", "")
    assert await polite.ask("BX--------") == "BX---O----"


async def test_callers_past_the_limit_are_turned_away_until_one_leaves(lab, monkeypatch):
    monkeypatch.setattr(listeners, "MOST_CALLERS", 1)
    listener = await lab.serve(serve_ttt)
    first = await greeted(lab, listener)
    await (await lab.call(listener.port)).expect("")
    first.close()
    await until(lambda: listener.callers == 0)
    second = await greeted(lab, listener)
    await listener.aclose()
    await second.expect("")


@pytest.mark.parametrize("serve", [serve_ttt, serve_gomoku])
async def test_a_port_in_use_is_named(lab, serve):
    taken = await lab.door()
    with pytest.raises(qtgames.Error, match=f"Cannot listen at {HOST}:{taken.port}: .+"):
        await serve(HOST, taken.port)


async def test_the_matchmaker_pairs_callers_two_by_two(lab):
    listener = await lab.serve(serve_gomoku)
    callers = []
    for role in ("server", "client") * 2:
        callers.append(await lab.call(listener.port))
        await callers[-1].expect(role)
    callers[3].send("gomoku\n")
    callers[2].send("gomoku\n4002 22\n")
    callers[2].close()
    callers[0].send("4000\r\n11\r\n")
    await callers[3].expect(f"{HOST} 4002 22", "")
    await callers[1].expect(f"{HOST} 4000 11", "")


async def bot_as_player_1(lab, listener):
    caller = await lab.call(listener.port)
    assert await caller.ask("gomoku") == "client"
    _host, port, game_id = (await caller.line()).split()
    caller.close()
    return port, game_id


async def test_a_sparring_player_1_is_there_however_often_the_caller_crashes(lab, monkeypatch):
    monkeypatch.setattr(bot_matchmaker, "MOST_AWAITED", 2)
    listener = await lab.serve(serve_gomoku, spar="first")
    for _crash in range(6):
        await bot_as_player_1(lab, listener)
    await until(lambda: listener.callers == 2)
    for _crash in range(2):
        port, game_id = await bot_as_player_1(lab, listener)
        bot = await lab.call(port)
        assert await bot.ask(game_id) == "ready"
        row, column = map(int, (await bot.ask("9\n4 4")).split())
        assert 0 <= row < 9 and 0 <= column < 9 and (row, column) != (4, 4)
        bot.close()


async def test_a_sparring_player_2_dials_wins_and_continues(lab):
    listener, door = await lab.serve(serve_gomoku, spar="second"), await lab.door()
    (await lab.call(listener.port)).close()
    caller = await lab.call(listener.port)
    await caller.expect("server")
    caller.send(f"{door.port} 7\n")
    bot = await door.caller()
    await bot.expect("7")
    assert await bot.ask("ready") == "15"
    stones, idle = set(), [(row, column) for row in (0, 14) for column in range(0, 15, 2)]
    while True:
        stones.add(tuple(map(int, (await bot.line()).split())))
        steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
        runs = ({(r + n * a, c + n * b) for n in range(5)} for r, c in stones for a, b in steps)
        if any(run <= stones for run in runs):
            break
        idle = [point for point in idle if point not in stones]
        bot.send("{} {}\n".format(*idle.pop()))
    assert await bot.ask("you win") == "continue"
    await listener.aclose()
    await bot.expect("-1 -1", "")


async def test_a_player_1_who_has_hung_up_is_listed_until_it_is_paired(lab):
    listener = await lab.serve(serve_gomoku)
    first = await lab.call(listener.port)
    await first.expect("server")
    first.send("gomoku\n4000 11\n")
    first.close()
    (waiting,) = listener.present
    await until(lambda: waiting._end.outcome)
    await asyncio.sleep(0.1)
    assert [one.status for one in listener.present] == ["Player 1, waiting for Player 2"]
    second = await lab.call(listener.port)
    await second.expect("client")
    second.send("gomoku\n")
    await second.expect(f"{HOST} 4000 11", "")
    await until(lambda: waiting not in listener.present)
