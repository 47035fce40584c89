"""A game for two in words: the status line, the move list and the lines for the chat pane."""

from qtgames.common.i18n import _, again
from qtgames.games.duel.state import DuelState, Ending
from qtgames.games.values import MoveLine, Phase

_LAST_LINES: dict[Ending | None, str] = {
    Ending.RESIGNED: _("resigned"),
    Ending.FORFEIT: _("forfeited"),
    Ending.TIME: _("ran out of time"),
}


def status(state: DuelState) -> str:
    if state.phase is Phase.WAITING:
        return _("Waiting for an opponent")
    if state.takeback is not None:
        return _("{name} asks to take back a move").format(name=state.players[state.takeback].name)
    if state.phase is Phase.PLAYING:
        return _("{name} to move").format(name=state.players[state.acting_side].name)
    if state.winner is None:
        return _("Draw") if state.ending is Ending.DRAW else _("The game was stopped")
    if state.ending is Ending.RESIGNED:
        text = _("{loser} resigned. {winner} wins!")
    elif state.ending is Ending.FORFEIT:
        text = _("{loser} forfeited. {winner} wins!")
    elif state.ending is Ending.TIME:
        text = _("{loser} ran out of time. {winner} wins!")
    elif state.ending is Ending.FOUL and state.winner == state.to_move:
        text = _("{loser} made a forbidden move. {winner} wins!")
    elif state.ending is Ending.FOUL:
        text = _("{loser} has only forbidden moves left. {winner} wins!")
    else:
        text = _("{winner} wins!")
    winner, loser = state.players[state.winner], state.players[1 - state.winner]
    return text.format(winner=winner.name, loser=loser.name)


def move_lines(state: DuelState) -> list[MoveLine]:
    """A move that places nothing shares the number of the last piece."""
    lines, number = [], 0
    for index, move in enumerate(state.moves_played):
        number += not isinstance(move, str)
        lines.append(MoveLine(number, state.players[state.side_that_played(index)].name, str(move)))
    if state.winner is not None and (text := _LAST_LINES.get(state.ending)):
        lines.append(MoveLine(number + 1, state.players[1 - state.winner].name, again(text)))
    return lines


def notices(before: DuelState, after: DuelState) -> list[str]:
    if after.phase is Phase.WAITING:
        return []
    lines = []
    new_game = after.number != before.number
    was, now = before.moves_played, after.moves_played
    if new_game:
        text, opener = _("Game {number}: {name} moves first."), after.side_that_played(0)
        lines.append(text.format(number=after.number, name=after.players[opener].name))
    elif before.takeback is not None:
        name = before.players[before.takeback].name
        if now[: len(was)] != was:
            lines.append(_("{name} took back a move.").format(name=name))
        elif (now, after.takeback, after.phase) == (was, None, Phase.PLAYING):
            text = _("{name} declined the take-back.")
            lines.append(text.format(name=before.players[1 - before.takeback].name))
    elif now[: len(was)] != was:
        lines.append(_("A move was taken back."))
    if after.takeback is not None and (new_game or after.takeback != before.takeback):
        text = _("{name} asks to take back a move.")
        lines.append(text.format(name=after.players[after.takeback].name))
    if after.phase is Phase.OVER and (new_game or before.phase is not Phase.OVER):
        lines.append(status(after))
    return lines
