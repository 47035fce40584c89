"""Addresses and invitations, and the table that says which transport serves each scheme."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote, urlsplit

from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _
from qtgames.common.loading import entry_points

TRANSPORTS: Mapping[str, str] = {
    "local": "qtgames.transports.local:LocalTransport",
    "p2p": "qtgames.transports.nearby:NearbyTransport",
    "qtgames": "qtgames.transports.server.transport:ServerTransport",
    "nats": "qtgames.transports.nats.transport:NatsTransport",
    "tls": "qtgames.transports.nats.transport:NatsTransport",
    "ttt": "qtgames.transports.classic.ttt_transport:TttTransport",
    "gomoku": "qtgames.transports.classic.gomoku_transport:GomokuTransport",
}
"""Each takes an ``Address`` and gives a ``Transport``. Other packages add to these through the
entry point ``qtgames.transports``."""

_NEED_NO_HOST = ("local", "p2p")
_BARE_HOST_SCHEME = "qtgames"
_HOST = re.compile(r"[\w.:%-]+")
_BROKEN_LOGIN = re.compile(
    r"(?:[\w+.-]+://)?+"
    r"(?:[^/?#@]*[/?][^#@]*|[^/?#@:\[]*:\d*[^\d/?#@][^/?#@]*#[^@]*|[^/?#@]*@[^/?#]*[/?#][^@]*)@"
)
"""Part of such a login would be taken for the host or the port, and shown."""


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    host: str = ""
    port: int | None = None
    path: str = ""
    query: str = ""
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        """Without the user and password, so it is safe to show and to log."""
        return self._spelled("")

    def in_full(self) -> str:
        """With the user and password, for storing privately."""
        login = ":".join(quote(part, safe="") for part in (self.user, self.password) if part)
        return self._spelled(f"{login}@" if login else "")

    def same_server(self, other: "Address") -> bool:
        """Then a login for one is safe to send to the other."""
        return (self.scheme, self.host, self.port) == (other.scheme, other.host, other.port)

    def same_place(self, other: "Address") -> bool:
        """Then a session at one is found at the other. Any ``p2p`` address reaches those nearby."""
        if self.scheme == other.scheme == "p2p":
            return True
        return self.same_server(other) and self.path == other.path

    def with_login_of(self, other: "Address") -> "Address":
        if not self.same_server(other):
            return self
        return replace(self, user=other.user, password=other.password)

    def _spelled(self, login: str) -> str:
        if not self.host:
            return self.scheme
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port is None else f":{self.port}"
        path = f"/{quote(self.path)}" if self.path else ""
        query = f"?{self.query}" if self.query else ""
        return f"{self.scheme}://{login}{host}{port}{path}{query}"


def parse_address(text: str) -> Address:
    return parse_invitation(text)[0]


def parse_invitation(text: str) -> tuple[Address, str]:
    """The address and the session's name, which is empty if the text gives none."""
    if _BROKEN_LOGIN.match(text.strip()):
        raise Unreachable(
            _(
                "That address cannot be read. In a user, password or token, write / as %2F, "
                "? as %3F and # as %23. After the host, write @ as %40."
            )
        )
    where, _hash, session = text.strip().partition("#")
    return _parse(where), unquote(session)


def invitation(address: Address, session: str) -> str:
    return f"{address}#{quote(session, safe='')}"


def transport_path(scheme: str) -> str:
    path = TRANSPORTS.get(scheme) or entry_points("qtgames.transports").get(scheme)
    if path is None:
        raise Unreachable(
            _("qtgames knows no addresses that begin with {scheme}://.").format(scheme=scheme)
        )
    return path


def _parse(text: str) -> Address:
    if (word := text.lower().removesuffix("://")) in _NEED_NO_HOST:
        return Address(word)
    shown = re.sub(r"(?<=://).*@|^[^/]*@", "", text)
    try:
        parts = urlsplit(text if "://" in text else f"{_BARE_HOST_SCHEME}://{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", 0
    if port == 0 or not _HOST.fullmatch(host):
        raise Unreachable(
            _(
                "“{text}” is not an address. Write p2p, or a host with an optional port "
                "from 1 to 65535, such as 192.168.1.20:24442."
            ).format(text=shown)
        )
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    path = unquote(parts.path).strip("/")
    return Address(parts.scheme, host, port, path, parts.query, user, password)
