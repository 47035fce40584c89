"""Something else at a server's port, which counts the guesses at the password that it is given."""

import os
import time
from contextlib import asynccontextmanager, suppress

import pytest

import qtgames
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.limits import PASSWORD_GUESSES
from qtgames.net import handshake, wire
from qtgames.net.framing import LinkError
from qtgames.session.codec import encode
from qtgames.storage.database import KEY_FILE
from qtgames.transports.server import messages
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.retries import KeyedRetries
from tests.hosting.server.callers import banner, club_at
from tests.hosting.server.serving import Served
from tests.waiting import in_step, until, view_where

MEMBERS = 12


class Impostor:
    """With no key it turns lobby calls away. With the server's, it is as good as a relay."""

    def __init__(self, key):
        self.key, self.calls, self.guesses = key, 0, 0

    @asynccontextmanager
    async def at(self, port):
        tasks = Tasks()
        listener = await wire.listen("127.0.0.1", port, lambda call: tasks.start(self._take(call)))
        try:
            yield self
        finally:
            listener.close()
            await tasks.aclose()

    def _credentials_for(self, request):
        if request.room == messages.LOBBY:
            return handshake.Credentials(self.key) if self.key else None
        self.guesses += 1
        return handshake.Credentials(os.urandom(32), password=os.urandom(32))

    async def _take(self, call):
        self.calls += 1
        try:
            with suppress(LinkError):
                line = KeepAliveLink(await handshake.answer(call, self._credentials_for))
                try:
                    line.send(encode(messages.Welcome()))
                    await line.receive()
                finally:
                    line.close()
        finally:
            call.close()


@asynccontextmanager
async def stranded(folder):
    """The members of a secure session whose server has been killed."""
    async with Served(folder) as served, club_at(served.address) as club:
        members = [await club.create("Alice", "gomoku", password="tea")]
        members += [await club.join(f"Guest {n}", password="tea") for n in range(1, MEMBERS)]
        await in_step(*members)
        served.kill()
        yield served, members


async def test_one_with_another_key_gets_no_guess_and_everyone_is_told(tmp_path):
    async with (
        stranded(tmp_path) as (served, members),
        Impostor(os.urandom(32)).at(served.port) as impostor,
    ):
        for member in members:
            with pytest.raises(qtgames.ServerKeyChanged):
                await view_where(member, lambda view: False)
    assert impostor.guesses == 0


async def test_one_that_shows_no_key_gets_no_guess_and_the_server_is_found_again(tmp_path):
    async with stranded(tmp_path) as (served, members):
        async with Impostor(None).at(served.port) as impostor:
            await until(lambda: impostor.calls >= 6 * MEMBERS)
        await served.start()
        await until(lambda: not any(map(banner, members)))
    assert impostor.guesses == 0


async def test_one_that_relays_the_proof_gets_what_one_address_is_allowed(tmp_path):
    async with stranded(tmp_path) as (served, _members):
        key = bytes.fromhex((served.data / KEY_FILE).read_text())
        began_s = time.monotonic()
        async with Impostor(key).at(served.port) as impostor:
            # Two rounds are within the allowance. Unchecked, the third would follow at once.
            await until(lambda: impostor.guesses >= 3 * MEMBERS)
        allowed = PASSWORD_GUESSES.burst + PASSWORD_GUESSES.per_s * (time.monotonic() - began_s)
    assert impostor.guesses <= allowed / 2


@pytest.mark.parametrize("members", [1, 2, 12, 32])
def test_in_an_hour_the_members_together_keep_to_half_of_the_allowance(members):
    retries, now_s, failures = KeyedRetries(0), 0, 0
    while (now_s := now_s + retries.wait_s(members, now_s)) <= 3_600:
        retries.failed(members, now_s)
        failures += members
    allowed = (PASSWORD_GUESSES.burst + 3_600 * PASSWORD_GUESSES.per_s) / 2
    assert allowed - members <= failures <= allowed
