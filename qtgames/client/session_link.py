"""A replica joined to a channel: what one member knows, and how it is kept up to date."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import cached_property, partial

from qtgames.client.attachments import SessionAttachments
from qtgames.client.autosave import Autosave
from qtgames.client.original_game import OriginalGameFinder
from qtgames.client.personal import Personal
from qtgames.client.transcript import Message, Notice, TranscriptLine, lines_of
from qtgames.client.update import Update
from qtgames.client.view import View, clocks_in, view_of
from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, ChangeNotifier, Tasks
from qtgames.common.errors import Dismissed, Error, Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.base import AnyGame
from qtgames.games.values import Pace
from qtgames.session.actions import Action
from qtgames.session.download import NotYet
from qtgames.session.majority import first_player_present
from qtgames.session.messages import Goodbye, Hello, Status, TransferDown, Upward
from qtgames.session.replica import Advanced, Answered, Ended, Outcome, Replica
from qtgames.session.state import SessionState, needed
from qtgames.storage.identity import Identity
from qtgames.transports.address import Address
from qtgames.transports.base import BaseTransport, Channel, Feature, TransportNotice

log = logging.getLogger(__name__)

_SNAPSHOT_S = 12.0
_AGAIN_S = 0.05

_leaving: dict[asyncio.Task[None], tuple[str, str]] = {}
"""With the game and the session's name. Like an identity's lock, this spans every connection."""


async def finish_leaving(game: str, session: str) -> None:
    """Until her game is saved, Alice's identity is taken, and she would come back as Alice (2)."""
    here = (task for task, left in list(_leaving.items()) if left == (game, session))
    if tasks := [task for task in here if task.get_loop() is asyncio.get_running_loop()]:
        await asyncio.wait(tasks)


class SessionLink:
    def __init__(
        self,
        game: AnyGame,
        me: Identity,
        address: Address,
        transport: BaseTransport,
        *,
        password: str,
        watch: bool,
        copy: SessionState | None,
        guest: bool = False,
    ) -> None:
        """A ``guest`` plays from a browser, and has no history on this computer."""
        self.address = address
        self.transport = transport
        self.features = transport.features
        self.traits = transport.traits
        self.game = game
        self.me = me
        self.password = password
        self.status = Status(linked=False)
        self.transcript: deque[TranscriptLine] = deque(maxlen=limits.CHAT_LINES)
        self.messages: deque[Message] = deque(maxlen=limits.CHAT_LINES)
        self.traffic: deque[TransportNotice] = deque(maxlen=limits.CHAT_LINES)
        self.gone = False
        self.error: Error | None = None
        """Why the membership ended, unless it was left."""
        self._branch: SessionState | None = None
        """If it ended by a dismissal from another game than this member's: theirs, to keep."""
        self.changes = ChangeNotifier()
        """Notified of each update, for those who wait rather than ``watch``."""
        self.tasks = Tasks()
        self.clean_up = AsyncExitStack()
        self.replica = Replica(
            game,
            me.key,
            Hello(me.name, me.seat_key, secrets.randbits(48), 0, watch, copy),
            seat_key_for=partial(me.seat_key_for, password=password),
        )
        self._skips_views = guest and game.pace is Pace.REALTIME
        """Its page is shown only some of the steps, so a view is made when it is asked for."""
        self._channel: Channel | None = None
        self._watchers: list[Callable[[Update], None]] = []
        self._answers: dict[int, asyncio.Future[Answered]] = {}
        self._entered = asyncio.Event()
        self._alarm = Alarm(self._poll)
        self._closing: asyncio.Task[None] | None = None
        self.original_game = OriginalGameFinder(
            transport, self.tasks, self.tell, secure=bool(password)
        )
        self.attachments = SessionAttachments(game, self.replica, self._send, self._on_attachment)
        resumable = Feature.CREATE in self.features
        self._autosave = Autosave(
            game, me, str(address), password, self.tell, resumable=resumable, keeps=not guest
        )
        for part in (self.original_game, self._autosave):
            self.watch(part.follow)

    # What holds now

    @cached_property
    def view(self) -> View:
        """There is one, like ``copy``, once ``enter`` has returned. Each step makes a new one."""
        return self._make_view()

    @property
    def copy(self) -> SessionState:
        assert self.replica.copy is not None
        return self.replica.copy

    @property
    def closed(self) -> bool:
        return self._closing is not None and self._closing.done()

    @property
    def server(self) -> str:
        """The address of the server that the session is on, as a listing gives it, or empty."""
        return str(self.address) if self.address.scheme == "qtgames" else ""

    @property
    def is_host(self) -> bool:
        host = self.copy.host
        return host is not None and host.key == self.me.key and not self.copy.fixture

    @property
    def decides(self) -> bool:
        """May stop the game, remove someone or give a seat away."""
        if self.cut_off:
            return first_player_present(self.game, self.copy) == self.me.key
        return self.is_host

    @property
    def is_playing(self) -> bool:
        """Has a seat in an unfinished turn-based game, which would wait for this member."""
        return self.me.key in needed(self.game, self.copy)

    @property
    def can_start(self) -> bool:
        """The rules would let a game begin with those who are seated."""
        return self.game.can_begin(self.copy.state, len(self.copy.seated))

    @property
    def can_seat_guests(self) -> bool:
        """Others can join beside this member, which is not so in a classic match."""
        return Feature.CREATE in self.features

    @property
    def in_step(self) -> bool:
        """Has a referee, and has caught up with it."""
        return self.replica.in_step

    @property
    def cut_off(self) -> bool:
        """Is on the side of a split that does not have the table."""
        return self.replica.cut_off

    @property
    def personal(self) -> Personal:
        return self._autosave.personal

    def copy_now(self) -> SessionState:
        """With its times brought up to now."""
        return self.replica.copy_at(time.monotonic()) or self.copy

    def clock_left_s(self) -> float | None:
        """Of the time for this turn."""
        left_ms = self.copy_now().clock_ms
        return None if left_ms is None else left_ms / 1000

    def clocks(self) -> dict[str, float]:
        """Each player's seconds left for the game, by name. Empty with no clock."""
        return clocks_in(self.game, self.copy_now())

    async def attachments_arrived(self) -> None:
        """Wait for those that the session names. Raises the reason if one cannot be had."""
        transfers = self.attachments.transfers
        await self.changes.until(lambda: self.gone or transfers.failures or not transfers.missing)
        if transfers.missing:
            raise next(iter(transfers.failures.values()), None) or self._why_gone()

    def watch(self, watcher: Callable[[Update], None]) -> Callable[[], None]:
        """Call ``watcher`` after each change. Returns the function that stops that."""
        self._watchers = [*self._watchers, watcher]

        def stop() -> None:
            self._watchers = [other for other in self._watchers if other is not watcher]

        return stop

    def tell(self, *lines: TranscriptLine) -> None:
        """Add to this member's own transcript."""
        self._publish(Update(lines=lines))

    # The channel and the replica

    async def enter(self, channel: Channel) -> None:
        """Wait until in step with the others."""
        if self.gone:
            await channel.aclose()
            raise self._why_gone()
        self._channel = channel
        self.tasks.start(self._listen(channel))
        try:
            async with asyncio.timeout(_SNAPSHOT_S):
                await self._entered.wait()
        except TimeoutError:
            raise Unreachable(
                _("The session was reached, but not the member who referees it. Try again.")
                if self.status.unreachable
                else _("The session was reached, but nobody there sent the game. Try again.")
            ) from None
        if self.game.pace is Pace.TURNS and not self.gone:
            await self._autosave.written()  # A seat that was taken is under Continue from now on.
        if self.gone:
            raise self._why_gone()

    async def leave(self) -> None:
        if not self.gone and self._channel is not None:
            self._channel.send(Goodbye())
        await asyncio.shield(self._end(None))

    async def _ask(self, action: Action) -> SessionState | None:
        """Returns the export, if one was asked for.

        A turn-based result is confirmed only once it would outlast every member's process.
        """
        while isinstance((answer := await self._request(action)).error, NotYet):
            await asyncio.sleep(_AGAIN_S)  # The referee says so only while its fetch goes well.
        if answer.error is not None:
            raise answer.error
        if self.game.pace is Pace.TURNS:
            await self._autosave.written()
        return answer.export

    async def _request(self, action: Action) -> Answered:
        if self.gone:
            raise self._why_gone()
        number = self.replica.request(action, time.monotonic())
        self._answers[number] = asyncio.get_running_loop().create_future()
        self._flush()
        try:
            return await self._answers[number]
        finally:
            del self._answers[number]

    def _end(self, error: Error | None) -> asyncio.Task[None]:
        if self._closing is None:
            self.gone, self.error = True, error
            self._closing = asyncio.get_running_loop().create_task(self._close())
            if (copy := self.replica.copy) is not None:
                _leaving[self._closing] = copy.game, copy.name
                self._closing.add_done_callback(_leaving.pop)
            self._alarm.set(None)
            self.attachments.close()
            self._entered.set()
            self._answer(Answered(number, self._why_gone()) for number in self._answers)
            self._publish(Update())
        return self._closing

    async def _close(self) -> None:
        async with self.clean_up:
            await self.tasks.aclose()
            if self._channel is not None:
                await self._channel.aclose()
            await self._autosave.aclose(
                self.replica.copy_at(time.monotonic()),
                self._branch,
                dismissed=isinstance(self.error, Dismissed),
            )

    def _why_gone(self) -> Error:
        return self.error or Refused(_("You have left this session."))

    async def _listen(self, channel: Channel) -> None:
        try:
            while True:
                message = await channel.receive()
                if self.gone:
                    return
                if isinstance(message, TransportNotice):
                    self._take_notice(message._replace(text=printable(message.text)))
                    continue
                if isinstance(message, TransferDown):
                    self.attachments.hear(message.part)
                    continue
                outcomes = self.replica.receive(message, time.monotonic())
                self._flush()
                if isinstance(message, Status):
                    self.status = message
                    self._publish(Update())
                for outcome in outcomes:
                    self._handle(outcome)
                self.attachments.follow()
        except Error as error:
            self._end(error)
        except Exception as error:
            log.exception("The session failed")
            self._end(Error(_("The session failed: {cause}.").format(cause=repr(error))))

    def _take_notice(self, notice: TransportNotice) -> None:
        if notice.kind in ("notice", "important"):
            self.tell(Notice(notice.text, important=notice.kind == "important"))
        else:
            self.traffic.append(notice)
            self._publish(Update(traffic=notice))

    def _handle(self, outcome: Outcome) -> None:
        match outcome:
            case Advanced(after=copy):
                seat_key, attachments = self.replica.seat_key, self.attachments.store.get
                self._make_view = partial(
                    view_of, self.game, copy, self.me.key, seat_key, attachments
                )
                if self._skips_views:
                    vars(self).pop("view", None)
                else:
                    self.view = self._make_view()
                self._entered.set()
                self._publish(Update(outcome, tuple(lines_of(self.game, self.me.key, outcome))))
            case Answered():
                self._answer([outcome])
            case Ended(error, branch):
                self._branch = branch
                self._end(error)

    def _on_attachment(self, lines: tuple[Notice, ...]) -> None:
        if self._entered.is_set() and not self.gone:
            self.view = replace(self.view)
            self._publish(Update(lines=lines))

    def _answer(self, answers: Iterable[Answered]) -> None:
        for answer in answers:
            future = self._answers.get(answer.number)
            if future is not None and not future.done():
                future.set_result(answer)

    def _publish(self, update: Update) -> None:
        if update.lines:
            self.transcript.extend(update.lines)
            self.messages.extend(line for line in update.lines if isinstance(line, Message))
        self.changes.notify()
        for watcher in self._watchers:
            try:
                watcher(update)
            except Exception:
                log.exception("A watcher of the session failed")

    def _poll(self) -> None:
        self.replica.poll(time.monotonic())
        self._flush()

    def _flush(self) -> None:
        for message in self.replica.take_mail():
            self._send(message)
        self._alarm.set(self.replica.next_poll_s)

    def _send(self, message: Upward) -> None:
        if self._channel is not None:
            self._channel.send(message)
