"""Running a command that has no window."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from qtgames.common.stop_signals import stopping_on_signals


def log_to_terminal(verbose: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s" if verbose else "qtgames: %(message)s")
    logging.getLogger("qtgames").setLevel(logging.DEBUG if verbose else logging.WARNING)


def run_until_stopped(work: Coroutine[Any, Any, int], verbose: bool) -> int:
    """Ctrl+C and SIGTERM cancel the work, which cleans up and counts as a success."""
    log_to_terminal(verbose)

    async def stoppable() -> int:
        task = asyncio.ensure_future(work)
        with stopping_on_signals(task.cancel), suppress(asyncio.CancelledError):
            return await task
        return 0

    # Windows' other loop stops receiving datagrams after one is sent to a closed port.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(stoppable())
