"""The settings in a ``gomoku://`` address: the board's size, and where programs disagree."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.gomoku.rules import DEFAULT_SIZE

SIZES = range(9, 20)


class Dialect(NamedTuple):
    size: int = DEFAULT_SIZE
    """What we ask for as Player 2."""
    base: int = 0
    winner_opens: bool = False


def parse_dialect(query: str) -> Dialect:
    dialect = Dialect()
    for name, value in parse_qsl(query.lower(), keep_blank_values=True):
        if name == "size" and value in map(str, SIZES):
            dialect = dialect._replace(size=int(value))
        elif name == "base" and value in ("0", "1"):
            dialect = dialect._replace(base=int(value))
        elif name == "opens" and value in ("loser", "winner"):
            dialect = dialect._replace(winner_opens=value == "winner")
        else:
            raise Refused(
                _(
                    "A Gomoku address cannot have “{name}={value}”. It takes size=9 to 19, "
                    "base=0 or 1, and opens=loser or winner."
                ).format(name=name, value=value)
            )
    return dialect
