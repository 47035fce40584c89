"""What the reviews of the games for two share."""

from qtgames.common.i18n import _
from qtgames.games.duel.state import DuelState

WINS_MISSED = _("Wins missed")


def standing(before: DuelState, value: float) -> dict[str, float]:
    """``value`` is for the side that was to move in ``before``."""
    mover, other = before.players[before.to_move], before.players[1 - before.to_move]
    return {mover.name: value, other.name: -value}
