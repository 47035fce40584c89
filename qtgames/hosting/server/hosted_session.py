"""One session on a server: a referee, its members' links, and the mail that waits to be stored.

Nothing that the referee says leaves until the copy that it speaks of is on the disk. If that
fails, the session goes back to its last stored copy, which is all that anyone has seen.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.common.reasons import coded
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.hosting.server.attachments import ChargedAttachments, ServerAttachments
from qtgames.hosting.server.people import Visitor
from qtgames.hosting.server.writer import DatabaseWriter
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.session.actions import Action
from qtgames.session.changes import Said
from qtgames.session.codec import encode
from qtgames.session.event_draft import EventDraft
from qtgames.session.messages import Dismissal, Downward, Event, Goodbye, Refusal, Upward
from qtgames.session.referee import Guard, Mail
from qtgames.session.state import Member, SessionState, unfinished
from qtgames.storage.database_schema import StoredSession
from qtgames.transports.listing import Listing
from qtgames.transports.referee_runner import RefereeRunner, listing_of
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import TemporaryDisconnect

_Delivery = tuple[list[KeepAliveLink], Downward]


class HostedSession:
    def __init__(
        self,
        id: int,
        game: AnyGame,
        copy: SessionState,
        password: bytes | None,
        writer: DatabaseWriter | None,
        store: ServerAttachments,
        on_change: Callable[["HostedSession"], None],
    ) -> None:
        """``on_change`` is called when the listing may have changed, or the last member left."""
        self.id, self.game, self.password = id, game, password
        self.copy = copy
        """As announced, and so as stored."""
        self.announced_s = time.monotonic()
        """When the times in ``copy`` were true."""
        self.guesses = PasswordGuesses(time.monotonic()) if password else None
        self.links: dict[Key, KeepAliveLink] = {}
        self.visitors: dict[Key, Visitor] = {}
        """Like the links, by member key."""
        self.guards: list[Guard] = []
        self.closed = False
        self._writer, self._store = writer, ChargedAttachments(store, self._hosts_account)
        self._on_change = on_change
        self._referee = self._new_referee()
        self._runs: dict[KeepAliveLink, int] = {}
        self._unsealed: list[_Delivery] = []
        self._sealed: tuple[SessionState, list[_Delivery]] | None = None

    @property
    def outage(self) -> str:
        """Why nobody can play here just now, if that is so."""
        return self._writer.outage if self._writer else ""

    @property
    def unfinished(self) -> bool:
        return unfinished(self.game, self._referee.copy)

    def listing(self) -> Listing:
        secure, most = self.password is not None, limits.SERVER_MEMBERS
        listing = listing_of(self.game, self.copy, secure=secure, max_members=most)
        return listing if self.links else replace(listing, members=0)

    def enter(self, visitor: Visitor, run: int) -> None:
        link, visitor.session = visitor.link, self
        if (old := self.links.get(link.remote_key)) is not None:
            del self._runs[old]
            why = _("You have joined this session from somewhere else.")
            _send_and_hang_up(old, Dismissal(*coded(why)))
        self.links[link.remote_key], self.visitors[link.remote_key] = link, visitor
        self._runs[link] = run
        if len(self.links) == 1:
            self._on_change(self)

    def hear(self, link: KeepAliveLink, message: Upward) -> None:
        if link in self._runs:
            self._referee.hear(link.remote_key, message)

    def leave(self, link: KeepAliveLink) -> None:
        if self._runs.pop(link, None) is None:
            return
        del self.links[link.remote_key], self.visitors[link.remote_key]
        try:
            if not self.closed:
                self._referee.drop(link.remote_key)
        finally:
            if not self.links and not self.closed:
                self._on_change(self)

    def expel(self, link: KeepAliveLink) -> None:
        """As if they had left. A seat in an unfinished game waits for the host to give it away."""
        self.hear(link, Goodbye())
        self.leave(link)

    def amend(self, change: Callable[[EventDraft], None]) -> None:
        """Make changes that no member asked for."""
        if not self.closed:
            self._referee.amend(change)

    def tell(self, visitor: Visitor, sender: str, text: str) -> None:
        """A line of chat that only this member gets."""

        def say(draft: EventDraft) -> None:
            draft.audience = (visitor.link.remote_key,)
            draft.add(Said(sender, text))

        self.amend(say)

    def close(self) -> None:
        """Judge nothing more. What has been judged is still announced once it is stored."""
        self.closed = True
        self._referee.close()
        self._runs.clear()

    def disconnect_all(self, why: Dismissal | TemporaryDisconnect) -> None:
        for link in self.links.values():
            _send_and_hang_up(link, why)
        self.links.clear()
        self.visitors.clear()
        self._runs.clear()

    # What the database writer calls

    def seal(self) -> StoredSession:
        copy = self._referee.copy
        self._sealed, self._unsealed = (copy, self._unsealed), []
        now_s = int(time.time())
        return StoredSession(
            self.id, copy.game, copy.protocol, copy.rules, now_s, self.password, encode(copy)
        )

    def confirm(self) -> None:
        if self._sealed is not None:
            sealed, self._sealed = self._sealed, None
            self._announce(*sealed)

    def roll_back(self) -> None:
        deliveries = [*(self._sealed[1] if self._sealed else ()), *self._unsealed]
        self._sealed, self._unsealed = None, []
        outage, code = coded(self.outage)
        for links, message in deliveries:
            for link in links:
                if isinstance(message, Refusal):
                    link.send(encode(message))
                elif isinstance(message, Event) and message.receipt is not None:
                    run, number = message.receipt
                    if self._runs.get(link) == run:
                        link.send(encode(Refusal(number, outage, code=code)))
        self._referee.close()
        self._referee = self._new_referee()
        if self.links:
            self.disconnect_all(TemporaryDisconnect(outage, code))
            if not self.closed:
                self._on_change(self)

    def _new_referee(self) -> RefereeRunner:
        return RefereeRunner(
            self.game,
            self.copy,
            max_members=limits.SERVER_MEMBERS,
            store=self._store,
            post=self._post,
            guard=self._guard,
        )

    def _hosts_account(self) -> str:
        host = self._referee.copy.host
        visitor = self.visitors.get(host.key) if host else None
        return visitor.account if visitor else ""

    def _guard(self, copy: SessionState, sender: Member, action: Action) -> None:
        for guard in self.guards:
            guard(copy, sender, action)

    def _post(self, mail: list[Mail]) -> None:
        links, copy = self.links, self._referee.copy
        deliveries = [([links[key] for key in to if key in links], message) for to, message in mail]
        if self._writer is None or (copy is self.copy and self._sealed is None):
            self._announce(copy, deliveries)
        elif deliveries:
            self._unsealed += deliveries
            self._writer.note(self.id, self)

    def _announce(self, copy: SessionState, deliveries: list[_Delivery]) -> None:
        before, self.copy = self.copy, copy
        if copy is not before:
            self.announced_s = time.monotonic()
        for links, message in deliveries:
            data = encode(message)
            for link in links:
                link.send(data)
                if isinstance(message, Dismissal):
                    link.hang_up()
        was, now = before.state, copy.state
        same = before.members is copy.members and was.phase is now.phase
        if not (self.closed or (same and was.options is now.options)):
            self._on_change(self)


def _send_and_hang_up(link: KeepAliveLink, message: Dismissal | TemporaryDisconnect) -> None:
    link.send(encode(message))
    link.hang_up()
