"""A relayed stream delivers a prefix of what was written, and never anything else."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from qtgames.common import limits
from qtgames.transports.nats.wire import DATA, HEADER, NatsWire

MAX_PAYLOAD = 20


class End:
    def __init__(self):
        self.sent = []
        self.wire = NatsWire(self.sent.append, lambda: MAX_PAYLOAD, lambda: None)

    def deliver_to(self, other):
        while self.sent:
            segment = self.sent.pop(0)
            assert len(segment) <= MAX_PAYLOAD
            other.wire.take(*HEADER.unpack_from(segment), segment[HEADER.size :])

    async def everything(self):
        data = b""
        while part := await self.wire.read():
            data += part
        return data


@given(st.lists(st.binary(max_size=60), max_size=8), st.sets(st.integers(0, 30), max_size=2))
def test_a_gap_ends_the_stream_at_both_ends_after_what_came_before_it(writes, lost):
    one, other = End(), End()
    for data in writes:
        one.wire.write(data)
    gap = min([*lost, len(one.sent)])
    whole, before = gap == len(one.sent), b"".join(s[HEADER.size :] for s in one.sent[:gap])
    one.sent[:] = [segment for number, segment in enumerate(one.sent) if number not in lost]
    one.wire.finish()
    one.deliver_to(other)
    other.deliver_to(one)
    assert asyncio.run(other.everything()) == (b"".join(writes) if whole else before)
    assert one.wire.ended == other.wire.ended == (not whole)


def test_a_call_shows_a_lost_tail_from_the_other_end_and_leaves_a_whole_stream_open():
    for lose in (False, True):
        one, other = End(), End()
        other.wire.write(b"last")
        if lose:
            other.sent.clear()
        one.wire.call()
        one.deliver_to(other)
        other.deliver_to(one)
        assert one.wire.ended == lose


async def test_the_last_words_before_a_close_are_read():
    one, other = End(), End()
    one.wire.write(b"refused")
    one.wire.close()
    one.wire.write(b"too late")
    one.deliver_to(other)
    assert await other.everything() == b"refused"


def test_a_reader_that_falls_too_far_behind_is_cut_off():
    end = End()
    end.wire.take(DATA, 0, bytes(limits.BACKLOG_BYTES))
    assert not end.wire.ended
    end.wire.take(DATA, 1, b"x")
    assert end.wire.ended
