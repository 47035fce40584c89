"""A server's page for browsers. Nothing that it needs is imported until it is switched on."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from qtgames.hosting.server.config import WebConfig
from qtgames.transports.address import Address
from qtgames.transports.base import Transport

if TYPE_CHECKING:
    from qtgames.web.lobby import WebLobby


async def open_page(
    config: WebConfig,
    bind: str,
    address: Address,
    key: str,
    transport: Callable[[str, str], Transport],
    asks_password: Callable[[], bool],
) -> WebLobby:
    """Raises ``qtgames.Error``."""
    await asyncio.to_thread(import_module, "qtgames.web.lobby")  # Games go on meanwhile.
    from qtgames.web.certificate import read_certificate
    from qtgames.web.lobby import ServerAccess, WebLobby

    certificate = read_certificate(config.certificate, config.key) if config.certificate else None
    lobby = WebLobby(
        ServerAccess(address, key, transport, asks_password), certificate, config.names
    )
    await lobby.start(bind, config.port)
    return lobby
