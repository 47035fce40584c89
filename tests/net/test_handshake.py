import struct
import time

import pytest

from qtgames.common import limits
from qtgames.net import handshake
from qtgames.net.framing import HELLO, LinkError, frame
from qtgames.net.keys import key_of
from qtgames.net.link import Link
from qtgames.net.password_guesses import PasswordGuesses
from tests.net.ends import ANSWERER, DIALLER, REQUEST, flipped, shake, wires

TEA, COFFEE = b"tea" * 8, b"coffee" * 4


@pytest.mark.parametrize("password", [None, TEA])
async def test_each_end_learns_the_others_key(password):
    async with wires() as ends:
        ours, theirs = await shake(*ends, password, password)
        assert (ours.remote_key, theirs.remote_key) == (key_of(ANSWERER), key_of(DIALLER))


async def test_both_ends_learn_that_the_passwords_differ():
    async with wires() as ends:
        assert [type(end) for end in await shake(*ends, TEA, COFFEE)] == [handshake.BadPassword] * 2


@pytest.mark.parametrize("passwords", [(TEA, None), (None, TEA)])
async def test_a_secure_end_and_an_open_end_never_link(passwords):
    async with wires() as ends:
        assert all(isinstance(end, LinkError) for end in await shake(*ends, *passwords))


async def test_a_secure_dialler_does_not_go_on_with_an_answerer_who_skips_the_password():
    opening = handshake._Opening(REQUEST, b"")
    async with wires() as (near, far):
        stripped = frame(handshake.msgpack.encode(opening))
        near.alter = lambda data: stripped if len(near.written) == 2 else data
        assert all(isinstance(end, LinkError) for end in await shake(near, far, TEA, None))
        assert len(near.written) == 2


@pytest.mark.parametrize("password", [None, TEA])
@pytest.mark.parametrize(
    ("side", "write"), [*((0, n) for n in range(5)), *((1, n) for n in range(4))]
)
async def test_altering_any_message_of_the_handshake_prevents_the_link(password, side, write):
    async with wires() as ends:
        sender = ends[side]
        # In the hello, this offers versions 0 to 1: still agreeable, but not what was sent.
        at = 5 if write == 0 else -1
        sender.alter = lambda d: flipped(d, at % len(d)) if len(sender.written) == write + 1 else d
        if password is None and write == 1:
            sender.alter = lambda d: d.replace(b"spake", b"spoke")
        results = await shake(*ends, password, password)
        assert isinstance(results[1 - side], LinkError)


async def test_a_recorded_handshake_cannot_be_played_again():
    async with wires() as (recorded, far):
        await shake(recorded, far, TEA, TEA)
    async with wires() as (near, far):
        near.write(b"".join(recorded.written))
        with pytest.raises(handshake.BadPassword):
            await handshake.answer(far, lambda request: handshake.Credentials(ANSWERER, TEA))


@pytest.mark.parametrize(("offer", "newer"), [((3, 4), True), ((0, 0), False)])
async def test_a_version_mismatch_tells_which_side_is_newer(offer, newer):
    async with wires() as (near, far):
        far.write(b"QTGM" + struct.pack(">HH", *offer))
        with pytest.raises(handshake.OtherVersion) as raised:
            await handshake.dial(near, REQUEST, handshake.Credentials(DIALLER))
        assert raised.value.theirs_is_newer is newer


@pytest.mark.parametrize(
    ("sent", "cause"), [(HELLO + frame(bytes(1_025)), "limit of 1024"), (HELLO, "Timeout")]
)
async def test_a_handshake_is_bounded_in_size_and_time(monkeypatch, sent, cause):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 0.05 if cause == "Timeout" else 30)
    async with wires() as (near, far):
        near.write(sent)
        with pytest.raises(LinkError, match=cause):
            await handshake.answer(far, lambda request: None)


async def test_a_guess_is_charged_at_its_start_and_refunded_only_if_right():
    guesses, misses = PasswordGuesses(time.monotonic()), []
    frozen_s = time.monotonic() + 1e6  # The allowance earns nothing while the test runs.
    real = guesses.adjust, guesses.charge
    guesses.adjust = lambda source, now_s, count: real[0](source, frozen_s, count)
    guesses.charge = lambda source, now_s: real[1](source, frozen_s)
    guesses.adjust("127.0.0.1", 0, -30)
    results = []
    for guess in (TEA, TEA, TEA, COFFEE, TEA, COFFEE, TEA):
        async with wires() as ends:
            ours, _theirs = await shake(*ends, guess, TEA, guesses=guesses, on_miss=misses.append)
            results.append(type(ours))
    wrong = handshake.BadPassword
    assert results == [Link, Link, Link, wrong, Link, wrong, handshake.Busy]
    assert misses == ["127.0.0.1"] * 2
