"""The promises of play hold for every game on every general transport."""

import asyncio
import time

import pytest

import qtgames
from qtgames.storage import history
from tests.contract.club import SESSION, advance, mover
from tests.contract.moves import GAMES, TURN_BASED, legal_move, needs_start
from tests.waiting import in_step, until, view_where


def public(view):
    return view.seq, view.board, view.status, view.seats, view.turn, view.scores, view.host


async def record(session, into):
    async for view in session.views():
        into.append(public(view))


@pytest.mark.parametrize("password", ["", "tea"], ids=["open", "secure"])
@pytest.mark.parametrize("game", GAMES)
async def test_everyone_sees_the_same_events_in_the_same_order(club, game, password):
    alice, bob = await club.playing(game, password)
    carol = await club.join("Carol", watch=True, password=password)
    await in_step(alice, bob, carol)
    seen = {session: [] for session in (alice, bob, carol)}
    recorders = [asyncio.ensure_future(record(*pair)) for pair in seen.items()]
    await asyncio.sleep(0)
    await advance(alice, bob, moves=2)
    await asyncio.gather(bob.say("one"), carol.say("two"), alice.say("three"))
    await in_step(alice, bob, carol)
    last = min(session.view.seq for session in seen)
    for session in seen:
        await session.leave()
    await asyncio.gather(*recorders)
    first = max(views[0][0] for views in seen.values())
    logs = [[view for view in views if first <= view[0] <= last] for views in seen.values()]
    assert logs[0] == logs[1] == logs[2]
    assert [view[0] for view in logs[0]] == list(range(first, last + 1))
    assert len(logs[0]) >= 5
    assert alice.messages == bob.messages == carol.messages


@pytest.mark.parametrize("game", GAMES)
async def test_a_newcomer_sees_the_current_board(club, game):
    alice, bob = await club.playing(game)
    empty = alice.view.board
    await advance(alice, bob)
    carol = await club.join("Carol", watch=True)
    await in_step(alice, carol)
    assert carol.view.board == alice.view.board != empty
    assert (carol.view.members, carol.view.rack) == (("Alice", "Bob", "Carol"), "")
    assert sorted(carol.view.seats) == ["Alice", "Bob"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "move", ["no such move", "x" * 5_000, "\ud800"], ids=["odd", "long", "bad"]
)
async def test_an_illegal_move_is_refused_and_play_goes_on(club, game, move):
    alice, bob = await club.playing(game)
    before = alice.view.board
    with pytest.raises(qtgames.IllegalMove):
        await mover(bob, alice).play(move)
    assert bob.view.board == before
    await advance(alice, bob)
    assert bob.view.board != before


@pytest.mark.parametrize("game", TURN_BASED)
async def test_only_the_player_whose_turn_it_is_can_move(club, game):
    alice, bob = await club.playing(game)
    carol = await club.join("Carol")
    player = mover(alice, bob)
    move = legal_move(player.view)
    for other in {alice, bob, carol} - {player}:
        with pytest.raises(qtgames.IllegalMove):
            await other.play(move)
    await player.play(move)
    assert player.view.turn != player.view.me


@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_move_against_a_position_that_has_changed_is_refused(club, game):
    alice, bob = await club.playing(game)
    player = mover(alice, bob)
    moved, resigned = await asyncio.gather(
        player.play(legal_move(player.view)), player.play("resign"), return_exceptions=True
    )
    assert moved is None
    assert isinstance(resigned, qtgames.IllegalMove)
    assert not player.view.over


async def test_a_script_that_plays_for_both_need_not_wait_between_its_moves(club):
    alice = await club.create("Alice", "tictactoe")
    bob = await club.join("Bob")
    for player, move in zip([alice, bob] * 3, ["a1", "a2", "b1", "b2", "c1"], strict=False):
        await player.play(move)
    await alice.start()
    await bob.play("b2")
    assert (bob.view.board[1], bob.view.scores) == (".X.", {"Alice": 1, "Bob": 0})


@pytest.mark.parametrize("game", GAMES)
async def test_the_others_play_on_when_the_creator_leaves(club, game):
    alice, bob = await club.playing(game)
    carol = await club.join("Carol", watch=True)
    await advance(alice, bob)
    await in_step(alice, carol)
    await alice.leave()
    await view_where(carol, lambda view: view.host == "Bob")
    await carol.say("still here")
    await until(lambda: bob.messages)
    assert bob.view.paused == (game in TURN_BASED)
    if game not in TURN_BASED:
        await advance(bob, carol)
        assert bob.view.members == ("Bob", "Carol")


@pytest.mark.parametrize("leaver", [0, 1], ids=["creator", "joiner"])
@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_player_who_drops_out_pauses_the_game_and_gets_seat_and_rack_back(
    club, game, leaver
):
    pair = await club.playing(game, "tea")
    await advance(*pair, moves=2)
    gone, stayed = pair[leaver], pair[1 - leaver]
    was = gone.view
    await gone.leave()
    await view_where(stayed, lambda view: view.paused)
    with pytest.raises(qtgames.IllegalMove, match=was.me):
        await stayed.play(legal_move(stayed.view))
    back = await club.join(was.me, password="tea")
    now = await view_where(back, lambda view: not view.paused)
    assert (now.me, now.seats, now.rack, now.board) == (was.me, was.seats, was.rack, was.board)
    await advance(back, stayed)
    assert stayed.view.board != was.board


@pytest.mark.parametrize("game", ["tictactoe", "scrabble"])
async def test_coming_back_before_the_game_is_put_away_gives_the_same_seat(club, game, monkeypatch):
    alice, bob = await club.playing(game)
    await advance(alice, bob)
    was, lobby, keep = bob.view, await club.lobby("Bob"), history.keep

    def keep_slowly(*arguments, **more):
        time.sleep(0.5)
        keep(*arguments, **more)

    with monkeypatch.context() as slow_disk:
        slow_disk.setattr(history, "keep", keep_slowly)
        _, back = await asyncio.gather(bob.leave(), lobby.join(SESSION))
    assert (back.view.me, back.view.seats, back.view.rack) == ("Bob", was.seats, was.rack)
    await advance(alice, back)


@pytest.mark.parametrize("game", TURN_BASED)
async def test_typing_a_name_on_another_computer_does_not_take_its_seat(
    club, game, tmp_path, monkeypatch
):
    alice, bob = await club.playing(game)
    await bob.leave()
    monkeypatch.setenv("QTGAMES_HOME", str(tmp_path / "another computer"))
    other = await club.join("Bob")
    await in_step(alice, other)
    assert (other.view.me, other.view.rack, other.view.paused) == ("Bob (2)", "", True)
    assert "Bob (2)" not in other.view.seats


@pytest.mark.parametrize("game", TURN_BASED)
async def test_resigning_ends_a_game_of_two_and_the_host_starts_the_next(club, game):
    alice, bob = await club.playing(game)
    empty = alice.view.board
    await advance(alice, bob)
    await bob.play("resign")
    assert (bob.view.over, bob.view.winner, bob.view.turn) == (True, "Alice", None)
    await alice.start()
    assert (alice.view.over, alice.view.board) == (False, empty)


@pytest.mark.parametrize("game", GAMES)
async def test_a_bot_takes_a_seat_and_plays(club, game):
    alice = await club.create("Alice", game, options=None)
    await alice.add_bot("easy")
    if needs_start(alice.view):
        await alice.start()
    assert len(alice.view.seats) == 2
    if alice.view.turn in (None, "Alice"):
        await alice.play("pass" if game == "scrabble" else legal_move(alice.view))
    mine = alice.view
    await view_where(alice, lambda view: (view.board, view.turn) != (mine.board, mine.turn))


@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_saved_game_loads_for_the_same_players_and_no_others(club, game, tmp_path):
    alice, bob = await club.playing(game)
    await advance(alice, bob, moves=2)
    saved, racks = alice.view, (alice.view.rack, bob.view.rack)
    await alice.save(tmp_path / "game")
    await advance(alice, bob)
    with pytest.raises(qtgames.Refused, match="in progress"):
        await alice.load(tmp_path / "game")
    await alice.stop()
    await alice.load(tmp_path / "game")
    await in_step(alice, bob)
    assert (bob.view.board, bob.view.turn, bob.view.seats) == (saved.board, saved.turn, saved.seats)
    assert (alice.view.rack, bob.view.rack) == racks
    await alice.stop()
    await alice.kick("Bob")
    with pytest.raises(qtgames.Refused, match="Missing: Bob"):
        await alice.load(tmp_path / "game")


async def test_two_people_marking_one_square_at_once_leave_it_marked(club):
    alice, bob = await club.playing("take4")
    await asyncio.gather(alice.play("mark d4"), bob.play("mark d4"))
    await in_step(alice, bob)
    assert alice.view.board[3] == bob.view.board[3] == "...X...."


async def test_a_watcher_of_take_4_joins_in_by_moving(club):
    await club.create("Alice")
    bob = await club.join("Bob", watch=True)
    assert bob.view.seats == ("Alice",)
    await bob.play("mark a1")
    assert (bob.view.seats, bob.view.status) == (("Alice", "Bob"), "Bob moved")
