from contextlib import AsyncExitStack

import pytest


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack
