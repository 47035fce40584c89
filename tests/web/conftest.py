from contextlib import AsyncExitStack

import pytest

import qtgames
from tests.web.pages import Page


class Room:
    """Alice's computer, and the pages that call it."""

    def __init__(self, stack):
        self.stack = stack

    def lobby(self, address="local", name="Alice"):
        return self.stack.enter_async_context(qtgames.connect(address, name=name))

    async def table(self, game="tictactoe", address="local", name="Friday", **more):
        session = await (await self.lobby(address)).create(name, game=game, **more)
        return session, await qtgames.invite_browser(session)

    async def page(self, link, name="", device=None, **hello):
        self.stack.push_async_callback((page := Page(link, device)).close)
        await page.open(**hello)
        return await page.join(name) if name else page


@pytest.fixture
async def room():
    async with AsyncExitStack() as stack:
        yield Room(stack)
