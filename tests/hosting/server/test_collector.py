import asyncio
import gc
import sys
import weakref
from unittest.mock import Mock

from qtgames.hosting.server.collector import collect_on_growth
from tests.waiting import until


class Cycle:
    def __init__(self, blocks):
        self.me, self.ballast = self, [object() for _ in range(blocks)]


async def test_cycles_are_left_until_memory_has_grown_and_are_then_freed(monkeypatch):
    monkeypatch.setattr("qtgames.hosting.server.collector._LOOK_EVERY_S", 0.01)
    monkeypatch.setattr("qtgames.hosting.server.collector.sys", watched := Mock(wraps=sys))
    collecting = asyncio.create_task(collect_on_growth())
    await until(lambda: not gc.isenabled())
    small = weakref.ref(Cycle(1))
    watched.reset_mock()
    await until(lambda: watched.getallocatedblocks.call_count >= 5)
    assert small() is not None
    large = weakref.ref(Cycle(sys.getallocatedblocks()))
    await until(lambda: small() is None and large() is None)
    collecting.cancel()
    await until(gc.isenabled)
