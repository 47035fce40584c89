"""What the person at this screen has in front of them, kept in step with the game. No Qt."""

from typing import NamedTuple

from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import CENTRE, SIZE, Scored, evaluate, letter_at, place
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import TAKEN
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import BLANK
from qtgames.games.squares import Square
from qtgames.games.values import Key, Phase
from qtgames.ui.boards.scrabble.hand import Hand, Tile


class Caret(NamedTuple):
    """Where the next typed letter goes."""

    square: Square = CENTRE
    across: bool = True


class Desk:
    def __init__(self) -> None:
        self.state = ScrabbleState()
        self.board = self.state.board
        """With the play that is being judged, unless that is this player's own draft."""
        self.seat: int | None = None
        self.owner = ""
        """Whose rack is on show."""
        self.hand = Hand()
        self.caret: Caret | None = None
        self.swapping: set[Tile] | None = None
        """The tiles chosen so far, while a swap is being made up."""
        self.sent = ""
        """The move that the referee has yet to answer."""
        self.covered = False
        self.playing = False
        self.paused = False
        self.moment: object = None
        """Changes with each turn, each refusal by the host and each change of player."""
        self._hands: dict[Key, Hand] = {}

    def follow(self, view: View, *, live: bool, shared: bool) -> None:
        before, state = self.state, view.state
        assert isinstance(state, ScrabbleState)
        self.state, self.paused, self.seat = state, view.paused, state.seat_of(view.key)
        self.playing = live and state.phase is Phase.PLAYING and self.seat in state.active
        if state.number != before.number or state.phase is Phase.WAITING:
            self._hands.clear()
        hand = self._hands.setdefault(view.key, Hand())
        taken = sum(turn.seat == self.seat and turn.kind in TAKEN for turn in state.turns)
        if hand is not self.hand or taken != hand.turns:
            self.caret, self.covered = None, True
        self.covered = self.covered and shared and self.playing
        self.hand = hand
        moment = (view.key, state.number, state.clock, state.phase, state.pending)
        if moment != self.moment:
            self.moment, self.sent, self.swapping = moment, "", None
        self._take_rack(view, taken, shared=shared)
        self._settle_draft(before)

    def _take_rack(self, view: View, taken: int, *, shared: bool) -> None:
        state, hand, rack = self.state, self.hand, view.rack
        self.owner = view.me if self.seat is not None else ""
        if not view.key and state.turn is not None:  # A record shows the rack about to be used.
            rack, self.owner = in_clear(state.racks[state.turn]) or "", view.turn or ""
            hand.order = []
        elif shared and not self.playing:
            rack = ""
        spent: set[Tile] = set()
        if taken > hand.turns:
            last = [turn for turn in state.turns if turn.seat == self.seat and turn.kind in TAKEN][
                -1
            ]
            spent = {laid.tile for at, laid in hand.laid.items() if (at, laid.letter) in last.laid}
            spent.update(hand.given_up if last.kind == "swap" else ())
        hand.hold(rack, spent)
        hand.turns = taken

    def _settle_draft(self, before: ScrabbleState) -> None:
        state, hand = self.state, self.hand
        self.board = state.board
        if state.pending and self.judged:
            hand.lay_out(state.pending.draft)
        elif state.pending:
            self.board = place(state.board, state.pending.draft)
        if not self.playing:
            self.swapping = None
        if state.phase is not before.phase:
            self.caret = None
        declined = state.rejection not in (None, before.rejection) and state.turn == self.seat
        if not self.judged and (declined or not self.playing):
            self.take_up()
        hand.recall(square for square in hand.laid if letter_at(self.board, square))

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
    def rack(self) -> str:
        """The tiles that whoever is looking at the screen may know of."""
        return "" if self.covered else "".join(tile.kind for tile in self.hand.order)

    @property
    def draft(self) -> dict[Square, str]:
        return {} if self.covered and not self.judged else self.hand.draft

    def letter_on(self, square: Square) -> str | None:
        return self.draft.get(square) or letter_at(self.board, square)

    def is_free(self, square: Square) -> bool:
        return square.within(SIZE) and self.letter_on(square) is None

    def take_up(self) -> None:
        """Return the draft to the rack, and the caret to where it began."""
        if self.caret and self.hand.laid:
            self.caret = self.caret._replace(square=next(iter(self.hand.laid)))
        self.hand.laid.clear()

    def scored(self) -> Scored:
        """The draft's words, or ``IllegalMove``."""
        if BLANK in self.draft.values():
            raise IllegalMove(_("Choose a letter for the blank."))
        return evaluate(self.board, self.draft, self.state.options.values)
