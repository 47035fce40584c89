import msgspec
import pytest
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.games.values import Phase
from qtgames.session import actions
from qtgames.session.codec import Decoder
from qtgames.session.messages import Goodbye, Request, Upward
from qtgames.session.state import LastRequest, Member, paused
from tests.session.room import Room, fresh_copy


def scrabble(*watchers, **options):
    room = Room("scrabble", "Ann", "Bob", "Cy", judge="none", **options)
    for name in watchers:
        room.join(name, watch=True)
    assert room.ask("Ann", actions.Start()) == "done"
    return room


def test_a_turn_based_game_pauses_while_a_player_is_away():
    room = Room("gomoku", "Ann", "Bob")
    room.drop("Bob")
    assert room.play("Ann", "h8") == "The game is paused, waiting for Bob."
    room.relink("Bob")
    assert room.play("Ann", "h8") == "done"


def test_a_player_may_resign_a_paused_game():
    room = Room("gomoku", "Ann", "Bob")
    room.drop("Bob")
    assert room.play("Ann", "resign") == "done"
    assert room.summary.winners == ("Bob",)


def test_a_watcher_who_drops_out_pauses_nothing():
    room = Room("gomoku", "Ann", "Bob", "Cy")
    room.drop("Cy")
    assert room.play("Ann", "h8") == "done"


def test_a_move_against_an_earlier_position_is_refused_even_when_it_is_legal_now():
    room = Room("gomoku", "Ann", "Bob")
    early = room.move("Bob", "a1")
    room.play("Ann", "h8")
    assert "position changed" in room.ask("Bob", early)


def test_chat_and_arrivals_make_no_move_stale():
    room = Room("gomoku", "Ann", "Bob")
    move = room.move("Ann", "h8")
    room.join("Cy")
    room.ask("Cy", actions.Say("hello"))
    assert room.ask("Ann", move) == "done"


def test_a_request_heard_twice_takes_effect_once():
    room = Room("take4", "Ann")
    room.play("Ann", "clear")
    room.referee.hear("Ann", Request(1, room.move("Ann", "clear")), 0)
    assert room.copy.state.move_count == 1


@pytest.mark.parametrize("interruption", ["away", "held", "handover", "asleep"])
def test_the_turn_clock_loses_no_time_to(interruption):
    room = scrabble(turn_seconds=30)
    first = room.summary.turn
    room.wait(20)
    if interruption == "away":
        room.drop("Cy")
        room.wait(100)
        room.relink("Cy")
    elif interruption == "held":
        room.ask("Ann", actions.Hold(on=True))
        room.wait(100)
        room.ask("Ann", actions.Hold(on=False))
    elif interruption == "handover":
        for name in room.replicas:
            room.deaf.add(name)
        for name in room.replicas:
            room.drop(name)
        room.deaf.clear()
        room.now_s += 100
        room.hand_over(room.replicas["Bob"].copy, *room.replicas)
    else:
        room.now_s += 100
        room.referee.wake(room.now_s)
    room.wait(9.5)
    assert room.summary.turn == first
    room.wait(1)
    assert room.summary.turn != first


def test_a_seat_and_its_rack_can_go_to_a_watcher():
    room = scrabble("Di")
    rack = room.rack("Bob")
    assert room.ask("Ann", actions.GiveSeat("Bob", "Di")) == "Bob is not away from a seat."
    room.drop("Bob")
    assert room.ask("Ann", actions.GiveSeat("Bob", "Di")) == "done"
    room.relink("Bob")
    assert room.rack("Di") == rack
    assert not room.copy.member("Bob").seated and not paused(room.game, room.copy)


def test_a_seat_can_go_to_a_bot_that_only_the_host_drives():
    room = Room("gomoku", "Ann", "Bob", "Cy")
    room.play("Ann", "h8")
    room.drop("Bob")
    assert room.ask("Ann", actions.AddBot("easy", instead_of="Bob")) == "done"
    move = replace(room.move("Ann", "a1"), bot=room.copy.members[-1].key)
    assert room.ask("Cy", move) == "Only the host, Ann, can do that."
    assert room.ask("Ann", move) == "done"
    assert len(room.copy.state.placed) == 2


def test_going_on_without_a_player_returns_their_tiles_to_the_bag():
    room = scrabble()
    room.drop("Cy")
    room.hand_over(room.copy, "Ann", "Bob")  # This referee has never seen Cy's rack.
    assert room.ask("Ann", actions.GiveSeat("Cy")) == "done"
    assert room.copy.state.bag_count == 100 - 14
    assert room.play(room.summary.turn, "pass") == "done"


def test_going_on_without_one_of_two_players_ends_the_game():
    room = Room("tictactoe", "Ann", "Bob")
    room.drop("Bob")
    room.ask("Ann", actions.GiveSeat("Bob"))
    assert (room.copy.state.phase, room.summary.winners) == (Phase.OVER, ("Ann",))


def test_the_host_is_the_first_member_present():
    room = Room("take4", "Ann", "Bob")
    room.drop("Ann")
    assert room.copy.host.name == "Bob"
    room.relink("Ann")
    assert room.copy.host.name == "Ann"


@pytest.mark.parametrize("first", ["Cy", "Bob"])
def test_a_kick_falls_with_a_copy_that_loses_the_merge(first):
    room, apart = Room("take4", "Ann", "Bob"), Room("take4", "Cy", "Bob", started_ms=1)
    room.ask("Ann", actions.Kick("Bob"))
    for name in sorted(("Cy", "Bob"), key=lambda name: name != first):
        room.join(name, copy=apart.copy)
    assert room.ending("Bob") is None
    assert [member.name for member in room.copy.listed] == ["Cy", "Bob", "Ann"]


def test_a_kick_stands_with_a_copy_that_wins_the_merge():
    room, apart = Room("take4", "Ann", "Bob", started_ms=1), Room("take4", "Cy", "Bob")
    room.ask("Ann", actions.Kick("Bob"))
    room.join("Cy", copy=apart.copy)
    room.join("Bob", copy=apart.copy)
    assert room.ending("Bob") == "The host removed you from this session."
    assert [member.name for member in room.copy.members] == ["Ann", "Cy"]


def test_a_full_session_names_its_limit_and_plays_on():
    room = Room("take4", *(f"P{number}" for number in range(limits.PEER_MEMBERS)), "Late")
    assert room.ending("Late") == "This session is full: it can have 32 members."
    assert room.play("P31", "mark a1") == "done"


def test_leaving_and_coming_back_does_not_refill_the_allowance_of_requests():
    room = Room("take4", "Ann", "Bob")
    answers = [room.play("Bob", "mark a1") for _ in range(470)]
    room.referee.hear("Bob", Goodbye(), 0)
    room.join("Bob")
    answers += [room.play("Bob", "mark a1") for _ in range(100)]
    assert answers.count("done") <= limits.REQUESTS.burst
    assert "50 a second" in answers[-1]
    assert room.play("Ann", "clear") == "done"


def test_a_real_time_move_older_than_half_a_second_is_dropped():
    room = Room("mazewar", "Ann")
    fresh, old = room.move("Ann", "left"), room.move("Ann", "right")
    room.wait(0.45)
    assert room.ask("Ann", fresh) == "done"
    room.wait(0.45)
    assert room.ask("Ann", old) == "That move arrived too late."


def test_a_request_from_a_later_version_is_refused():
    room = Room("take4", "Ann")
    number = room.replicas["Ann"].request(actions.Sit(), 0)
    room.replicas["Ann"].take_mail()
    later = msgspec.msgpack.encode({"type": "request", "number": number, "action": {"do": "fly"}})
    room.referee.hear("Ann", Decoder(Upward, room.game)(later), 0)
    room.settle()
    assert "does not know that request" in room.answer("Ann", number)


def ruinous_copies():
    copy = fresh_copy("take4", started_ms=1)
    yield replace(copy, seq=2**53)
    yield replace(copy, state=replace(copy.state, move_count=2**53))
    yield replace(copy, members=(Member("x", "X"),) * 2)
    yield replace(copy, kicked=tuple(f"{number:064}" for number in range(15_000)))


@pytest.mark.parametrize("copy", [*ruinous_copies()], ids=["seq", "moves", "twins", "size"])
def test_a_copy_that_cannot_be_played_on_is_ignored(copy):
    room = Room("take4", "Ann")
    room.join("Bob", copy=copy)
    assert room.copy.started_ms == 1_000
    assert room.play("Ann", "mark a1") == room.play("Bob", "mark a2") == "done"


def test_a_saved_game_that_cannot_be_played_on_is_refused():
    room = Room("take4", "Ann")
    saved = replace(room.copy, state=replace(room.copy.state, move_count=2**53))
    assert "damaged" in room.ask("Ann", actions.Load(saved))
    assert room.play("Ann", "mark a1") == "done"


def test_rules_that_fail_change_nothing_and_play_goes_on(monkeypatch):
    room = Room("mazewar", "Ann")
    before = room.copy
    with monkeypatch.context() as broken:
        broken.setattr(type(room.game), "apply", lambda *arguments: 1 / 0)
        room.wait(1)
        assert "could not judge" in room.play("Ann", "left")
    assert room.copy == before
    assert room.play("Ann", "left") == "done"
    room.wait(1)
    assert room.copy.state.ticks >= 4


def test_what_the_host_arranged_outlasts_the_roster_of_a_member_who_was_cut_off():
    room = Room("scrabble", "Ann", "Bob", "Cy")
    room.join("Di", watch=True)
    alone = Room("scrabble", "Cy", copy=room.copy)
    room.drop("Cy")
    room.ask("Ann", actions.AddBot("easy"))
    room.ask("Ann", actions.AllowChat(on=False))
    room.join("Cy", copy=alone.copy)
    assert (len(room.copy.seated), room.copy.chat) == (4, False)


def test_a_copy_cannot_use_up_the_request_numbers_of_another_member():
    room = Room("take4", "Ann")
    room.play("Ann", "clear")
    [run] = room.copy.taken
    room.join("Bob", copy=replace(room.copy, taken={run: LastRequest(2**53, 1)}))
    room.join("Cy", copy=replace(room.copy, taken={run: LastRequest(500, 1)}))
    assert room.play("Ann", "mark a1") == "done"
    assert room.copy.state.marks
