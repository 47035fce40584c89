"""One game between two programs, with its referee in this process."""

import asyncio
import os
import time
from collections.abc import Sequence
from functools import partial
from random import SystemRandom

from msgspec.structs import replace

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.games.base import AnyGame
from qtgames.games.values import Options, Phase
from qtgames.hosting.programs.program import Fault
from qtgames.hosting.programs.seat import ProgramSeat
from qtgames.session import fixtures
from qtgames.session.state import Fixture, SessionState, new_session_state
from qtgames.storage.identity import derive_identity
from qtgames.transports.local import LocalSession


async def play_game(
    game: AnyGame, options: Options, name: str, fixture: Fixture, seats: Sequence[ProgramSeat]
) -> tuple[SessionState, list[Fault | None]]:
    """The finished game with its secrets in clear, and each side's fault."""
    copy = new_session_state(game, name, options, time.time_ns() // 1_000_000, SystemRandom())
    changes, secret, over = ChangeNotifier(), os.urandom(32), list[SessionState]()

    def on_change() -> None:
        if not over and session.referee.copy.state.phase is Phase.OVER:
            over.append(session.referee.copy)  # Before the players leave it.
        changes.notify()

    session = LocalSession(replace(copy, fixture=fixture), on_change)
    first, second = (derive_identity(secret, game.id, name, one) for one in fixture.names)
    async with asyncio.TaskGroup() as tasks:
        playing = [
            tasks.create_task(seat.play(me, session.enter(me.key)))
            for seat, me in zip(seats, (first, second), strict=True)
        ]
        await changes.until(lambda: len(session.referee.copy.members) == 2)
        session.referee.amend(partial(fixtures.seat, keys=(first.key, second.key)))
        await changes.until(lambda: over)
        finished = fixtures.in_clear(over[0], session.referee.amend)
    return finished, [task.result() for task in playing]
