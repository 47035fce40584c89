"""What one player has at the board and may do there, kept in step with the game."""

from collections.abc import Sequence
from typing import NamedTuple

from qtgames.client.scrabble.rack import Rack, RackTile
from qtgames.client.view import View
from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules.board import (
    CENTRE,
    SIZE,
    letter_at,
    place,
)
from qtgames.games.scrabble.rules.judging import changed_by_pass, most_swappable
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import TAKEN
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import BLANK, from_notation
from qtgames.games.squares import Square
from qtgames.games.values import Key, Phase


class Caret(NamedTuple):
    """Where the next typed letter goes."""

    square: Square = CENTRE
    across: bool = True


def _moment_of(view: View) -> object:
    """Changes with each turn, each refusal by the host and each change of player."""
    state: ScrabbleState = view.state
    return view.key, state.number, state.clock, state.phase, state.pending


class PlayerState:
    def __init__(self) -> None:
        self.state = ScrabbleState()
        self.board = self.state.board
        """With the play that is being judged, unless that is this player's own draft."""
        self.seat: int | None = None
        self.owner = ""
        """Whose rack is on show."""
        self.rack = Rack()
        self.caret: Caret | None = None
        self.chosen: RackTile | None = None
        """A tile of the rack that was clicked, and goes to the next square that is."""
        self.swapping: set[RackTile] | None = None
        """The tiles chosen so far, while a swap is being made up."""
        self.sent = ""
        """The move that the referee has yet to answer."""
        self.covered = False
        self.playing = False
        self.paused = False
        self.moment: object = None
        self._racks: dict[Key, Rack] = {}

    # From the game

    def follow(self, view: View, *, live: bool, shared: bool, ranks: Sequence[int] = ()) -> None:
        """``ranks`` is how the rack was left, for when it is first seen."""
        before, state = self.state, view.state
        assert isinstance(state, ScrabbleState)
        self.state, self.paused, self.seat = state, view.paused, state.seat_of(view.key)
        self.playing = live and state.phase is Phase.PLAYING and self.seat in state.active
        if state.number != before.number or state.phase is Phase.WAITING:
            self._racks.clear()
        rack = self._racks.setdefault(view.key, Rack())
        taken = sum(turn.seat == self.seat and turn.kind in TAKEN for turn in state.turns)
        if rack is not self.rack or taken != rack.turns:
            self.caret, self.covered = None, True
        self.covered = self.covered and shared and self.playing
        self.rack = rack
        moment = _moment_of(view)
        if moment != self.moment:
            self.moment, self.sent, self.swapping = moment, "", None
        unseen = not rack.order
        self._take_rack(view, taken, shared=shared)
        if unseen:
            rack.arrange(ranks)
        self._settle_draft(before)
        if not self.can_draft or self.chosen not in rack.racked:
            self.chosen = None

    def take_up(self) -> None:
        """Return the draft to the rack, and the caret to where it began."""
        if self.caret and self.rack.laid:
            self.caret = self.caret._replace(square=next(iter(self.rack.laid)))
        self.rack.laid.clear()
        self.chosen = None

    def _take_rack(self, view: View, taken: int, *, shared: bool) -> None:
        state, rack, held = self.state, self.rack, from_notation(view.rack)
        self.owner = view.me if self.seat is not None else ""
        if not view.key and state.turn is not None:  # A record shows the rack about to be used.
            held, self.owner = in_clear(state.racks[state.turn]) or "", view.turn or ""
            rack.order = []
        elif shared and not self.playing:
            held = ""
        spent: set[RackTile] = set()
        if taken > rack.turns:
            last = [turn for turn in state.turns if turn.seat == self.seat and turn.kind in TAKEN][
                -1
            ]
            spent = {laid.tile for at, laid in rack.laid.items() if (at, laid.letter) in last.laid}
            spent.update(rack.given_up if last.kind == "swap" else ())
        rack.hold(held, spent)
        rack.turns = taken

    def _settle_draft(self, before: ScrabbleState) -> None:
        state, rack = self.state, self.rack
        self.board = state.board
        if state.pending and self.judged:
            rack.lay_out(state.pending.draft)
        elif state.pending:
            self.board = place(state.board, state.pending.draft)
        if not self.playing:
            self.swapping = None
        if state.phase is not before.phase:
            self.caret = None
        declined = state.rejection not in (None, before.rejection) and state.turn == self.seat
        if not self.judged and (declined or not self.playing):
            self.take_up()
        rack.recall(square for square in rack.laid if letter_at(self.board, square))

    # What holds now

    @property
    def judged(self) -> bool:
        """The draft is with the host."""
        return self.state.pending is not None and self.state.pending.seat == self.seat

    @property
    def can_arrange(self) -> bool:
        return self.playing and not self.covered

    @property
    def can_draft(self) -> bool:
        return self.can_arrange and not (self.sent or self.judged) and self.swapping is None

    @property
    def can_move(self) -> bool:
        waiting = self.sent or self.judged or self.paused
        return self.can_arrange and self.state.turn == self.seat and not waiting

    @property
    def can_undo(self) -> bool:
        return self.swapping is not None or (self.can_draft and bool(self.draft))

    @property
    def can_swap(self) -> bool:
        return self.can_move and most_swappable(self.state) > 0

    @property
    def can_finish(self) -> bool:
        return self.can_move and bool(self.swapping or self.draft) and self.state.gone_out is None

    @property
    def can_challenge(self) -> bool:
        """Also out of turn, and with the rack covered."""
        ready = self.playing and not (self.sent or self.paused)
        return ready and self.state.can_challenge(self.seat)

    @property
    def needs_letter(self) -> bool:
        """A blank in the draft has yet to be given one."""
        return BLANK in self.draft.values()

    @property
    def visible_tiles(self) -> str:
        """The tiles that whoever is looking at the screen may know of."""
        return "" if self.covered else "".join(tile.kind for tile in self.rack.order)

    @property
    def draft(self) -> dict[Square, str]:
        return {} if self.covered and not self.judged else self.rack.draft

    def letter_on(self, square: Square) -> str | None:
        return self.draft.get(square) or letter_at(self.board, square)

    def is_free(self, square: Square) -> bool:
        return square.within(SIZE) and self.letter_on(square) is None

    def can_lift(self, tile: RackTile) -> bool:
        return self.can_arrange if self.rack.square_of(tile) is None else self.can_draft

    @property
    def pass_warning(self) -> str:
        """Empty if a pass would change no tile."""
        held = len(self.rack.order)
        if not (count := changed_by_pass(self.state, held)):
            return ""
        if count == held:
            return _("Passing changes all your tiles for new ones, unless you keep them.")
        return ngettext(
            "Passing changes {count} of your tiles, picked at random, unless you keep them.",
            "Passing changes {count} of your tiles, picked at random, unless you keep them.",
            count,
        ).format(count=count)
