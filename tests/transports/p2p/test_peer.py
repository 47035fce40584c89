from random import Random

import pytest

from qtgames.common import limits
from qtgames.games.catalogue import load_game
from qtgames.session.actions import Say, Sit
from qtgames.session.codec import encode
from qtgames.session.messages import Hello, Request, Snapshot
from qtgames.session.state import LastRequest
from qtgames.transports.p2p.election import Presence
from qtgames.transports.p2p.peer import GATHER_S, PATIENCE_S, Peer
from tests.session.room import fresh_copy, seat_key

HELLO = Hello("Me", seat_key("Me"), run=7, greeting=1)


def peer_with(copy, **follows):
    peer = Peer(load_game("take4"), "me", lambda: copy, Random(0), 0)
    for member, referee in follows.items():
        meet(peer, member, referee)
    return peer


def meet(peer, member, referee, now_s=0):
    peer.link_up(member, now_s)
    peer.receive(member, encode([(1, Presence(referee, 1, True, False))]), now_s)


def unreachable(peer):
    return [status.unreachable for status in peer.take_inbox() if status.unreachable]


def test_a_referee_whose_link_is_a_moment_behind_is_not_called_unreachable():
    peer = peer_with(None, bob="ann")
    meet(peer, "ann", "ann", 0.5)
    peer.wake(10)
    assert unreachable(peer) == []


def test_a_member_is_told_which_referee_it_cannot_reach():
    peer = peer_with(None, bob="ann")
    assert peer.next_wake_s == PATIENCE_S
    peer.wake(PATIENCE_S)
    assert unreachable(peer) == [("ann",)]


def test_a_new_referee_waits_a_limited_time_for_everyone_it_sees():
    peer = peer_with(fresh_copy("take4"), zoe="gone")
    peer.send(HELLO, 0)
    peer.wake(GATHER_S - 0.1)
    assert peer.referee.gathering
    peer.wake(GATHER_S)
    assert not peer.referee.gathering


def test_a_new_referee_does_not_spin_while_its_own_replica_lags():
    peer = peer_with(fresh_copy("take4"))
    peer.wake(GATHER_S + 1)
    assert peer.next_wake_s is None


def test_a_request_whose_answer_is_already_in_the_inbox_is_not_left_posted():
    peer, copy = peer_with(None, ann="ann"), fresh_copy("take4")
    copy.taken[HELLO.run] = LastRequest(1, 1)
    peer.send(HELLO, 0)
    peer.receive("ann", encode([(2, Snapshot(1, copy))]), 0)
    before = len(peer.board)
    peer.send(Request(1, Sit()), 0)
    assert len(peer.board) == before


def test_large_tuples_are_not_batched_past_the_message_limit():
    peer = peer_with(None, ann="ann")
    for number in range(1, 4):
        peer.send(Request(number, Say("x" * 600_000)), 0)
    sizes = [len(message) for _member, message in peer.take_messages()]
    assert max(sizes) < limits.MESSAGE_BYTES < sum(sizes)


def test_one_message_cannot_hold_enough_requests_to_stall_the_referee():
    peer = peer_with(fresh_copy("take4"), zoe="me")
    with pytest.raises(ValueError):
        peer.receive("zoe", encode([(2, Request(1, Sit()))] * 20_000), 0)
