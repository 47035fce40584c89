"""Streams through a member in the middle, with no socket."""

from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.common import limits
from qtgames.transports.p2p import forwarding
from qtgames.transports.p2p.forwarding import Detour, Forwarder
from qtgames.transports.p2p.tunnel import Tunnel


class Ear:
    def __init__(self):
        self.heard, self.ended = b"", False

    def feed(self, data):
        self.heard += data

    def end(self):
        self.ended = True


class Chain:
    """a and c are each linked to b alone."""

    def __init__(self, older=""):
        self.calls, self.mail, self.received = [], deque(), []
        self.members = {key: self._member(key) for key in "abc"}
        for one, other in "ab", "ba", "bc", "cb":
            self.members[one].link_up(other, hops=1, older=other in older)
        self.tick(0)

    def _member(self, key):
        def answer(stream, hops, to):
            self.calls.append((key, stream, hops, to, Ear()))
            return self.calls[-1][-1]

        return Forwarder(key, lambda to, data: self.mail.append((key, to, data)), answer)

    def tick(self, now_s):
        due = {key: member.tick(now_s) for key, member in self.members.items()}
        self.settle()
        return due

    def settle(self):
        while self.mail:
            sender, to, data = self.mail.popleft()
            self.received.append((sender, to))
            self.members[to].receive(sender, data)

    def open(self):
        stream = self.members["a"].open(Detour(2, "b", "c"), ear := Ear())
        self.settle()
        return stream, ear


def test_the_lower_key_goes_round_once_a_direct_call_has_had_its_chance():
    chain = Chain()
    assert chain.tick(0.5) == {"a": [], "b": [], "c": []}
    assert chain.tick(1.0) == {"a": [Detour(2, "b", "c")], "b": [], "c": []}
    assert sum(len(chain.tick(1 + half / 2)["a"]) for half in range(1, 120)) < 10


def test_bytes_pass_both_ways_until_either_link_ends():
    chain = Chain()
    near, ear = chain.open()
    ((who, far, hops, to, far_ear),) = chain.calls
    chain.members["a"].write(near, b"there")
    chain.members["c"].write(far, b"back")
    chain.settle()
    assert (who, to, hops, far_ear.heard, ear.heard) == ("c", "c", 2, b"there", b"back")
    chain.members["b"].link_down("c")
    chain.settle()
    assert ear.ended


def test_a_member_who_speaks_only_version_1_is_sent_nothing_and_is_dialled_instead():
    chain = Chain(older="c")
    chain.open()
    assert [(who, to) for who, _stream, _hops, to, _ear in chain.calls] == [("b", "c")]
    assert ("b", "c") not in chain.received


def test_a_link_carries_only_so_many_streams():
    chain = Chain()
    streams = [chain.open()[0] for _ in range(forwarding._MOST_STREAMS + 1)]
    assert all(streams[:-1]) and streams[-1] is None
    assert len(chain.calls) == forwarding._MOST_STREAMS


async def test_an_end_that_is_not_read_is_cut_off():
    chain = Chain()
    tunnel = Tunnel(chain.members["a"], 2)
    tunnel.stream = chain.members["a"].open(Detour(2, "b", "c"), tunnel)
    tunnel.feed(bytes(limits.BACKLOG_BYTES + 1))
    chain.settle()
    assert await tunnel.read() == b"" and chain.calls[0][-1].ended


@given(st.sampled_from(b"NOCDX?"), st.integers(0, 3), st.binary(max_size=20))
def test_rubbish_is_passed_over_or_ends_the_link_and_spares_other_streams(kind, number, data):
    chain = Chain()
    near, _ear = chain.open()
    chain.members["b"].link_up("d", hops=1, older=False)
    try:
        chain.members["b"].receive("d", bytes([kind]) + number.to_bytes(4) + data)
    except ValueError:
        chain.members["b"].link_down("d")
    chain.mail = deque(letter for letter in chain.mail if letter[1] != "d")
    chain.members["a"].write(near, b"still here")
    chain.settle()
    assert chain.calls[0][-1].heard == b"still here"


def test_a_message_that_is_cut_short_ends_the_link():
    with pytest.raises(ValueError, match="cut short"):
        Chain().members["b"].receive("a", b"D")
