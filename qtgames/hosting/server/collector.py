"""Garbage is collected only when memory has grown.

Python's own schedule stops a full server for a fifth of a second several times a minute, to find
nothing: moves leave no cycles. Players and sessions that come and go do.
"""

import asyncio
import gc
import sys

_GROWTH = 1.5
_LOOK_EVERY_S = 1.0


async def collect_on_growth() -> None:
    """Until cancelled. It holds for the whole process, so it is for one that only serves."""
    blocks = sys.getallocatedblocks()
    gc.disable()
    try:
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            if sys.getallocatedblocks() > blocks * _GROWTH:
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.enable()
