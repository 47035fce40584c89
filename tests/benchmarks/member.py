"""A Take 4 player that takes orders on standard input, one JSON list a line, and answers each.

    ["play", MOVE]          the time at which the move showed
    ["churn", COUNT, RATE]  that many moves, at that many a second
    ["cut", SIDE]           reach only members on this side; "" for everyone
    ["state"]               the board, the members, whether this one referees, and since when

A cut is silent, as a pulled cable is: datagrams and stream data vanish, and a call gets through
only when its opening packet is sent again, a second later, after the cut has ended.
"""

import asyncio
import json
import os
import sys
import time
from pathlib import Path
from random import Random

from qtgames.client.connection import LobbyConnection
from qtgames.games.squares import Square
from qtgames.transports.address import Address
from qtgames.transports.p2p.lan import LanCarrier
from qtgames.transports.p2p.transport import PeerTransport

RETRANSMIT_S = 1


class CuttableCarrier(LanCarrier):
    """Each member writes its side to a file named for each of its ports, where others look."""

    def __init__(self):
        super().__init__(Address("p2p"))
        self.side = ""
        self.ports = []
        self.folder = Path(os.environ["QTGAMES_HOME"])

    def cut(self, side):
        self.side = side
        for port in self.ports:
            self.note(port)

    def note(self, port):
        (self.folder / f"side-{port}").write_text(self.side)

    def apart(self, port):
        file = self.folder / f"side-{port}"
        return bool(self.side) and (not file.exists() or file.read_text() not in ("", self.side))

    async def start(self, hear):
        await super().start(lambda data, at: self.apart(f"u{at.port}") or hear(data, at))
        self.ports.append(f"u{self._udp._own.getsockname()[1]}")

    async def listen(self, accept):
        port = await super().listen(lambda wire: accept(self.cuttable(wire)))
        self.ports.append(port)
        return port

    async def dial(self, host, port):
        while self.apart(port):
            await asyncio.sleep(RETRANSMIT_S)
        wire = await super().dial(host, port)
        self.ports.append(wire._writer.get_extra_info("sockname")[1])
        if self.side:
            self.note(self.ports[-1])
        return self.cuttable(wire)

    def cuttable(self, wire):
        port, read = wire._writer.get_extra_info("peername")[1], wire.read

        async def read_unless_apart():
            while (data := await read()) and self.apart(port):
                pass
            return data

        wire.read = read_unless_apart
        return wire


async def churn(member, count, rate):
    began_s, rng = time.monotonic(), Random(f"{member.view.me}{member.view.seq}")
    for number in range(count):
        await asyncio.sleep(began_s + number / rate - time.monotonic())
        square = Square(rng.randrange(8), rng.randrange(8))
        marked = square in member.view.state.marks
        await member.play(f"{'unmark' if marked else 'mark'} {square}")


async def main(name, way, session):
    carrier, password = CuttableCarrier(), os.environ.get("QTGAMES_PASSWORD", "")
    transport = PeerTransport(carrier)
    async with LobbyConnection(Address("p2p"), transport) as connection:
        if way == "create":
            member = await connection.create(
                session, name, game="take4", password=password, options={}
            )
        else:
            member = await connection.join(session, name, password=password)
        changed_s = [time.monotonic()]
        member.watch(lambda update: update.step and changed_s.__setitem__(0, time.monotonic()))
        print("{}", flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            match json.loads(line):
                case ["play", move]:
                    await member.play(move)
                case ["churn", count, rate]:
                    await churn(member, count, rate)
                case ["cut", side]:
                    carrier.cut(side)
            view = member.view
            state = {
                "at_s": time.monotonic(),
                "changed_s": changed_s[0],
                "seq": view.seq,
                "moves": view.state.move_count,
                "board": view.board,
                "members": view.members,
                "referee": transport._channels[member.me.key]._peer.referee is not None,
            }
            print(json.dumps(state), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
