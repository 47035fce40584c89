"""A round of Mazewar in words."""

from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.state import MazeState
from qtgames.games.values import Phase


def status(state: MazeState) -> str:
    if state.phase is Phase.OVER:
        return result(state)
    if len(state.players) < 2:
        return _("The maze is open. Wait for someone, or add a robot.")
    leaders, best = state.leaders, state.best_score
    if len(leaders) == 1:
        return _("{name} leads with {score}").format(name=leaders[0], score=best)
    if len(leaders) == len(state.players):
        return _("Everyone is level")
    return _("{names} share the lead with {score}").format(names=", ".join(leaders), score=best)


def result(state: MazeState) -> str:
    if not state.winners:
        return _("The round is over")
    if len(state.winners) == 1:
        return _("{name} wins the round").format(name=state.winners[0])
    return _("{names} share the round").format(names=", ".join(state.winners))


def notices(before: MazeState, after: MazeState) -> list[str]:
    """Hits are left out: they would drown the chat, and the board has a feed of them."""
    lines = []
    if before.options.hide_opponents != after.options.hide_opponents:
        lines.append(
            _("The host hid opponents on every map.")
            if after.options.hide_opponents
            else _("The maps show opponents again.")
        )
    if before.number != after.number:
        lines.append(_("Round {number} begins.").format(number=after.number))
    elif after.phase is Phase.OVER and before.phase is not Phase.OVER:
        lines.append(_("{result}.").format(result=result(after)))
    return lines
