"""What other packages import to add a game, a board or a transport.

Provisional: these names may change in any release. The last group needs Qt, and is loaded on
first use, so that rules and transports run without a display.
"""

from typing import TYPE_CHECKING, Any

from qtgames.client.view import View
from qtgames.common.loading import load
from qtgames.games.appraisal import Appraisal
from qtgames.games.base import Game
from qtgames.games.bot import Bot, Hint
from qtgames.games.catalogue import GameEntry as Entry
from qtgames.games.clocks import TimedOptions, TimedState
from qtgames.games.duel.bot import DuelBot
from qtgames.games.duel.rules import Duel
from qtgames.games.duel.state import DuelState
from qtgames.games.squares import Square, draw, parse_square
from qtgames.games.values import (
    Deadline,
    MoveLine,
    Options,
    Pace,
    Phase,
    Player,
    Preset,
    Sealed,
    State,
    Summary,
)
from qtgames.games.values import RefereeContext as Table
from qtgames.net.broadcast import Origin
from qtgames.net.wire import TcpWire, Wire
from qtgames.transports.address import Address
from qtgames.transports.base import BaseTransport, Channel, Feature, NewSession, Traits, Transport
from qtgames.transports.listing import Listing
from qtgames.transports.p2p.carrier import Carrier
from qtgames.transports.p2p.transport import PeerTransport

if TYPE_CHECKING:
    from qtgames.ui.boards.base import Board as Board
    from qtgames.ui.boards.duel import DuelBoard as DuelBoard
    from qtgames.ui.boards.geometry import Geometry as Geometry
    from qtgames.ui.boards.grid import GridBoard as GridBoard

__all__ = [
    "Address",
    "Appraisal",
    "BaseTransport",
    "Bot",
    "Carrier",
    "Channel",
    "Deadline",
    "Duel",
    "DuelBot",
    "DuelState",
    "Entry",
    "Feature",
    "Game",
    "Hint",
    "Listing",
    "MoveLine",
    "NewSession",
    "Options",
    "Origin",
    "Pace",
    "PeerTransport",
    "Phase",
    "Player",
    "Preset",
    "Sealed",
    "Square",
    "State",
    "Summary",
    "Table",
    "TcpWire",
    "TimedOptions",
    "TimedState",
    "Traits",
    "Transport",
    "View",
    "Wire",
    "draw",
    "parse_square",
]

_WITH_QT = {"Board": "base", "DuelBoard": "duel", "Geometry": "geometry", "GridBoard": "grid"}


def __getattr__(name: str) -> Any:
    if name in _WITH_QT:
        return load(f"qtgames.ui.boards.{_WITH_QT[name]}:{name}")
    raise AttributeError(f"module 'qtgames.plugin' has no attribute {name!r}")
