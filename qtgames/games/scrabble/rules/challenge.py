"""Doubting a play, and letting the last play of a game stand."""

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.ending import final_scoring, moved
from qtgames.games.scrabble.rules.events import Accepted, Moved, ScrabbleEvent, apply
from qtgames.games.scrabble.rules.racks import read, read_all, seal, surplus
from qtgames.games.scrabble.rules.replay import position
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.values import RefereeContext

CHALLENGE = "challenge"
BONUS = 5
"""For a play, however many words it makes."""


def challenge(state: ScrabbleState, table: RefereeContext, seat: int) -> Moved:
    play = _doubted(state, seat)
    words = state.options.words(table.attachments)
    if phonies := tuple(word for word in dict.fromkeys(play.words) if word not in words):
        line = Turn(play.seat, "withdrawn", -play.points, play.move, play.laid, phonies, by=seat)
        rack = seal(table.vault, state, play.seat, _rack_before(state, table, play))
        return moved(state, table.vault, line, rack)
    bonus = BONUS if state.options.challenge == "five" else 0
    line = Turn(play.seat, "challenge", bonus, words=play.words, by=seat)
    return moved(state, table.vault, line, state.racks[play.seat])


def _doubted(state: ScrabbleState, seat: int) -> Turn:
    if state.options.challenge == "none":
        raise IllegalMove(_("This game is played without challenges."))
    if (play := state.open_play) is None:
        raise IllegalMove(_("A play can be challenged once, and only before the next turn."))
    if play.seat == seat:
        raise IllegalMove(_("You cannot challenge your own play."))
    if not state.can_challenge(seat):
        raise IllegalMove(_("You have already let this play stand."))
    return play


def _rack_before(state: ScrabbleState, table: RefereeContext, play: Turn) -> str:
    racks = read_all(state, table.vault)
    held, racks[play.seat] = racks[play.seat], read(table.vault, play.rack) or ""
    if racks[play.seat] and not surplus(position(state, state.turns.index(play)), racks):
        return racks[play.seat]
    # Seats have changed hands since, and what the rack held is not known.
    kept = position(state, state.turns.index(play)).counts[play.seat] - len(play.laid)
    return as_tiles(play.draft.values()) + "".join(table.rng.sample(held, kept))


def let_stand(state: ScrabbleState, table: RefereeContext, seat: int) -> Accepted:
    """The game ends when all the others have let the play that went out stand."""
    if not state.can_challenge(seat):
        raise IllegalMove(_("The others have yet to challenge the last play, or let it stand."))
    return Accepted(seat, final_scoring(apply(state, Accepted(seat)), table.vault))


def with_lost_turns(
    state: ScrabbleState, table: RefereeContext, event: ScrabbleEvent
) -> list[ScrabbleEvent]:
    """The event, and then the turn of anyone next in line who lost it by a wrong challenge."""
    events = [event]
    while state.options.challenge == "double":
        state = apply(state, events[-1])
        if (seat := state.turn) is None or not _owes_a_turn(state, seat):
            break
        events.append(moved(state, table.vault, Turn(seat, "lost"), state.racks[seat]))
    return events


def _owes_a_turn(state: ScrabbleState, seat: int) -> bool:
    for turn in reversed(state.turns):
        if turn.kind == "challenge" and turn.by == seat:
            return state.gone_out is None and not state.sheet_full
        if turn.kind in TAKEN and turn.seat == seat:
            break
    return False
