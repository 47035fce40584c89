"""Making up a move: the rack, the draft on the board, the caret and the choice for a swap.

A face reads the fields, and changes them only through the methods.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from qtgames.client.scrabble.rack import Rack, RackTile
from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules.board import (
    CENTRE,
    SIZE,
    BoardRows,
    DraftTiles,
    Scored,
    evaluate,
    letter_at,
    place,
    step,
)
from qtgames.games.scrabble.rules.judging import PASS_AND_KEEP, changed_by_pass, most_swappable
from qtgames.games.scrabble.rules.notation import PLAY, parse_play, write_play
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import TAKEN
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import BLANK
from qtgames.games.squares import Square
from qtgames.games.values import Key, Phase


class Caret(NamedTuple):
    """Where the next typed letter goes."""

    square: Square = CENTRE
    across: bool = True


def moment_of(view: View) -> object:
    """Changes with each turn, each refusal by the host and each change of player."""
    state: ScrabbleState = view.state
    return view.key, state.number, state.clock, state.phase, state.pending


def score_draft(state: ScrabbleState, board: BoardRows, draft: DraftTiles) -> Scored:
    """The words that these tiles would make, or ``IllegalMove``."""
    if BLANK in draft.values():
        raise IllegalMove(_("Choose a letter for the blank."))
    return evaluate(board, draft, state.options.values, state.options.bingo_bonus)


class PlayEditor:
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
        moment = moment_of(view)
        if moment != self.moment:
            self.moment, self.sent, self.swapping = moment, "", None
        unseen = not rack.order
        self._take_rack(view, taken, shared=shared)
        if unseen:
            rack.arrange(ranks)
        self._settle_draft(before)
        if not self.can_draft or self.chosen not in rack.racked:
            self.chosen = None

    def refused(self, move: str, reason: str = "") -> str:
        """The reason, in a player's words."""
        if move == self.sent:
            self.sent = ""
            if not self.paused:
                self.take_up()
        # A referee that lacks this move answers, in any language, with an example of notation.
        if move == PASS_AND_KEEP and "8H" in reason:
            return _(
                "You cannot pass and keep your tiles here: an older qtgames runs this game. "
                "Swap one tile to keep the rest."
            )
        return reason

    def _take_rack(self, view: View, taken: int, *, shared: bool) -> None:
        state, rack, held = self.state, self.rack, view.rack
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
        return self.can_move and bool(self.swapping or self.draft)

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

    def scored(self) -> Scored:
        return score_draft(self.state, self.board, self.draft)

    # The rack

    def uncover(self) -> None:
        self.covered = False

    def shuffle(self) -> None:
        self.rack.shuffle(Random())

    def sort(self) -> None:
        self.rack.sort()

    def choose(self, tile: RackTile) -> None:
        """A second click lets it go."""
        self.chosen = None if tile is self.chosen else tile

    def drop_in_rack(self, tile: RackTile, slot: int) -> None:
        self.chosen = None
        self.rack.order = self.rack.arranged(tile, slot)
        self.rack.recall(filter(None, [self.rack.square_of(tile)]))

    # The caret

    def point_at(self, square: Square) -> None:
        """A second click on a square turns the arrow, and a third puts it away."""
        if self.caret is None or self.caret.square != square:
            self.caret = Caret(square)
        else:
            self.caret = Caret(square, across=False) if self.caret.across else None

    def turn_caret(self) -> None:
        self.caret = Caret(self.caret.square, not self.caret.across) if self.caret else Caret()

    def move_caret(self, across: bool, by: int) -> None:
        if self.caret is None:
            self.caret = Caret()
        elif (square := step(self.caret.square, across, by)).within(SIZE):
            self.caret = self.caret._replace(square=square)

    def _next_free(self, caret: Caret) -> Square | None:
        squares = (step(caret.square, caret.across, by) for by in range(SIZE))
        return next(filter(self.is_free, squares), None)

    # The draft

    def drop_on_board(self, tile: RackTile, square: Square) -> None:
        self.rack.lay(tile, square)
        self.caret = self.chosen = None

    def type_letter(self, letter: str, *, blank: bool) -> None:
        """The real tile is used before a blank, unless ``blank``."""
        tile = (None if blank else self.rack.find(letter)) or self.rack.find(BLANK)
        if tile is None:
            reason = _("You have no blank.") if blank else _("You have no {letter}, and no blank.")
            raise IllegalMove(reason.format(letter=letter))
        self.lay_at_caret(tile, letter)

    def lay_at_caret(self, tile: RackTile, letter: str = "") -> None:
        """On the first free square from the caret on, which then moves to the next."""
        caret = self.caret or Caret()
        square = self._next_free(caret)
        if square is None:
            raise IllegalMove(_("The word runs off the board."))
        self.rack.lay(tile, square, letter)
        self.chosen = None
        self.caret = Caret(self._next_free(Caret(square, caret.across)) or square, caret.across)

    def name_blank(self, letter: str) -> None:
        """With no letter, a blank that is waiting for one goes back to the rack."""
        for square, laid in list(self.rack.laid.items()):
            if laid.letter == BLANK and letter:
                self.rack.lay(laid.tile, square, letter)
            elif laid.letter == BLANK:
                self.rack.recall([square])

    def unname_blank(self, tile: RackTile, square: Square) -> None:
        self.rack.lay(tile, square, BLANK)

    def recall(self, square: Square) -> None:
        self.rack.recall([square])

    def backspace(self) -> None:
        if self.rack.laid:
            square, _laid = self.rack.laid.popitem()
            self.caret = (self.caret or Caret())._replace(square=square)

    def take_up(self) -> None:
        """Return the draft to the rack, and the caret to where it began."""
        if self.caret and self.rack.laid:
            self.caret = self.caret._replace(square=next(iter(self.rack.laid)))
        self.rack.laid.clear()
        self.chosen = None

    def escape(self) -> None:
        """Let go of the chosen tile, or else take up the draft, or else put the caret away."""
        if self.chosen is not None:
            self.chosen = None
            return
        if not self.rack.laid:
            self.caret = None
        self.take_up()

    def undo(self) -> None:
        self.cancel_swap()
        self.take_up()

    def try_out(self, move: str) -> None:
        """Lay a hint out as the draft, or choose its tiles for a swap."""
        if self.can_move:
            self.caret = self.swapping = self.chosen = None
            self.rack.lay_out(parse_play(self.board, move) if PLAY.fullmatch(move) else {})
            if move.startswith("swap "):
                self.swapping = set()
                for kind in move.removeprefix("swap "):
                    self.pick_for_swap(kind)

    # A swap

    def toggle_swapping(self) -> None:
        self.take_up()
        self.caret, self.swapping = None, set() if self.swapping is None else None

    def cancel_swap(self) -> None:
        self.swapping = None

    def clear_swap(self) -> None:
        self.swapping = set()

    def toggle_for_swap(self, tile: RackTile) -> None:
        assert self.swapping is not None
        self.swapping ^= {tile}

    def pick_for_swap(self, kind: str) -> None:
        """Choose one more tile of this kind, or if there is no more, let them all go."""
        assert self.swapping is not None
        alike = [tile for tile in self.rack.order if tile.kind == kind]
        if not alike:
            raise IllegalMove(_("Your rack lacks {tiles}.").format(tiles=kind))
        if spare := [tile for tile in alike if tile not in self.swapping]:
            self.swapping.add(spare[0])
        else:
            self.swapping.difference_update(alike)

    # The move

    def finish_turn(self, vet: Callable[[str, Scored], str]) -> str | None:
        """The move to send, if one is ready; or ``IllegalMove``.

        ``vet`` gives the text to send for a play, or refuses it.
        """
        if not self.can_move:
            if self.can_draft and self.draft:
                raise IllegalMove(
                    _("The game is paused.") if self.paused else _("It is not your turn.")
                )
            return None
        if self.swapping:
            self.rack.given_up = tuple(self.swapping)
            self.sent = "swap " + "".join(sorted(tile.kind for tile in self.swapping))
        elif self.draft:
            try:
                scored = self.scored()
                self.sent = vet(write_play(self.board, self.draft), scored)
            except IllegalMove:
                self.take_up()
                raise
        return self.sent or None

    def pass_turn(self, *, keep: bool = False) -> str:
        """The move to send."""
        self.undo()
        self.sent = PASS_AND_KEEP if keep else "pass"
        return self.sent
