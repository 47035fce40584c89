"""One membership, running: a replica joined to a channel, and those who watch it."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

from qtgames.client.transcript import Line, Message, Notice, lines_of
from qtgames.client.view import View, view_of
from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, Tasks
from qtgames.common.errors import Error, IllegalMove, Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session.actions import Action, Move
from qtgames.session.majority import first_player_present
from qtgames.session.messages import Goodbye, Hello, Status
from qtgames.session.replica import Advanced, Answered, Ended, Outcome, Replica
from qtgames.session.state import SessionState
from qtgames.storage.identity import Identity
from qtgames.transports.base import Channel, TransportNotice

log = logging.getLogger(__name__)

_SNAPSHOT_S = 12.0


class Update(NamedTuple):
    """With no field set, the connection has changed or the membership has ended."""

    step: Advanced | None = None
    lines: tuple[Line, ...] = ()
    traffic: TransportNotice | None = None


class Participant:
    view: View
    """Set, like ``copy``, once ``enter`` has returned."""

    def __init__(
        self, game: AnyGame, me: Identity, *, password: str, watch: bool, copy: SessionState | None
    ) -> None:
        self.game = game
        self.me = me
        self.password = password
        self.status = Status(linked=False)
        self.transcript: deque[Line] = deque(maxlen=limits.CHAT_LINES)
        self.messages: deque[Message] = deque(maxlen=limits.CHAT_LINES)
        self.traffic: deque[TransportNotice] = deque(maxlen=limits.CHAT_LINES)
        self.gone = False
        self.error: Error | None = None
        """Why the membership ended, unless it was left."""
        self.branch: SessionState | None = None
        """If it ended by a dismissal from another game than this member's: theirs, to keep."""
        self.tasks = Tasks()
        self.clean_up = AsyncExitStack()
        self.replica = Replica(
            game,
            me.key,
            Hello(me.name, me.seat_key, secrets.randbits(48), 0, watch, copy),
            seat_key_for=partial(me.seat_key_for, password=password),
        )
        self._channel: Channel | None = None
        self._watchers: list[Callable[[Update], None]] = []
        self._answers: dict[int, asyncio.Future[Answered]] = {}
        self._entered = asyncio.Event()
        self._alarm = Alarm(self._poll)
        self._closing: asyncio.Task[None] | None = None

    @property
    def copy(self) -> SessionState:
        assert self.replica.copy is not None
        return self.replica.copy

    @property
    def closed(self) -> bool:
        return self._closing is not None and self._closing.done()

    @property
    def is_host(self) -> bool:
        host = self.copy.host
        return host is not None and host.key == self.me.key

    @property
    def decides(self) -> bool:
        """May stop the game, remove someone or give a seat away."""
        if self.replica.cut_off:
            return first_player_present(self.game, self.copy) == self.me.key
        return self.is_host

    def watch(self, watcher: Callable[[Update], None]) -> Callable[[], None]:
        """Call ``watcher`` after each change. Returns the function that stops that."""
        self._watchers = [*self._watchers, watcher]

        def stop() -> None:
            self._watchers = [other for other in self._watchers if other is not watcher]

        return stop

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
        if self.gone:
            raise self._why_gone()

    async def ask(self, action: Action) -> SessionState | None:
        """Returns once ``view`` shows the result, with the export if one was asked for."""
        if self.gone:
            raise self._why_gone()
        number = self.replica.request(action, time.monotonic())
        self._answers[number] = asyncio.get_running_loop().create_future()
        self._flush()
        try:
            answer = await self._answers[number]
        finally:
            del self._answers[number]
        if answer.error is not None:
            raise answer.error
        return answer.export

    def move(self, text: str, *, bot: Key = "") -> Move:
        """A move against the position now shown."""
        if not isinstance(text, str) or len(text) > limits.MOVE_CHARS:
            raise IllegalMove(
                _("A move is a text of at most {most} characters.").format(most=limits.MOVE_CHARS)
            )
        return Move(printable(text), self.copy.stamp, self.copy.seq, bot)

    def tell(self, *lines: Line) -> None:
        """Add to this member's own transcript."""
        self._publish(Update(lines=lines))

    async def leave(self) -> None:
        if not self.gone and self._channel is not None:
            self._channel.send(Goodbye())
        await asyncio.shield(self._end(None))

    def _end(self, error: Error | None) -> asyncio.Task[None]:
        if self._closing is None:
            self.gone, self.error = True, error
            self._closing = asyncio.get_running_loop().create_task(self._close())
            self._alarm.set(None)
            self._entered.set()
            self._answer(Answered(number, self._why_gone()) for number in self._answers)
            self._publish(Update())
        return self._closing

    async def _close(self) -> None:
        async with self.clean_up:
            await self.tasks.aclose()
            if self._channel is not None:
                await self._channel.aclose()
            await self.release()

    async def release(self) -> None:
        """Called once, after the channel has closed and before ``clean_up`` unwinds."""

    def _why_gone(self) -> Error:
        return self.error or Refused(_("You have left this session."))

    async def _listen(self, channel: Channel) -> None:
        try:
            while True:
                message = await channel.receive()
                if self.gone:
                    return
                if isinstance(message, TransportNotice):
                    self._remark(message._replace(text=printable(message.text)))
                    continue
                outcomes = self.replica.receive(message, time.monotonic())
                self._flush()
                if isinstance(message, Status):
                    self.status = message
                    self._publish(Update())
                for outcome in outcomes:
                    self._handle(outcome)
        except Error as error:
            self._end(error)
        except Exception as error:
            log.exception("The session failed")
            self._end(Error(_("The session failed: {cause}.").format(cause=repr(error))))

    def _remark(self, remark: TransportNotice) -> None:
        if remark.kind == "notice":
            self.tell(Notice(remark.text))
        else:
            self.traffic.append(remark)
            self._publish(Update(traffic=remark))

    def _handle(self, outcome: Outcome) -> None:
        match outcome:
            case Advanced(after=copy):
                self.view = view_of(self.game, copy, self.me.key, self.replica.seat_key)
                self._entered.set()
                self._publish(Update(outcome, tuple(lines_of(self.game, self.me.key, outcome))))
            case Answered():
                self._answer([outcome])
            case Ended(error, branch):
                self.branch = branch
                self._end(error)

    def _answer(self, answers: Iterable[Answered]) -> None:
        for answer in answers:
            future = self._answers.get(answer.number)
            if future is not None and not future.done():
                future.set_result(answer)

    def _publish(self, update: Update) -> None:
        self.transcript.extend(update.lines)
        self.messages.extend(line for line in update.lines if isinstance(line, Message))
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
            if self._channel is not None:
                self._channel.send(message)
        self._alarm.set(self.replica.next_poll_s)
