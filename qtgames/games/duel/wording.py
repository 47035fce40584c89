"""A game for two in words: the status line, the move list and the lines for the chat pane."""

from qtgames.common.i18n import _
from qtgames.games.duel.state import DuelState, Ending
from qtgames.games.values import MoveLine, Phase


def status(state: DuelState) -> str:
    if state.phase is Phase.WAITING:
        return _("Waiting for an opponent")
    if state.takeback is not None:
        return _("{name} asks to take back a move").format(name=state.players[state.takeback].name)
    if state.phase is Phase.PLAYING:
        return _("{name} to move").format(name=state.players[state.to_move].name)
    if state.winner is None:
        return _("Draw") if state.ending is Ending.DRAW else _("The game was stopped")
    if state.ending is Ending.RESIGNED:
        text = _("{loser} resigned. {winner} wins!")
    elif state.ending is Ending.FORFEIT:
        text = _("{loser} forfeited. {winner} wins!")
    elif state.ending is Ending.TIME:
        text = _("{loser} ran out of time. {winner} wins!")
    else:
        text = _("{winner} wins!")
    winner, loser = state.players[state.winner], state.players[1 - state.winner]
    return text.format(winner=winner.name, loser=loser.name)


def move_lines(state: DuelState) -> list[MoveLine]:
    lines = [
        MoveLine(index + 1, state.players[index % 2].name, str(square))
        for index, square in enumerate(state.placed)
    ]
    if state.winner is not None and state.ending in (Ending.RESIGNED, Ending.FORFEIT):
        text = _("resigned") if state.ending is Ending.RESIGNED else _("forfeited")
        lines.append(MoveLine(len(lines) + 1, state.players[1 - state.winner].name, text))
    return lines


def notices(before: DuelState, after: DuelState) -> list[str]:
    if after.phase is Phase.WAITING:
        return []
    lines = []
    new_game = after.number != before.number
    if new_game:
        text = _("Game {number}: {name} moves first.")
        lines.append(text.format(number=after.number, name=after.players[0].name))
    elif before.takeback is not None:
        name = before.players[before.takeback].name
        if after.placed[: len(before.placed)] != before.placed:
            lines.append(_("{name} took back a move.").format(name=name))
        elif (after.placed, after.takeback, after.phase) == (before.placed, None, Phase.PLAYING):
            text = _("{name} declined the take-back.")
            lines.append(text.format(name=before.players[1 - before.takeback].name))
    elif after.placed[: len(before.placed)] != before.placed:
        lines.append(_("A move was taken back."))
    if after.takeback is not None and (new_game or after.takeback != before.takeback):
        text = _("{name} asks to take back a move.")
        lines.append(text.format(name=after.players[after.takeback].name))
    if after.phase is Phase.OVER and (new_game or before.phase is not Phase.OVER):
        lines.append(status(after))
    return lines
