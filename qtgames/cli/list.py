"""``qtgames list``: the sessions at an address."""

import json
import unicodedata
from argparse import Namespace

from qtgames.cli.running import run_until_stopped
from qtgames.client.connection import LobbyConnection
from qtgames.common.i18n import _, ngettext
from qtgames.games.catalogue import title
from qtgames.transports.address import parse_address

_FIELDS = ("name", "game", "secure", "members", "free_seats", "players")


def run(arguments: Namespace) -> int:
    return run_until_stopped(_list(arguments), arguments.verbose)


async def _list(arguments: Namespace) -> int:
    async with LobbyConnection(parse_address(arguments.address)) as connection:
        sessions = await connection.sessions()
    if arguments.json:
        print(json.dumps([{name: getattr(one, name) for name in _FIELDS} for one in sessions]))
        return 0
    rows = [
        (
            one.name,
            title(one.game),
            ngettext("{count} here", "{count} here", one.members).format(count=one.members),
            _("secure") if one.secure else _("open"),
        )
        for one in sessions
    ]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (most - _width(cell)) for cell, most in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())
    if not rows:
        print(_("No sessions were found."))
    return 0


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
