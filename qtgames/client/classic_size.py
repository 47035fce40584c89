"""The board that a person asks for when a classic matchmaker makes them Player 2."""

from dataclasses import replace

from qtgames.client.options_draft import last_options
from qtgames.games.gomoku.rules import DEFAULT_SIZE
from qtgames.games.options import as_mapping
from qtgames.transports.address import Address
from qtgames.transports.classic.gomoku_dialect import SIZES

__all__ = ["SIZES", "saved_size", "with_size"]


def saved_size() -> int:
    size: int = as_mapping(last_options("gomoku", ()))["size"]
    return size if size in SIZES else DEFAULT_SIZE


def with_size(address: Address, size: int) -> Address:
    """A size in the address itself comes first."""
    if address.scheme != "gomoku" or "size=" in address.query.lower():
        return address
    return replace(address, query=f"size={size}&{address.query}".rstrip("&"))
