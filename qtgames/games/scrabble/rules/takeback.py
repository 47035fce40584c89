"""Taking a turn back, together with the turns that answered it, if the other people agree."""

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.events import Polled, TakenBack
from qtgames.games.scrabble.rules.racks import read, read_all, seal, surplus
from qtgames.games.scrabble.rules.replay import position
from qtgames.games.scrabble.rules.score_sheet import RULINGS, TAKEN
from qtgames.games.scrabble.rules.state import ScrabbleState, Takeback
from qtgames.games.values import RefereeContext


def ask(state: ScrabbleState, table: RefereeContext, seat: int) -> Polled | TakenBack:
    if state.takeback:
        raise IllegalMove(_("A takeback has already been asked for."))
    undone = _undo(state, table, seat)
    others = tuple(s for s in state.active if s != seat and not state.players[s].bot)
    return Polled(Takeback(seat, others)) if others else undone


def answer(
    state: ScrabbleState, table: RefereeContext, seat: int, agrees: bool
) -> Polled | TakenBack:
    """Whoever asked may decline too, which withdraws the request."""
    request = state.takeback
    if request is None:
        raise IllegalMove(_("There is nothing to accept or decline."))
    if not agrees:
        return Polled(None)
    if seat not in request.waiting:
        raise IllegalMove(_("The takeback is waiting for someone else to answer."))
    waiting = tuple(other for other in request.waiting if other != seat)
    return Polled(Takeback(request.seat, waiting)) if waiting else _undo(state, table, request.seat)


def _undo(state: ScrabbleState, table: RefereeContext, seat: int) -> TakenBack:
    chosen = (n for n, t in enumerate(state.turns) if t.kind not in (*RULINGS, "lost"))
    kept = max((n for n in chosen if state.turns[n].seat == seat), default=None)
    if kept is None:
        raise IllegalMove(_("You have no turn to take back."))
    too_late = IllegalMove(_("That turn cannot be taken back: the seats have changed since."))
    tiles, racks = read_all(state, table.vault), list(state.racks)
    for turn in reversed(state.turns[kept:]):
        if turn.kind in RULINGS:
            continue
        before = read(table.vault, turn.rack)
        if turn.kind not in TAKEN or before is None:
            raise too_late
        tiles[turn.seat] = before
        racks[turn.seat] = seal(table.vault, state, turn.seat, before)
    # A rack that was dealt afresh in the meantime may hold tiles that the old racks need.
    if surplus(position(state, kept), tiles):
        raise too_late
    return TakenBack(kept, tuple(racks))
