import asyncio
import errno
import socket
import ssl

import pytest

from qtgames.common.system_errors import cause_of, is_port_in_use
from qtgames.net import wire
from tests.ports import tcp_port


async def test_a_refused_call_is_worded_without_asyncios_address():
    with pytest.raises(OSError) as refused:
        await wire.connect("127.0.0.1", tcp_port())
    assert cause_of(refused.value) == "Connection refused"


async def test_a_port_in_use_is_known_and_worded():
    with socket.create_server(("127.0.0.1", 0)) as holder, pytest.raises(OSError) as taken:
        await asyncio.start_server(print, *holder.getsockname())
    assert is_port_in_use(taken.value)
    assert cause_of(taken.value) == "Address already in use"


def test_every_network_code_of_this_system_has_words():
    names = ("ENETUNREACH", "EHOSTUNREACH", "EADDRNOTAVAIL", "ETIMEDOUT", "ENOBUFS", "EAFNOSUPPORT")
    for code in (getattr(errno, name) for name in names):
        words = cause_of(OSError(code, "Connect call failed ('10.0.0.1', 1)"))
        assert words and "Unknown error" not in words and "10.0.0.1" not in words


def test_the_numbers_of_tls_and_of_look_ups_are_not_taken_for_the_systems():
    assert cause_of(ssl.SSLError(errno.ENOENT, "bad record.")) == "bad record"
    assert cause_of(socket.gaierror(errno.ENOENT, "Try again")) == "Try again"


def test_an_error_with_no_code_keeps_its_own_words():
    assert cause_of(ValueError("embedded null byte")) == "embedded null byte"
    assert cause_of(OSError("It is not allowed.")) == "It is not allowed"
    assert cause_of(FileNotFoundError()) == ""
