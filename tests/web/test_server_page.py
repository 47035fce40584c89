import datetime
import ssl
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import qtgames
from qtgames.common import limits
from qtgames.hosting.server.config import WebConfig
from qtgames.tournament.changes import new_tournament
from tests.hosting.server.callers import server_in
from tests.waiting import until
from tests.web.pages import Refusal
from tests.web.test_safety import status_of


def certificate_in(folder, name="own", locked=False):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "club")])
    day = datetime.timedelta(days=1)
    made = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    made = made.add_extension(names, critical=False).sign(key, hashes.SHA256())
    lock = serialization.BestAvailableEncryption(b"x") if locked else serialization.NoEncryption()
    pem, paths = serialization.Encoding.PEM, (folder / f"{name}.crt", folder / f"{name}.key")
    paths[0].write_bytes(made.public_bytes(pem))
    paths[1].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))
    return paths


@pytest.fixture
async def server(room, tmp_path):
    return await room.stack.enter_async_context(server_in(tmp_path / "data", web=WebConfig(0)))


async def test_with_a_certificate_the_page_is_encrypted_and_no_table_is_warned(
    room, server, tmp_path
):
    certificate, key = certificate_in(tmp_path)
    await server.serve_web(WebConfig(0, certificate, key))
    assert server.web_link.url.startswith("https://127.0.0.1:")
    trusting = ssl.create_default_context(cafile=certificate)
    trusting.verify_flags = ssl.VERIFY_DEFAULT
    ann = await room.page(server.web_link.url, "Ann", ssl=trusting)
    await ann.ask("create", name="Friday", game="take4", values={}, password="tulip")
    await ann.ask("say", text="hello")
    assert [line["text"] for line in ann.lines if "sender" in line] == ["hello"]


async def test_a_certificate_that_cannot_be_used_is_refused_with_the_cause(server, tmp_path):
    (certificate, key), (_other, other_key) = (certificate_in(tmp_path, name) for name in "ab")
    for files, cause in {
        (tmp_path / "none", key): "Cannot read",
        (key, key): "holds no certificate",
        (certificate, None): "holds no private key",
        (certificate, other_key): "mismatch",
        certificate_in(tmp_path, locked=True): "locked with a password",
    }.items():
        with pytest.raises(qtgames.Refused, match=cause):
            await server.serve_web(WebConfig(0, *files))


async def test_a_certificate_and_key_as_notepad_saves_them_are_read(server, tmp_path):
    text = "".join(path.read_text() for path in certificate_in(tmp_path)).replace("\n", "\r\n")
    (both := tmp_path / "both.pem").write_bytes(text.encode("utf-8-sig"))
    await server.serve_web(WebConfig(0, both))
    assert server.web_link.url.startswith("https:")


async def test_it_answers_to_the_names_that_it_was_given(server):
    link = server.web_link.url
    assert await status_of(link, "/", "club.example") == 421
    port = int(link.split(":")[2].strip("/"))
    await server.serve_web(WebConfig(port, names=("Club.example",)))
    assert server.web_link.short == f"Club.example:{port}"
    assert await status_of(link, "/", "club.example") == 200


async def test_a_port_in_use_is_named(server):
    with pytest.raises(qtgames.Unreachable, match=f"Port {server.port} is in use"):
        await server.serve_web(WebConfig(server.port))


async def test_the_owners_rules_hold_for_browsers(room, server):
    server.moderation.set_owner("Teacher")
    server.moderation.set_owner_only(True)
    ann = await room.page(server.web_link.url, "Ann")
    await until(lambda: "Teacher owns" in ann.parts["lobby"]["oversight"])
    with pytest.raises(Refusal, match="Only the owner"):
        await ann.ask("create", name="Friday", game="take4", values={})
    server.moderation.announce("Pens down")
    await until(lambda: "Pens down" in ann.parts["lobby"]["announcement"])
    (person,) = await until(server.people.present)
    server.moderation.remove(person)
    await until(lambda: "removed" in ann.parts["lobby"]["problem"])
    await ann.close()
    await server.serve_web(WebConfig(0))
    with pytest.raises(Refusal, match="removed"):
        await room.page(server.web_link.url, "Anne", device=ann.device)


async def test_browsers_are_bounded(room, server, monkeypatch):
    monkeypatch.setattr(limits, "BROWSERS", 1)
    ann = await room.page(server.web_link.url, "Ann")
    assert "as many browsers" in (await room.page(server.web_link.url)).refusal
    assert (await room.page(server.web_link.url, device=ann.device)).parts["screen"] == "lobby"


async def test_a_game_waits_for_an_entrant_whose_page_is_closed(room, server):
    cup = await server.tournaments.create(new_tournament("Cup", "tictactoe"))
    ann, bob = [await room.page(server.web_link.url, name) for name in ("Ann", "Bob")]
    for page in (ann, bob):
        await page.ask("tournament", tournament=cup, entering=True)
    await ann.close()
    guests = server._web._guests.values()
    await until(lambda: sum(len(guest.pages) for guest in guests) == 1)
    await server.tournaments.organiser(cup).start_round()

    def table():
        return server.tournaments.listings()[0].tables[0]

    await until(lambda: table().awaited == ("Ann",))
    assert not table().begun
    await room.page(server.web_link.url, device=ann.device)
    await until(lambda: table().begun)
