"""What a finished game counts for."""

from collections.abc import Container, Sequence
from typing import Any

from qtgames.games.base import AnyGame
from qtgames.tournament.state import Result, loss_for


def result_of_play(
    game: AnyGame, state: Any, names: Sequence[str], faulty: Container[str]
) -> Result:
    """``names`` are in the order of the pairing, and ``faulty`` are programs that had a fault."""
    winner = game.record(state).winner
    if winner is None or getattr(state, "ending", None) == "stopped":
        return Result("neither", "stopped")
    if winner == "draw":
        return Result("draw")
    # In Swap2 the players may have changed places.
    loser = 1 - names.index(state.players[winner].name)
    return loss_for(loser, "fault" if names[loser] in faulty else "played")
