"""What a lobby offers for a new session. It is read before the first paint, so imports little."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.common.names import unused_name
from qtgames.games.catalogue import load_game, title

if TYPE_CHECKING:
    from qtgames.transports.listing import Listing


def suggested_name(player: str, game: str, taken: Iterable[str]) -> str:
    """Alice's Gomoku, or if that is taken Alice's Gomoku (2)."""
    name = title(game)
    if player := player.strip():
        name = _("{player}'s {game}").format(player=player, game=name)
    return unused_name(name, taken, limits.SESSION_NAME_CHARS)


def computer_game_name(listings: Iterable["Listing"]) -> str:
    """For a session against the computer."""
    return unused_name(_("Computer"), (listing.name for listing in listings))


def has_sides(game: str) -> bool:
    """Whether one can choose to move first or second against the computer."""
    from qtgames.games.duel.rules import Duel

    return isinstance(load_game(game), Duel)
