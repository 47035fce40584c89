import pytest

from tests.hosting.tournaments.club import Club


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path / "data") as club:
        await club.start()
        yield club
