"""Keeps one member supplied with the attachments that its session names."""

import time
from collections.abc import Callable

from qtgames.client.transcript import Notice
from qtgames.common.asyncio_helpers import Alarm
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.session.member_transfers import MemberTransfers
from qtgames.session.messages import TransferPart, Upward
from qtgames.session.replica import Replica
from qtgames.storage.attachments import home_attachments


class SessionAttachments:
    def __init__(
        self,
        game: AnyGame,
        replica: Replica,
        send: Callable[[Upward], None],
        on_change: Callable[[tuple[Notice, ...]], None],
    ) -> None:
        """``on_change`` is called when one has arrived or has failed to, with any lines to show."""
        self.store = home_attachments()
        self.transfers = MemberTransfers(game, self.store)
        self._game, self._replica, self._send, self._on_change = game, replica, send, on_change
        self._alarm = Alarm(self.follow)
        self._closed = False
        self._missing: dict[str, str] = {}
        self._warnings: dict[str, str] = {}

    def follow(self) -> None:
        """Call whenever the replica has changed."""
        if (copy := self._replica.copy) is not None and not self._closed:
            named = self._game.attachments(copy.state.options)
            self.transfers.follow(named, time.monotonic(), in_step=self._replica.in_step)
            if named or self._missing:
                self._flush()

    def hear(self, part: TransferPart) -> None:
        self.transfers.hear(part, time.monotonic())
        self._flush()

    def close(self) -> None:
        self._closed = True
        self._alarm.set(None)

    def _flush(self) -> None:
        transfers, lines = self.transfers, []
        for message in transfers.take_mail():
            self._send(message)
        self._alarm.set(transfers.next_poll_s)
        earlier, self._missing = self._missing, dict(transfers.missing)
        for digest in transfers.failures.keys() - self._warnings.keys():
            self._warnings[digest] = str(transfers.failures[digest])
            lines.append(Notice(self._warnings[digest], important=True))
        settled = earlier.keys() - self._missing.keys()
        for digest in settled & self._warnings.keys():
            arrived = self.store.get(digest) is not None
            text = _("{title} has arrived.") if arrived else _("{title} is no longer needed.")
            lines.append(
                Notice(text.format(title=earlier[digest]), ends=self._warnings.pop(digest))
            )
        if lines or settled:
            self._on_change(tuple(lines))
