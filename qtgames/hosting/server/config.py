"""What can be chosen about a server. The defaults need no changing."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from qtgames.common import limits, ports

Spar = Literal["first", "second"]


class WebConfig(NamedTuple):
    """The page for browsers."""

    port: int
    certificate: Path | None = None
    key: Path | None = None
    """If it is not in the certificate's file."""
    names: tuple[str, ...] = ()
    """Host names by which browsers may call, besides those in the certificate."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ServerConfig:
    bind: str = ""
    """Empty for every interface that may be used."""
    port: int = ports.SERVER
    """Like the other ports, 0 for any that is free."""
    data: Path | None = None
    """By default the folder ``server`` in the home folder."""
    ttt_port: int | None = None
    gomoku_port: int | None = None
    spar: Spar | None = None
    web: WebConfig | None = None
    announce: bool = True
    owner: str | None = None
    """Like the next three, it is stored with the games, and None leaves it as it was."""
    owner_only: bool | None = None
    chat: bool | None = None
    class_password: str | None = field(default=None, repr=False)
    connections_per_address: int = limits.CONNECTIONS_PER_ADDRESS
    sessions_per_address: int = limits.SESSIONS_PER_ADDRESS
    connections: int = limits.SERVER_CONNECTIONS
    sessions: int = limits.SERVER_SESSIONS
    attachment_bytes: int = limits.SERVER_ATTACHMENT_BYTES
    attachment_bytes_per_address: int = limits.ATTACHMENT_BYTES_PER_ADDRESS
