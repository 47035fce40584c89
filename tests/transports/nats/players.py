"""Two people who play on, whatever happens to the network between them."""

import asyncio

import qtgames
from tests.contract.club import Club
from tests.waiting import PATIENCE_S, until


async def seated(stack, first, second, game):
    alice = await Club(first, stack).create("Alice", game, password="tea")
    bob = await Club(second, stack).join("Bob", password="tea")
    await until(lambda: alice.view.turn and bob.view.turn)
    return alice, bob


async def insist(session, move):
    """As a person does, who moves again if a move is refused because the game had paused."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            await until(lambda: session.view.turn == session.view.me and not session.view.paused)
            try:
                return await session.play(move)
            except qtgames.IllegalMove:
                await asyncio.sleep(0.1)
