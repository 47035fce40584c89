"""Ports that no other test will take, in this run or in another on the same computer.

A port that the system picked is anybody's again once its socket closes. These lie below the range
that it picks from, and each is reserved by holding the same number in the other protocol.
"""

import atexit
import socket
from contextlib import ExitStack, contextmanager
from random import SystemRandom

_UDP, _TCP = socket.SOCK_DGRAM, socket.SOCK_STREAM
_RANGES = {_UDP: range(20_000, 22_000), _TCP: range(22_000, 24_000)}

_until_exit = ExitStack()
atexit.register(_until_exit.close)


def udp_port():
    """Reserved for the length of a ``with`` block."""
    return _reserved(_UDP, lock_kind=_TCP)


def tcp_port():
    """Reserved until this process ends."""
    return _until_exit.enter_context(_reserved(_TCP, lock_kind=_UDP))


@contextmanager
def _reserved(kind, lock_kind):
    for port in SystemRandom().sample(_RANGES[kind], 100):
        with socket.socket(type=lock_kind) as lock:
            try:
                lock.bind(("127.0.0.1", port))
                with socket.socket(type=kind) as probe:
                    probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            yield port
            return
    raise AssertionError(f"no free port in {_RANGES[kind]}")
