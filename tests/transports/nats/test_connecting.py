"""Logins, TLS, and a sentence for each way of not getting in."""

import asyncio
import logging
import socket
from datetime import UTC, datetime, timedelta

import pytest
import truststore
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import qtgames
from qtgames.cli.parser import parse
from qtgames.storage.settings import update_settings
from qtgames.transports.address import parse_invitation
from tests.contract.club import Club, advance
from tests.processes import WINE
from tests.transports.nats.brokers import NatsServer, cluster, shared
from tests.transports.nats.proxy import Proxy
from tests.waiting import until

USER = 'authorization { user: ann, password: "s3cret/@#" }'
TOKEN = 'authorization { token: "s3cret" }'


async def refusal(address):
    with pytest.raises(qtgames.Unreachable) as raised:
        async with qtgames.connect(address, name="Alice"):
            pass
    return str(raised.value)


@pytest.fixture
def tls(tmp_path):
    """A server's settings, with a certificate for localhost in ``tmp_path / "cert"``."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "cert").write_bytes(certificate.public_bytes(pem))
    (tmp_path / "key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    folder = tmp_path.as_posix()  # A backslash would begin an escape.
    return f'tls {{ cert_file: "{folder}/cert", key_file: "{folder}/key" }}\n'


@pytest.mark.parametrize(("settings", "login"), [(USER, "ann:s3cret%2F%40%23"), (TOKEN, "s3cret")])
async def test_a_login_in_the_address_is_used_and_never_shown(stack, caplog, home, settings, login):
    caplog.set_level(logging.DEBUG)
    where = f"127.0.0.1:{stack.enter_context(NatsServer(settings)).port}"
    missing, wrong = await refusal(f"nats://{where}"), await refusal(f"nats://{login}x@{where}")
    assert "needs a login" in missing
    assert "did not accept" in wrong
    alice, bob = await Club(f"nats://{login}@{where}", stack).playing("gomoku")
    await advance(alice, bob)
    await alice.leave()
    assert "s3cret" not in wrong + caplog.text
    assert not [p for p in home.rglob("*") if p.is_file() and b"s3cret" in p.read_bytes()]


@pytest.mark.parametrize(
    "login",
    [
        "s3/cret",
        "s3?cret",
        "ann:s3/cret",
        "ann:s3#cret",
        "s3:1/cret",
        "ann:p@s3/cret",
        "ann:p@s3#cret",
        "p@s3?cret",
    ],
)
def test_a_login_that_is_not_percent_encoded_is_refused_unshown(login):
    with pytest.raises(qtgames.Unreachable, match="%2F") as raised:
        parse_invitation(f"nats://{login}@localhost/room")
    assert "s3" not in str(raised.value)


@pytest.mark.parametrize(
    "words",
    [
        "nats://s3cret@localhost",
        "list p2p nats://ann:s3cret@localhost",
        "list nats:/ann:s3cret@localhost",
        "--conect=tls://s3cret@localhost",
        "--connect nats://s3cret@localhost:99999",
    ],
)
def test_a_mistyped_command_does_not_repeat_the_login(capsys, words):
    with pytest.raises(SystemExit):
        parse(words.split())
    complaint = capsys.readouterr().err
    assert "--help" in complaint
    assert "s3cret" not in complaint


@pytest.mark.parametrize("scheme", ["tls", "nats"])
async def test_tls_is_used_when_either_side_asks_and_on_every_node(
    stack, tls, tmp_path, monkeypatch, scheme
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    nodes = stack.enter_context(cluster(2, tls + TOKEN))
    club = Club(f"{scheme}://s3cret@localhost:{nodes[0].port}", stack)
    alice = await club.create("Alice")
    bob = await club.join("Bob")
    nodes[0].kill()
    await bob.play("mark a1")
    await until(lambda: alice.view.board[0][0] == "X")


async def test_tls_is_never_weakened(tls, tmp_path, monkeypatch):
    assert "does not offer TLS" in await refusal(f"tls://localhost:{shared().port}")
    with NatsServer(tls) as server:
        assert "not trusted: self" in await refusal(f"tls://localhost:{server.port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        assert "not trusted: IP address mismatch" in await refusal(f"tls://127.0.0.1:{server.port}")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("max_payload: 1000", "max_payload of 1000 bytes"),
        ('permissions: { publish: "other" }', "does not let this user"),
        ('permissions: { subscribe: "other" }', "does not let this user"),
    ],
)
async def test_a_server_that_cannot_carry_a_game_says_why(settings, cause):
    if settings.startswith("permissions"):
        settings = f"authorization {{ users: [{{ user: a, password: b, {settings} }}] }}"
    with NatsServer(settings) as server:
        assert cause in await refusal(f"nats://a:b@127.0.0.1:{server.port}")


async def test_a_full_server_says_so(stack):
    server = stack.enter_context(NatsServer("max_connections: 1"))
    await Club(server.address, stack).lobby("Bob")
    assert "is full" in await refusal(server.address)


async def test_no_server_another_program_and_silence_are_told_apart(stack):
    update_settings(lambda settings: settings._replace(timeout_s=1))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "No NATS server" in await refusal(f"nats://127.0.0.1:{unused.getsockname()[1]}")

    def greet(reader, writer):
        writer.write(b"220 ready\r\n")
        writer.close()

    other = await stack.enter_async_context(await asyncio.start_server(greet, "127.0.0.1", 0))
    port = other.sockets[0].getsockname()[1]
    assert "not a NATS server" in await refusal(f"nats://127.0.0.1:{port}")
    proxy = await stack.enter_async_context(Proxy(shared().port))
    proxy.stall(60)
    assert "within 1 s" in await refusal(f"nats://127.0.0.1:{proxy.port}")


async def test_a_server_that_is_out_of_bounds_is_not_tried(monkeypatch):
    tried = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **more: tried.append(arguments))
    monkeypatch.setattr(asyncio, "open_connection", lambda *a, **more: tried.append(more))
    for host in ("broker.invalid", "192.0.2.1"):
        assert "out of bounds" in await refusal(f"nats://{host}")
    assert not tried


async def test_the_systems_store_judges_a_certificate_unless_others_are_named(
    tls, tmp_path, monkeypatch
):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)

    class WithOurs(truststore.SSLContext):
        def __init__(self, protocol):
            super().__init__(protocol)
            self.load_verify_locations(tmp_path / "cert")

    with NatsServer(tls) as server:
        assert "is not trusted" in await refusal(f"tls://localhost:{server.port}")
        if WINE:
            pytest.skip("Wine cannot check a chain against roots that a program gives it")
        monkeypatch.setattr(truststore, "SSLContext", WithOurs)
        assert "is not trusted" in await refusal(f"tls://127.0.0.1:{server.port}")
        async with qtgames.connect(f"tls://localhost:{server.port}", name="Alice") as lobby:
            assert (await lobby.create("Safe", game="take4")).view.members
