"""The client of nats-py, with workarounds for version 2.17. Only this uses its private parts."""

import json
import os
import ssl
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from nats.aio.client import Client


class NatsClient(Client):
    _greeting = b""

    @property
    def ssl_context(self) -> ssl.SSLContext:
        """Asked for only when TLS begins. A packaged Python on macOS has no certificates.

        OpenSSL's variables name others to trust, which the system's store would not look at.
        """
        if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
            return ssl.create_default_context()
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    @property
    def encrypted(self) -> bool:
        return self._transport_encrypted

    @property
    def cluster(self) -> list[tuple[str, int]]:
        """The nodes that the server has advertised.

        The library forgets those named before TLS began, since anyone on the way could have
        written them, and the server does not name them again. Numeric ones are safe to try,
        because their certificate must bear the name that the player gave.
        """
        nodes = [(url.hostname, url.port) for url in self.discovered_servers]
        with suppress(ValueError, LookupError, TypeError):
            for text in json.loads(self._greeting.removeprefix(b"INFO"))["connect_urls"]:
                with suppress(ValueError):
                    url = urlsplit(f"//{text}")
                    nodes.append((str(ip_address(url.hostname or "")), url.port))
        return [(host, port) for host, port in dict.fromkeys(nodes) if host and port]

    def abandon(self) -> None:
        """``close`` gives up if its last write fails, and waits for ever for a silent server."""
        for subscription in self._subs.values():
            subscription._stop_processing()
        if writer := getattr(self._transport, "_bare_io_writer", None):
            writer.transport.abort()

    async def _process_info(self, info: dict[str, Any], initial_connection: bool = False) -> None:
        """An account's own limit is told only after the login, and the library overlooks it."""
        if type(size := info.get("max_payload")) is int and size > 0:
            self._max_payload = size
        await super()._process_info(info, initial_connection)

    async def _process_connect_init(self) -> None:
        assert self._transport is not None
        readline = self._transport.readline

        async def keeping_the_first() -> bytes:
            line = await readline()
            self._greeting = self._greeting or line
            return line

        self._transport.readline = keeping_the_first  # type: ignore[method-assign]
        await super()._process_connect_init()
