import asyncio
import time

import pytest

from qtgames.common import limits
from qtgames.net.framing import LinkError
from tests.net.ends import flipped, shake, wires


@pytest.fixture(params=[None, b"tea"], ids=["open", "secure"])
async def links(request):
    async with wires() as ends:
        both = await shake(*ends, request.param, request.param)
        for link in both:
            link.silence_s = 60
        yield both


async def test_messages_of_every_size_up_to_the_limit_arrive_whole_and_in_order(links):
    ours, theirs = links
    for size in (0, 1, 65_517, 65_518, 65_519, 2 * 65_518, limits.MESSAGE_BYTES):
        message = (bytes(range(251)) * 4_200)[:size]
        ours.send(message)
        assert await theirs.receive() == message


async def test_a_message_over_the_limit_ends_the_link(links, monkeypatch):
    ours, theirs = links
    with monkeypatch.context() as lawless:
        lawless.setattr(limits, "MESSAGE_BYTES", 2 * limits.MIB)
        ours.send(bytes(limits.MIB + 1))
    with pytest.raises(LinkError, match="1 MiB"):
        await theirs.receive()


@pytest.mark.parametrize("harm", ["altered", "replayed", "dropped", "reflected"])
async def test_the_link_ends_for_good_at_a_frame_that_is(links, harm):
    ours, theirs = links
    ours.send(b"first")
    theirs.send(b"first")
    assert await theirs.receive() == b"first"
    first = ours.wire.written[-1]
    ours.wire.alter = {
        "altered": lambda data: flipped(data, 4),
        "replayed": lambda data: first,
        "dropped": lambda data: b"",
        "reflected": lambda data: theirs.wire.written[-1],
    }[harm]
    ours.send(b"second")
    ours.wire.alter = lambda data: data
    ours.send(b"third")
    with pytest.raises(LinkError, match="did not decrypt"):
        await theirs.receive()
    with pytest.raises(LinkError):
        await theirs.receive()


async def test_a_silent_link_is_dead(links):
    ours, _theirs = links
    ours.beat(time.monotonic() + ours.silence_s + 0.1)
    with pytest.raises(LinkError):
        await ours.receive()


async def test_a_peer_that_stops_reading_is_dropped_rather_than_waited_for(links):
    ours, _theirs = links
    ended = asyncio.ensure_future(ours.receive())
    for _ in range(64):
        ours.send(bytes(limits.MIB))
        await asyncio.sleep(0)
    assert ended.done() and isinstance(ended.exception(), LinkError)
