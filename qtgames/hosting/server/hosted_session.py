"""One session on a server: a referee, its members' lines, and the mail that waits to be stored.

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
from qtgames.hosting.server.writer import DatabaseWriter
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.session.codec import encode
from qtgames.session.messages import Dismissal, Downward, Event, Refusal, Upward
from qtgames.session.referee import Mail
from qtgames.session.state import SessionState, unfinished
from qtgames.storage.database_schema import StoredSession
from qtgames.transports.listing import Listing
from qtgames.transports.referee_runner import RefereeRunner, listing_of
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import TemporaryDisconnect

_Letter = tuple[list[KeepAliveLink], Downward]


class HostedSession:
    def __init__(
        self,
        id: int,
        game: AnyGame,
        copy: SessionState,
        password: bytes | None,
        journal: DatabaseWriter | None,
        on_change: Callable[["HostedSession"], None],
    ) -> None:
        """``on_change`` is called when the listing may have changed, or the last member left."""
        self.id, self.game, self.password = id, game, password
        self.copy = copy
        """As announced, and so as stored."""
        self.guesses = PasswordGuesses(time.monotonic()) if password else None
        self.lines: dict[Key, KeepAliveLink] = {}
        self.closed = False
        self._journal = journal
        self._on_change = on_change
        self._court = self._new_court()
        self._runs: dict[KeepAliveLink, int] = {}
        self._unsealed: list[_Letter] = []
        self._sealed: tuple[SessionState, list[_Letter]] | None = None

    @property
    def excuse(self) -> str:
        """Why nobody can play here just now, if that is so."""
        return self._journal.excuse if self._journal else ""

    @property
    def unfinished(self) -> bool:
        return unfinished(self.game, self._court.copy)

    def listing(self) -> Listing:
        secure, most = self.password is not None, limits.SERVER_MEMBERS
        listing = listing_of(self.game, self.copy, secure=secure, max_members=most)
        return listing if self.lines else replace(listing, members=0)

    def enter(self, line: KeepAliveLink, run: int) -> None:
        if (old := self.lines.get(line.remote_key)) is not None:
            del self._runs[old]
            why = _("You have joined this session from somewhere else.")
            _last_words(old, Dismissal(*coded(why)))
        self.lines[line.remote_key] = line
        self._runs[line] = run
        if len(self.lines) == 1:
            self._on_change(self)

    def hear(self, line: KeepAliveLink, message: Upward) -> None:
        if line in self._runs:
            self._court.hear(line.remote_key, message)

    def leave(self, line: KeepAliveLink) -> None:
        if self._runs.pop(line, None) is None:
            return
        del self.lines[line.remote_key]
        try:
            if not self.closed:
                self._court.drop(line.remote_key)
        finally:
            if not self.lines and not self.closed:
                self._on_change(self)

    def close(self) -> None:
        """Judge nothing more. What has been judged is still announced once it is stored."""
        self.closed = True
        self._court.close()
        self._runs.clear()

    def send_away(self, why: Dismissal | TemporaryDisconnect) -> None:
        for line in self.lines.values():
            _last_words(line, why)
        self.lines.clear()
        self._runs.clear()

    # What the journal calls

    def seal(self) -> StoredSession:
        copy = self._court.copy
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
        letters = [*(self._sealed[1] if self._sealed else ()), *self._unsealed]
        self._sealed, self._unsealed = None, []
        excuse, code = coded(self.excuse)
        for lines, message in letters:
            for line in lines:
                if isinstance(message, Refusal):
                    line.send(encode(message))
                elif isinstance(message, Event) and message.receipt is not None:
                    run, number = message.receipt
                    if self._runs.get(line) == run:
                        line.send(encode(Refusal(number, excuse, code=code)))
        self._court.close()
        self._court = self._new_court()
        if self.lines:
            self.send_away(TemporaryDisconnect(excuse, code))
            if not self.closed:
                self._on_change(self)

    def _new_court(self) -> RefereeRunner:
        return RefereeRunner(
            self.game, self.copy, max_members=limits.SERVER_MEMBERS, post=self._post
        )

    def _post(self, mail: list[Mail]) -> None:
        lines, copy = self.lines, self._court.copy
        letters = [([lines[key] for key in to if key in lines], message) for to, message in mail]
        if self._journal is None or (copy is self.copy and self._sealed is None):
            self._announce(copy, letters)
        elif letters:
            self._unsealed += letters
            self._journal.note(self.id, self)

    def _announce(self, copy: SessionState, letters: list[_Letter]) -> None:
        before, self.copy = self.copy, copy
        for lines, message in letters:
            data = encode(message)
            for line in lines:
                line.send(data)
                if isinstance(message, Dismissal):
                    line.part()
        was, now = before.state, copy.state
        same = before.members is copy.members and was.phase is now.phase
        if not (self.closed or (same and was.options is now.options)):
            self._on_change(self)


def _last_words(line: KeepAliveLink, message: Dismissal | TemporaryDisconnect) -> None:
    line.send(encode(message))
    line.part()
