import msgspec
import pytest

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.session import actions
from qtgames.session.codec import Decoder
from qtgames.session.messages import Downward, Event, Hello, Request, Snapshot, Status
from qtgames.session.replica import GAP_S, SNAPSHOT_S
from tests.session.room import Room


def bob_misses(room, *moves):
    """The events of Ann's moves, which Bob has not been given."""
    events = []
    for move in moves:
        number = room.replicas["Ann"].request(room.move("Ann", move), 0)
        room.referee.hear("Ann", *room.replicas["Ann"].take_mail(), 0)
        [(_to, event)] = room.referee.take_mail()
        assert event.receipt.number == number
        events.append(event)
    return events


@pytest.fixture
def room():
    return Room("take4", "Ann", "Bob")


def test_an_early_event_is_held_back_and_a_repeated_one_ignored(room):
    bob, (first, second) = room.replicas["Bob"], bob_misses(room, "mark a1", "clear")
    assert bob.receive(second, 0) == []
    assert [step.after.seq for step in bob.receive(first, 0)] == [first.seq, second.seq]
    assert bob.receive(first, 0) == []
    assert (bob.copy, bob.next_poll_s) == (room.copy, None)


def test_a_gap_that_does_not_fill_brings_a_snapshot(room):
    bob, (_lost, second) = room.replicas["Bob"], bob_misses(room, "mark a1", "mark a2")
    bob.receive(second, 0)
    bob.poll(GAP_S / 2)
    assert bob.in_step
    bob.poll(GAP_S)
    room.settle()
    assert bob.copy == room.copy


def test_after_a_hello_only_its_own_snapshot_counts(room):
    bob, before = room.replicas["Bob"], room.copy
    bob.receive(Status(linked=True), 0)
    bob.receive(Status(linked=True), 0)
    earlier, latest = bob.take_mail()
    assert bob.receive(*bob_misses(room, "mark a1"), 0) == []
    assert bob.receive(Snapshot(earlier.greeting, room.copy), 0) == []
    assert bob.copy == latest.copy == before
    assert bob.receive(Snapshot(latest.greeting, room.copy), 0)


def test_an_unanswered_hello_is_said_again(room):
    bob = room.replicas["Bob"]
    bob.receive(Status(linked=True), 0)
    bob.poll(SNAPSHOT_S)
    assert [type(message) for message in bob.take_mail()] == [Hello, Hello]


def test_requests_wait_for_a_referee_and_are_then_sent_in_order(room):
    room.drop("Bob")
    assert [room.play("Bob", move) for move in ("mark a1", "clear", "mark b2")] == [None] * 3
    room.relink("Bob")
    assert [str(move) for move in room.copy.state.recent] == ["mark a1", "clear", "mark b2"]


def test_answers_that_were_lost_are_read_from_the_snapshot(room):
    room.deaf.add("Bob")
    for move in ("clear", "mark z9", "clear"):
        room.play("Bob", move)
    room.hand_over(room.copy, "Ann")
    room.relink("Bob")
    assert room.answer("Bob", 1) == room.answer("Bob", 3) == "done"
    assert "turned down" in room.answer("Bob", 2)
    assert room.copy.state.move_count == 2


def test_a_long_run_of_lost_refusals_hides_neither_them_nor_the_moves_around_them(room):
    room.deaf.add("Bob")
    for move in ("clear", *["mark z9"] * 100, "clear"):
        room.play("Bob", move)
    room.relink("Bob")
    assert [n for n in range(1, 103) if room.answer("Bob", n) in ("done", None)] == [1, 102]


def test_no_number_of_lost_refusals_reads_as_success(room):
    room.deaf.add("Bob")
    for move in ("mark z9", "clear") * 50:
        room.play("Bob", move)
    room.relink("Bob")
    assert not {room.answer("Bob", n) for n in range(1, 101, 2)} & {"done", None}
    assert "answer was lost" in room.answer("Bob", 1)


def test_old_keys_are_not_resent_in_a_real_time_game():
    room = Room("mazewar", "Ann", "Bob")
    room.drop("Bob")
    room.play("Bob", "fire")
    room.wait(0.6)
    room.relink("Bob")
    assert (room.answer("Bob", 1), room.copy.state.fired) == ("That move arrived too late.", 0)


def test_a_member_whose_moves_lose_a_merge_is_told(room):
    older = Room("take4", "Cy", started_ms=1)
    room.play("Ann", "mark a1")
    room.join("Cy", copy=older.copy)
    assert room.outcomes["Ann"][-1].replaced and not room.outcomes["Cy"][-1].replaced


def test_an_event_from_a_later_version_says_to_update(room):
    later = {"type": "event", "seq": room.copy.seq + 1, "changes": [{"is": "flown"}]}
    event = Decoder(Downward, room.game)(msgspec.msgpack.encode(later))
    assert isinstance(event, Event)
    [ended] = room.replicas["Bob"].receive(event, 0)
    assert "Update it on this computer" in str(ended.error)


@pytest.mark.parametrize(
    ("action", "cause"),
    [(actions.Say("x" * limits.MESSAGE_BYTES), "1 MiB"), (actions.Say("\ud800"), "cannot be sent")],
    ids=["large", "surrogate"],
)
def test_a_request_that_no_link_can_carry_is_refused_at_once(room, action, cause):
    with pytest.raises(Refused, match=cause):
        room.ask("Bob", action)
    room.replicas["Bob"].request(actions.Sit(), 0)
    assert room.replicas["Bob"].take_mail() == [Request(1, actions.Sit())]


def test_the_queue_of_unanswered_requests_is_bounded(room):
    room.drop("Bob")
    with pytest.raises(Refused, match="600 are already waiting"):
        for _ in range(limits.UNANSWERED_REQUESTS + 1):
            room.ask("Bob", actions.Sit())
