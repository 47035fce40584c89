"""What a server tells a client arrives as a code, and as English that version 1 can read."""

import msgspec
import pytest

import qtgames
from qtgames.common import reasons
from qtgames.session.codec import encode
from qtgames.transports.server import messages
from tests.contract.club import SESSION
from tests.hosting.server.callers import banner, club_at, raw_line, server_in
from tests.waiting import until, view_where


@pytest.fixture
def shouting(monkeypatch):
    """The reader's language, which the server does not have."""
    monkeypatch.setattr(reasons, "translation", lambda english, plural, number: f"¡{english}")


async def test_a_denial_has_english_and_a_code_with_arguments(tmp_path):
    class Released(msgspec.Struct, tag="denied"):
        reason: str
        name_taken: bool = False

    async with server_in(tmp_path) as server, raw_line(server.port) as line:
        line.send(encode(messages.Create(SESSION, "chess", 1, 1, {})))
        data = await line.receive()
    assert messages.decode_from_lobby(data).code.arguments == {"game": "chess"}
    english = "The server has no game called “chess”."
    assert msgspec.msgpack.decode(data, type=Released) == Released(english)


async def test_a_member_words_a_limit_a_closing_and_a_stop_itself(tmp_path, shouting):
    async with server_in(tmp_path, sessions=1) as server, club_at(server.own_address) as club:
        alice = await club.create("Alice")
        with pytest.raises(qtgames.Refused, match=r"¡This server is full: it allows 1 session\."):
            await (await club.lobby("Bob")).create("Other")
        server.close_session(SESSION)
        with pytest.raises(qtgames.Refused, match="¡Whoever runs the server"):
            await view_where(alice, lambda view: False)
        carol = await club.create("Carol")
        await server.stop()
        await until(lambda: "¡The server has been stopped" in banner(carol))
