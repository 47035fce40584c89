"""Each file here shares one Chromium, and so begins with ``pytestmark = in_chromium``."""

from contextlib import AsyncExitStack

import pytest_asyncio

import qtgames
from tests.web.browser.phones import Phones
from tests.web.chromium import launch_options


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    options = launch_options()
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**options)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def phones(chromium):
    phones = Phones(chromium)
    yield phones
    await phones.aclose()
    assert phones.faults == []


@pytest_asyncio.fixture(loop_scope="module")
async def table():
    """Makes a session of Alice's, and gives that and its link."""
    async with AsyncExitStack() as stack:

        async def make(game, address="local", name="Friday", **more):
            lobby = await stack.enter_async_context(qtgames.connect(address, name="Alice"))
            session = await lobby.create(name, game=game, **more)
            return session, await qtgames.invite_browser(session)

        yield make
