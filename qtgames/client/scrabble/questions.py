"""What a game of Scrabble waits for a player to answer, and how the last challenge came out."""

from typing import NamedTuple

from qtgames.client.values import Choice
from qtgames.client.view import Question, View
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.challenge import CHALLENGE
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import listed
from qtgames.games.values import Phase


class Ruling(NamedTuple):
    title: str
    text: str


def question_for(view: View) -> Question | None:
    state: ScrabbleState = view.state
    seat = state.seat_of(view.key)
    if state.takeback is not None and seat in state.takeback.waiting:
        choices = Choice("accept", _("&Accept")), Choice("decline", _("&Decline"))
        return Question(view.status, choices)
    if state.gone_out is not None and (play := state.open_play) and state.can_challenge(seat):
        text = _("{name} went out with {words}. {me}, does it stand?").format(
            name=state.players[play.seat].name, words=listed(play.words), me=view.me
        )
        choices = Choice(CHALLENGE, _("&Challenge")), Choice("pass", _("&Let It Stand"))
        return Question(text, choices)
    return None


def ruling_for(state: ScrabbleState, seat: int | None) -> Ruling | None:
    """It stays until this seat has moved again, since a bot's reply can follow at once."""
    for turn in reversed(state.turns if state.phase is Phase.PLAYING else ()):
        if turn.by is not None:
            return _ruling(state, turn, state.players[turn.by].name)
        if turn.kind in TAKEN - {"lost"} and (turn.seat == seat or seat not in state.active):
            break
    return None


def _ruling(state: ScrabbleState, turn: Turn, by: str) -> Ruling:
    title = _("The play stands: {words}")
    if turn.kind == "withdrawn":
        title = _("Challenged off: {words}")
        text = _("{name} takes the tiles back, and scores nothing.")
    elif turn.points:
        text = _("{by} challenged it, and {name} gains {points}.")
    elif state.options.challenge == "double":
        text = _("{by} challenged it, and loses a turn.")
    else:
        text = _("{by} challenged it, which costs nothing.")
    name = state.players[turn.seat].name
    return Ruling(
        title.format(words=listed(turn.words)), text.format(by=by, name=name, points=turn.points)
    )
