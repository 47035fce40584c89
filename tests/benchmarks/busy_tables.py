"""Tables of mixed games on a server, each making a move a second, until this process is ended.

python -m tests.benchmarks.busy_tables ADDRESS COUNT
"""

import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from itertools import cycle
from random import Random

import qtgames
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.squares import Square

GAMES = ("gomoku", "scrabble", "mazewar", "tictactoe", "gomoku", "take4", "scrabble", "gomoku")
NAMES = ("Alice", "Bob", "Zoë", "Maximilian", "Priya", "Chen", "Oluwaseun")
LONGEST_S = 600


def move_for(view, rng):
    if view.game == "scrabble":
        return ScrabbleBot("easy", rng).choose(view.state, view.key, view.rack)
    cells = ((x, y, mark) for y, row in enumerate(view.board) for x, mark in enumerate(row))
    square = rng.choice([Square(x, y) for x, y, mark in cells if mark == "."])
    return f"mark {square}" if view.game == "take4" else str(square)


async def keep_playing(players, rng):
    host = players[0]
    while True:
        await asyncio.sleep(rng.uniform(0.5, 1.5))
        mover = next((one for one in players if one.view.turn == one.view.me), host)
        with suppress(qtgames.IllegalMove, qtgames.Refused):
            if host.view.game == "take4" and host.view.winners:
                await host.play("clear")
            elif host.view.game != "take4" and host.view.turn is None:
                await host.start()
            else:
                await mover.play(move_for(mover.view, rng))


async def main(address, count):
    names = cycle(NAMES)
    async with asyncio.timeout(LONGEST_S), AsyncExitStack() as stack, asyncio.TaskGroup() as tables:

        async def lobby():
            return await stack.enter_async_context(qtgames.connect(address, name=next(names)))

        for number, game in zip(range(1, count + 1), cycle(GAMES)):
            options = {} if game in ("take4", "mazewar") else {"clock_seconds": 900}
            host = await (await lobby()).create(f"Table {number}", game=game, options=options)
            if game == "mazewar":
                for _robot in range(3):
                    await host.add_bot("medium")
                with suppress(qtgames.Refused):
                    await host.start()
            else:
                guest = await (await lobby()).join(f"Table {number}")
                tables.create_task(keep_playing([host, guest], Random(number)))
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
