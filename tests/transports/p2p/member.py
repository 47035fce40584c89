"""A member in a process of its own: NAME PASSWORD STARTED_MS, where 0 joins.

It makes each move that it reads, prints each view as JSON, and ends with its input.
"""

import asyncio
import json
import sys
from unittest.mock import patch

import qtgames
from qtgames.client import connection


async def _report(session):
    async for view in session.views():
        refereeing = session._membership._channel._peer.referee is not None
        shown = {"row": view.board[0], "members": sorted(view.members), "referee": refereeing}
        print(json.dumps(shown), flush=True)


async def _create(lobby, password, started_ms):
    """As if the sessions already there had been out of sight."""
    real = connection.new_session_state

    def dated(rules, name, options, _now_ms, rng):
        return real(rules, name, options, started_ms, rng)

    with (
        patch.object(connection, "new_session_state", dated),
        patch.object(lobby._connection, "sessions") as sessions,
    ):
        sessions.return_value = []
        return await lobby.create("Friday", password=password)


async def _main(name, password, started_ms):
    connection.LOOK_FOR_S = 30
    async with qtgames.connect("p2p", name=name) as lobby:
        if int(started_ms):
            session = await _create(lobby, password, int(started_ms))
        else:
            session = await lobby.join("Friday", password=password)
        reporting = asyncio.create_task(_report(session))
        while move := await asyncio.to_thread(sys.stdin.readline):
            await session.play(move.strip())
    await reporting


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
