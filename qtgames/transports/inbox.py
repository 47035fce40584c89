"""The queue of messages between a channel and its client."""

import asyncio
from collections import deque

from qtgames.common.errors import Error
from qtgames.session.messages import Status
from qtgames.transports.base import Incoming

_INBOX_MESSAGES = 10_000


class Inbox:
    """What a channel has for its client."""

    def __init__(self) -> None:
        self._messages: deque[Incoming] = deque()
        self._filled = asyncio.Event()
        self._error: Error | None = None

    def __len__(self) -> int:
        return len(self._messages)

    def put(self, message: Incoming) -> None:
        if len(self._messages) >= _INBOX_MESSAGES:
            self._messages.clear()
            message = Status(linked=True)  # So far behind that a snapshot is the quicker way.
        self._messages.append(message)
        self._filled.set()

    def end(self, error: Error) -> None:
        """``get`` raises this once the messages before it are taken."""
        self._error = error
        self._filled.set()

    async def get(self) -> Incoming:
        while not self._messages:
            if self._error is not None:
                raise self._error
            self._filled.clear()
            await self._filled.wait()
        return self._messages.popleft()
