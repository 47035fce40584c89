"""The owner's rules on a server with no window."""

import pytest

import qtgames
from qtgames.storage.server_rules import Sanction, ServerRules, read_rules, write_rules
from tests.hosting.server.callers import server_in
from tests.hosting.server.serving import Served


async def test_the_flags_set_rules_that_the_next_run_keeps(tmp_path):
    (typed := tmp_path / "typed").write_bytes(b"marmalade\r\n")
    served = Served(tmp_path, "--owner", "Ms Lee", "--owner-only", "--class-password")
    write_rules(served.data, ServerRules(removed=(Sanction("a", "Ann"), Sanction("b", "Bob"))))
    with typed.open("rb") as served.stdin:
        async with served:
            assert "Removed: Ann and Bob." in served.printed
    served.arguments, served.stdin = ("--let-back", "bob"), None
    async with served:
        assert "It asks for a class password." in served.printed
        async with qtgames.connect(served.address, name="Ms Lee") as lobby:
            await lobby.create("Friday")
        async with qtgames.connect(served.address, name="Cy") as lobby:
            with pytest.raises(qtgames.Refused, match="Only the owner"):
                await lobby.create("Monday")
    assert [one.name for one in read_rules(served.data).removed] == ["Ann"]
    async with server_in(tmp_path, owner="") as server:
        with pytest.raises(qtgames.Refused, match="as PASSWORD@"):
            await sessions_at(f"127.0.0.1:{server.port}")
        assert await sessions_at(f"marmalade@127.0.0.1:{server.port}") == []


async def test_a_command_takes_the_class_password_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("QTGAMES_CLASS_PASSWORD", "marmalade")
    async with server_in(tmp_path, class_password="marmalade") as server:
        assert await sessions_at(f"127.0.0.1:{server.port}") == []


async def sessions_at(address):
    async with qtgames.connect(address, name="Cy") as lobby:
        return await lobby.sessions()
