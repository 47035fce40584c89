"""The way into a table for a program that the server runs itself. No socket carries it."""

import asyncio
from typing import cast

from qtgames.common.errors import Dismissed
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.people import Visitor
from qtgames.session.messages import Downward, Hello, Status, Upward
from qtgames.storage.identity import Identity
from qtgames.transports.base import Incoming
from qtgames.transports.inbox import Inbox
from qtgames.transports.server import messages
from qtgames.transports.server.keepalive import KeepAliveLink

PROGRAM = "program"
"""Stands where a visitor has a person's key."""

_OUTAGE_POLL_S = 0.5


class _Link:
    """As much of a link as a session uses."""

    def __init__(self, session: HostedSession, key: str, inbox: Inbox) -> None:
        self.remote_key, self.hanging_up = key, False
        self._decode, self._inbox = messages.from_session(session.game), inbox

    def send(self, data: bytes) -> None:
        if isinstance(message := self._decode(data), Downward):
            self._inbox.put(message)

    def hang_up(self) -> None:
        self.hanging_up = True
        self._inbox.put(Status(linked=False))


class ProgramChannel:
    def __init__(self, session: HostedSession, me: Identity) -> None:
        self._session, self._me = session, me
        self._inbox = Inbox()
        self._link: KeepAliveLink | None = None

    def send(self, message: Upward) -> None:
        session, link = self._session, self._link
        if link is None or link.hanging_up or session.closed:
            return
        if isinstance(message, Hello) and session.links.get(link.remote_key) is not link:
            session.enter(Visitor(link, "", "", PROGRAM, self._me.name), message.run)
        session.hear(link, message)

    async def receive(self) -> Incoming:
        if not self._inbox and (self._link is None or self._link.hanging_up):
            while self._session.outage and not self._session.closed:
                await asyncio.sleep(_OUTAGE_POLL_S)
            if self._session.closed:
                raise Dismissed
            self._link = cast(KeepAliveLink, _Link(self._session, self._me.key, self._inbox))
            return Status(linked=True)
        return await self._inbox.get()

    async def aclose(self) -> None:
        if self._link is not None:
            self._session.leave(self._link)
