"""Board and maze games to play with the people on your network.

The names here are the public interface, with ``qtgames.plugin``. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from qtgames.common.errors import (
    Error,
    IllegalMove,
    NameTaken,
    NoSuchSession,
    Refused,
    ServerKeyChanged,
    Unreachable,
    WrongPassword,
)

if TYPE_CHECKING:
    from qtgames.client.api import Listing, Lobby, Session, UnfinishedGame, View, connect
    from qtgames.web.api import invite_browser

__version__ = "0.2.0"

__all__ = [
    "Error",
    "IllegalMove",
    "Listing",
    "Lobby",
    "NameTaken",
    "NoSuchSession",
    "Refused",
    "ServerKeyChanged",
    "Session",
    "UnfinishedGame",
    "Unreachable",
    "View",
    "WrongPassword",
    "connect",
    "invite_browser",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a window can be painted before the network code is imported.
    if name in __all__:
        layer = "web" if name == "invite_browser" else "client"
        return getattr(import_module(f"qtgames.{layer}.api"), name)
    raise AttributeError(f"module 'qtgames' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
