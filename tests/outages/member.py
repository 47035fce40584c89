"""The member of ``tests/released/programs``, on a network that the test can break.

It is given its name and a folder. There ``faults.json`` lists the ``[from, to]`` pairs between
which everything vanishes, and who is firewalled. Each process notes there which ports are its own.
"""

import asyncio
import json
import runpy
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import qtgames

VERSION, ME, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
program = runpy.run_path(str(Path(__file__).parents[1] / "released/programs/member.py"))


def faults():
    while True:
        with suppress(PermissionError):  # Windows will not open it just as it is replaced.
            return json.loads((FOLDER / "faults.json").read_text())


def own(kind, socket):
    (FOLDER / f"{kind}-{socket.getsockname()[1]}").write_text(ME)


def owner(kind, port):
    file = FOLDER / f"{kind}-{port}"
    return file.read_text() if file.exists() else ""


def deaf_to(kind, port):
    return [owner(kind, port), ME] in faults()["blocked"]


def cuttable(reader, writer):
    port, read = writer.get_extra_info("peername")[1], reader.read

    async def read_unless_cut(most):
        while True:
            data = await read(most)
            if not deaf_to("tcp", port) or writer.transport.is_closing():
                return data
            if not data:  # Nor is the end heard: this side finds out by the silence.
                await asyncio.sleep(0.05)

    reader.read = read_unless_cut
    return reader, writer


def break_the_network(loop):
    connect, serve = asyncio.open_connection, asyncio.start_server
    datagrams = loop.create_datagram_endpoint

    async def open_connection(host, port):
        def dropped(now):
            other = owner("tcp", port)
            cut = [ME, other] in now["blocked"] or [other, ME] in now["blocked"]
            return cut or other in now["firewalled"]

        while dropped(faults()):
            await asyncio.sleep(0.2)
        reader, writer = await connect(host, port)
        own("tcp", writer.get_extra_info("socket"))
        return cuttable(reader, writer)

    async def start_server(on_call, *arguments, **more):
        server = await serve(lambda *ends: on_call(*cuttable(*ends)), *arguments, **more)
        own("tcp", server.sockets[0])
        return server

    async def create_datagram_endpoint(factory, sock):
        class Filtered(asyncio.DatagramProtocol):
            def datagram_received(self, data, address):
                if not deaf_to("udp", address[1]):
                    factory().datagram_received(data, address)

        own("udp", sock)
        return await datagrams(Filtered, sock=sock)

    asyncio.open_connection, asyncio.start_server = open_connection, start_server
    loop.create_datagram_endpoint = create_datagram_endpoint


class Member(program["Released" if VERSION == "old" else "Member"]):
    async def give_seat(self, seat, name, **more):
        await self.sessions[seat].give_seat(name, **more)
        self._report(seat)

    async def begin_move(self, seat, move):
        self._move = asyncio.create_task(self.sessions[seat].play(move))
        await asyncio.sleep(0)

    async def move_is_waiting(self):
        return not self._move.done()

    async def end_move(self):
        await self._move

    async def away(self, seat):
        return self.sessions[seat].view.away

    async def clocks(self, seat):
        return self.sessions[seat].view.clocks

    async def use_words(self, seat, path):
        await self.sessions[seat].use_words(path)

    async def knows(self, seat, word):
        return await self.sessions[seat].knows(word)

    async def hint(self, seat):
        return await self.sessions[seat].hint()

    async def told(self, seat):
        """What a window would show of the connection, and its notices."""
        member = self.sessions[seat]._membership
        return {
            "cut_off": member.replica.cut_off,
            "original_in_reach": member.original_game.listing is not None,
            "notices": [line.text for line in member.transcript],
        }

    async def continue_game(self, seat, player, players=None):
        """The newest unfinished game, or the newest of these players."""
        lobby = await self._lobby(None, "p2p", player)
        for game in await lobby.unfinished():
            if players is None or sorted(game.players) == sorted(players):
                self.sessions[seat] = await lobby.resume(game)
                break
        self._stacks[seat] = stack = AsyncExitStack()
        stack.push_async_callback(self.sessions[seat].leave)
        stack.callback(asyncio.create_task(self._follow(seat)).cancel)
        self._report(seat)


async def main():
    break_the_network(asyncio.get_running_loop())
    async with AsyncExitStack() as lifetime:
        member = Member(lifetime)
        while line := await asyncio.to_thread(sys.stdin.readline):
            command = json.loads(line)
            try:
                program["send"](result=await getattr(member, command["do"])(**command["with"]))
            except qtgames.Error as error:
                program["send"](error=program["_described"](error))
        await member.leave_all()


asyncio.run(main())
