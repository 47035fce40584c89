"""What a game for two asks of a player besides a move: a take-back, or a step of Swap2."""

from qtgames.client.values import Choice
from qtgames.client.view import Question, View
from qtgames.common.i18n import _, again
from qtgames.games.duel.rules import ACCEPT, DECLINE
from qtgames.games.duel.state import DuelState
from qtgames.games.gomoku.rules.wording import swap2_prompt

_COLOUR_LABELS = {"black": _("Take &Black"), "white": _("Take &White")}


def takeback_question(view: View) -> Question | None:
    state: DuelState = view.state
    if state.takeback is None or not state.must_answer(view.key):
        return None
    text = _("{name} asks to take a move back.").format(name=state.players[state.takeback].name)
    return Question(text, (Choice(ACCEPT, _("&Accept")), Choice(DECLINE, _("&Decline"))))


def gomoku_question(view: View, *, shared: bool = False) -> Question | None:
    """At a ``shared`` screen only the mover is told, since there is one place to tell it."""
    if view.state.takeback is not None:
        return takeback_question(view)
    prompt = swap2_prompt(view.state, view.key)
    if prompt is None or (shared and view.turn != view.me):
        return None
    text = _("{name}: {prompt}").format(name=view.me, prompt=prompt.text) if shared else prompt.text
    return Question(
        text, tuple(Choice(move, again(_COLOUR_LABELS[move])) for move in prompt.choices)
    )
