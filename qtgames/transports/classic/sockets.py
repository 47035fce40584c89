"""Dialling and listening within the allowed interfaces, with failures put into words."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from qtgames.common import limits
from qtgames.common.errors import Error, Unreachable
from qtgames.common.i18n import _
from qtgames.common.system_errors import cause_of
from qtgames.net import interfaces, wire
from qtgames.net.wire import TcpWire
from qtgames.transports.address import Address

_EVERYWHERE = ("", "0.0.0.0")


def spelled(host: str, port: int) -> str:
    return str(Address("", host, port)).removeprefix("://")


async def dial(host: str, port: int, addresses: Sequence[str] = ()) -> TcpWire:
    """``addresses`` are the host's, if it has been looked up already."""
    cause = ""
    for address in addresses or await interfaces.resolve(host):
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                return await wire.connect(address, port)
        except TimeoutError:
            cause = _("No answer")
        except OSError as error:
            cause = cause_of(error)
    text = _("Cannot reach {address}: {cause}.")
    raise Unreachable(text.format(address=spelled(host, port), cause=cause))


async def listen(bind: str, port: int, accept: Callable[[TcpWire], None]) -> asyncio.Server:
    if bind in _EVERYWHERE:
        address = interfaces.listening_address()
    else:
        address = (await interfaces.resolve(bind))[0]
    try:
        return await wire.listen(address, port, accept)
    except (OSError, OverflowError) as error:
        text = _("Cannot listen at {address}: {cause}.")
        raise Error(text.format(address=spelled(address, port), cause=cause_of(error))) from None


def port_of(server: asyncio.Server) -> int:
    port: int = server.sockets[0].getsockname()[1]
    return port


@asynccontextmanager
async def one_call(bind: str) -> AsyncIterator[tuple[int, asyncio.Future[TcpWire]]]:
    """A free port, and its first caller, whom the user closes unless the block raises."""
    call: asyncio.Future[TcpWire] = asyncio.get_running_loop().create_future()

    def accept(caller: TcpWire) -> None:
        if call.done():
            caller.close()
        else:
            call.set_result(caller)

    server = await listen(bind, 0, accept)
    try:
        yield port_of(server), call
    except BaseException:
        if call.done() and not call.cancelled():
            call.result().close()
        raise
    finally:
        call.cancel()
        server.close()
