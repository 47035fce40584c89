"""Two ends of a real TCP connection on loopback, whose writes can be recorded and altered."""

import asyncio
from contextlib import asynccontextmanager

from qtgames.net import handshake, wire

REQUEST = handshake.LinkRequest("room")
DIALLER, ANSWERER = b"d" * 32, b"a" * 32


class Tapped:
    def __init__(self, real):
        self.real, self.source = real, real.source
        self.read, self.finish, self.close = real.read, real.finish, real.close
        self.written = []
        self.alter = lambda data: data

    def write(self, data):
        self.written.append(data)
        self.real.write(self.alter(data))


@asynccontextmanager
async def wires():
    calls = asyncio.Queue()
    server = await wire.listen("127.0.0.1", 0, calls.put_nowait)
    near = await wire.connect("127.0.0.1", server.sockets[0].getsockname()[1])
    far = await calls.get()
    try:
        yield Tapped(near), Tapped(far)
    finally:
        for each in (near, far, server):
            each.close()
        await asyncio.sleep(0)


async def shake(near, far, ours=None, theirs=None, **answerers):
    """What each end gets: a link, or an error."""

    async def end(work, own):
        try:
            return await work
        except Exception as error:
            own.finish()
            return error

    answering = handshake.Credentials(ANSWERER, theirs, **answerers)
    return await asyncio.gather(
        end(handshake.dial(near, REQUEST, handshake.Credentials(DIALLER, ours)), near),
        end(handshake.answer(far, lambda request: answering), far),
    )


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :]
