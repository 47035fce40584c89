"""One open page. It is sent whichever parts of its guest's screen differ from those that it has.

Nothing is queued for it. A page that reads slowly just sees fewer of the steps in between.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, Tasks
from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _, again
from qtgames.common.limits import Bucket
from qtgames.common.reasons import sentence_of
from qtgames.web.guest import Guest
from qtgames.web.messages import Hello, Request, decode_hello, decode_request, unreadable

log = logging.getLogger(__name__)

_SIGN_OF_LIFE_S = 2.5
"""A page cannot see pings, so it is sent an empty frame."""
STALLED_S = 10.0
_MOST_UNANSWERED = 64

_encode = msgspec.json.Encoder(enc_hook=str).encode  # A sentence is of a subclass of str.


def read_hello(text: str) -> Hello:
    try:
        return decode_hello(text)
    except (ValueError, RecursionError):
        raise unreadable() from None


async def send_refusal(page: web.WebSocketResponse, why: Error) -> None:
    """The page shows it, and tries again now and then."""
    await _send(page, {"refused": _worded(why), "kind": type(why).__name__})
    await page.close()


def _worded(error: Error) -> str:
    """It may have been made for the whole table, in this computer's language."""
    return again(sentence_of(error))


async def _send(page: web.WebSocketResponse, frame: object) -> None:
    async with asyncio.timeout(STALLED_S):
        await page.send_frame(_encode(frame), WSMsgType.TEXT)


def _next_beat_s(now_s: float, gap_s: float) -> float:
    """All pages keep to one beat, since frames cost less when they are made together."""
    return round(now_s / gap_s + 1) * gap_s if gap_s else now_s


class PageLink:
    def __init__(self, page: web.WebSocketResponse, guest: Guest) -> None:
        self._page, self._guest = page, guest
        self._shown: dict[str, object] = {}
        self._log_seen: tuple[object, int] = (None, 0)
        self._answers: list[dict[str, Any]] = []
        self._unanswered = 0
        self._requests = Bucket(limits.PAGE_REQUESTS, time.monotonic())
        self._woken = asyncio.Event()
        self._rest, self._resting_until_s = Alarm(self._woken.set), 0.0
        self._parting: Error | None = None

    def wake(self) -> None:
        """Changes that come close together share a frame. An answer never waits for that."""
        if time.monotonic() < self._resting_until_s:
            self._rest.set(self._resting_until_s)
        else:
            self._woken.set()

    def end(self, why: Error) -> None:
        self._parting = why
        self._woken.set()

    async def run(self) -> None:
        """Until either side hangs up."""
        tasks = Tasks()
        self._guest.attach(self)
        try:
            halves = [tasks.start(self._write()), tasks.start(self._read())]
            await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._guest.detach(self)
            await tasks.aclose()

    async def _read(self) -> None:
        async for message in self._page:
            if self._parting is not None:
                continue
            try:
                request = self._checked(message.data if message.type is WSMsgType.TEXT else "")
            except Error as error:
                self.end(error)
            else:
                self._unanswered += 1
                # It is the guest's, so that a move is still made if the page goes meanwhile.
                self._guest.tasks.start(self._answer(request))

    def _checked(self, text: str) -> Request:
        over = self._unanswered >= _MOST_UNANSWERED or len(text) > limits.PAGE_MESSAGE_BYTES
        if over or not self._requests.take(time.monotonic()):
            raise Refused(_("This page sent too much at once."))
        try:
            return decode_request(text)
        except (ValueError, RecursionError):
            raise unreadable() from None

    async def _answer(self, request: Request) -> None:
        answer: dict[str, Any] = {"id": request.id}
        try:
            answer["value"] = await self._guest.do(request)
        except Error as error:
            answer |= {"error": _worded(error), "kind": type(error).__name__}
        except Exception as error:
            log.exception("A browser's request failed")
            answer["error"] = _("That failed: {cause}.").format(cause=type(error).__name__)
        self._answers.append(answer)
        self._woken.set()

    async def _write(self) -> None:
        loop, sent_s = asyncio.get_running_loop(), 0.0
        with suppress(ConnectionError, TimeoutError):
            while self._parting is None:
                self._woken.clear()
                self._rest.set(None)
                frame, now_s = self._frame(), time.monotonic()
                if frame or now_s - sent_s > _SIGN_OF_LIFE_S / 2:
                    sent_s = now_s
                    self._resting_until_s = _next_beat_s(now_s, self._guest.frame_gap_s)
                    await _send(self._page, frame)
                timer = loop.call_later(_SIGN_OF_LIFE_S, self.wake)
                try:
                    await self._woken.wait()
                finally:
                    timer.cancel()
            await send_refusal(self._page, self._parting)

    def _frame(self) -> dict[str, object]:
        """An answer comes with what its request did, never before that."""
        shown, parts = self._shown, self._guest.parts()
        self._shown = parts
        changed = dict.fromkeys(shown.keys() - parts.keys())
        changed |= {name: part for name, part in parts.items() if shown.get(name) != part}
        frame: dict[str, object] = {"show": changed} if changed else {}
        frame |= self._news()
        if self._answers:
            frame["answers"], self._answers = self._answers, []
            self._unanswered -= len(frame["answers"])  # type: ignore[arg-type]
        return frame

    def _news(self) -> dict[str, object]:
        """A page keeps lines only while it shows a table, so each arrival brings them all."""
        log_now, (log_seen, seen) = self._guest.log, self._log_seen
        if self._guest.table is None:
            self._log_seen = None, 0
            return {}
        self._log_seen = log_now, log_now.count
        if log_now is not log_seen:
            return {"log": log_now.since(0)}
        return {"lines": log_now.since(seen)} if log_now.count > seen else {}
