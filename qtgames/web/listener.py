"""The port that browsers call: the page's files, one WebSocket each, and the bounds on both."""

import asyncio
import logging
import re
import secrets
import socket
import ssl
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any, cast

from aiohttp import WSMsgType, web

from qtgames.client.network import is_loopback, permits
from qtgames.common import limits
from qtgames.common.errors import Error
from qtgames.common.i18n import _, current_language, speaking
from qtgames.common.limits import Buckets
from qtgames.web.guest import Admit, Caller
from qtgames.web.languages import CATALOGUE, catalogue_in, language_of
from qtgames.web.link import LONGEST_CODE
from qtgames.web.page_files import PageFile, page_files
from qtgames.web.page_link import PageLink, read_hello, send_refusal

log = logging.getLogger(__name__)

_COOKIE = "qtgames-device"
_COOKIE_S = 400 * 24 * 3600
_DEVICE = re.compile(r"[A-Za-z0-9_-]{22,64}")
_SHORT_ADDRESS = re.compile(rf"/[0-9]{{1,{LONGEST_CODE}}}/?")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_PING_S = 6.0
_KEEP_ALIVE_S = 2.0
UNADMITTED_S = 20.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' {socket}://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Server": "qtgames",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_TOO_MANY = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\n"
    b"Retry-After: 5\r\nConnection: close\r\n\r\n"
)


class Listener:
    """``names`` are what this computer may be called in an address, apart from its own."""

    def __init__(
        self, admit: Admit, *, tls: ssl.SSLContext | None = None, names: Collection[str] = ()
    ) -> None:
        self.port = 0
        self._admit, self._tls = admit, tls
        own = socket.gethostname().lower()
        self._names = {"localhost", own, f"{own}.local", *(name.lower() for name in names)}
        self._calls = Buckets(limits.PAGE_CALLS)
        self._http = _BoundedServer(self._answer)
        self._listening: asyncio.Server | None = None

    async def start(self, host: str, port: int) -> None:
        """Raises ``OSError``."""
        slow_s = limits.HANDSHAKE_S if self._tls else None
        listening = await asyncio.get_running_loop().create_server(
            self._http, host, port, ssl=self._tls, ssl_handshake_timeout=slow_s, start_serving=False
        )
        try:
            await listening.start_serving()
        except BaseException:
            listening.close()
            raise
        self._listening, self.port = listening, listening.sockets[0].getsockname()[1]

    async def aclose(self) -> None:
        if self._listening is not None:
            self._listening.close()
        await self._http.hang_up()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        with speaking(language_of(request.headers.get("Accept-Language", ""))):
            return await self._route(request)

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        source, host = request.remote or "", request.headers.get("Host", "").lower()
        if not is_loopback(source) and not self._calls.take(source, time.monotonic()):
            return _refusal(429, _("Too many requests have come from this address. Wait a little."))
        if not self._is_ours(host, request):
            return _refusal(421, _("This computer does not answer to that name. Use its address."))
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, _("There is only a page to get here."))
        if request.path == "/socket":
            origin = request.headers.get("Origin", "").lower()
            if origin not in (f"http://{host}", f"https://{host}"):
                return _refusal(403, _("Only this computer's own page may connect."))
            return await self._talk(request, source)
        path = "/" if _SHORT_ADDRESS.fullmatch(request.path) else request.path
        if (file := page_files().get(path)) is None:
            return _refusal(404, _("There is no such page. Check the address."))
        response = _file(request, catalogue_in(current_language()) if path == CATALOGUE else file)
        policy = _POLICY.format(socket="wss" if self._tls else "ws", host=host)
        response.headers["Content-Security-Policy"] = policy
        if path == "/":
            device = _device_of(request) or secrets.token_urlsafe(24)
            response.set_cookie(_COOKIE, device, max_age=_COOKIE_S, httponly=True, samesite="Lax")
        return response

    def _is_ours(self, host: str, request: web.BaseRequest) -> bool:
        """Another site could otherwise point a name of its own here, and so pass for this one."""
        if (match := _HOST.fullmatch(host)) is None:
            return False
        name = (match[1] or match[2]).rstrip(".")
        called = request.get_extra_info("sockname", [""])[0]
        return bool({name, "*." + name.partition(".")[2]} & {called, *self._names})

    async def _talk(self, request: web.BaseRequest, source: str) -> web.StreamResponse:
        most = 4 * limits.PAGE_MESSAGE_BYTES  # Up to here, one that is too large is told so.
        page = web.WebSocketResponse(
            timeout=1, heartbeat=_PING_S, max_msg_size=most, compress=False
        )
        await page.prepare(request)
        with suppress(ConnectionError):
            first = await page.receive()
            try:
                hello = read_hello(first.data if first.type is WSMsgType.TEXT else "")
                device = _device_of(request) or hello.device
                if not _DEVICE.fullmatch(device):
                    device = secrets.token_urlsafe(24)
                guest = self._admit(hello, Caller(source, device, encrypted=bool(self._tls)))
            except Error as error:
                await send_refusal(page, error)
            else:
                self._http.keep(request.protocol)
                await PageLink(page, guest).run()
        if request.transport is not None and request.transport.get_write_buffer_size():
            request.transport.abort()  # Closing would wait for a reader that has stalled.
        return page


class _BoundedServer(web.Server):
    """Counts its connections, and ends any that has not become a guest's in time."""

    def __init__(self, answer: Any) -> None:
        super().__init__(
            answer,
            handler_cancellation=True,
            access_log=None,
            logger=_quiet(),
            keepalive_timeout=_KEEP_ALIVE_S,
            lingering_time=0,
            max_headers=64,
        )
        self._open: dict[object, tuple[str, asyncio.Transport, asyncio.TimerHandle]] = {}
        self._counts = Counter[str]()

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        source = (transport.get_extra_info("peername") or [""])[0]
        crowded = self._counts[source] >= limits.PAGE_CONNECTIONS_PER_ADDRESS
        timer = asyncio.get_running_loop().call_later(UNADMITTED_S, transport.abort)
        self._open[handler] = source, transport, timer
        self._counts[source] += 1
        if not permits(source):
            transport.abort()
        elif len(self._open) > limits.PAGE_CONNECTIONS or (crowded and not is_loopback(source)):
            transport.write(_TOO_MANY + _("Too many browsers are connected. Try again.").encode())
            transport.close()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        if handler in self._open:
            source, _transport, timer = self._open.pop(handler)
            timer.cancel()
            self._counts -= Counter([source])

    def keep(self, handler: object) -> None:
        if handler in self._open:
            self._open[handler][2].cancel()

    async def hang_up(self) -> None:
        for _source, transport, _timer in list(self._open.values()):
            transport.abort()
        await self.shutdown(1)


def _quiet() -> logging.Logger:
    """aiohttp logs a traceback for each malformed request, which anyone can send."""
    logger = log.getChild("http")
    logger.filters = [cast(logging.Filter, _is_our_fault)]
    return logger


def _is_our_fault(record: logging.LogRecord) -> bool:
    from aiohttp.http import HttpProcessingError

    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _device_of(request: web.BaseRequest) -> str:
    device = request.cookies.get(_COOKIE, "")
    return device if _DEVICE.fullmatch(device) else ""


def _file(request: web.BaseRequest, file: PageFile) -> web.Response:
    headers = {
        **_HEADERS,
        "Cache-Control": "no-cache",
        "ETag": file.tag,
        "Vary": "Accept-Encoding, Accept-Language",
    }
    if request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = file.type
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.plain, headers=headers)
    return web.Response(body=file.gzipped, headers={**headers, "Content-Encoding": "gzip"})


def _refusal(status: int, text: str) -> web.Response:
    headers = {**_HEADERS, "Content-Security-Policy": "default-src 'none'"}
    response = web.Response(status=status, text=text, headers=headers)
    response.force_close()
    return response
