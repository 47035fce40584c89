"""Making up a move: the rack, the draft on the board, the caret and the choice for a swap.

A face reads the fields, and changes them only through the methods.
"""

from random import Random

from qtgames.client.scrabble.player_state import Caret, PlayerState
from qtgames.client.scrabble.rack import RackTile
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import (
    SIZE,
    BoardRows,
    DraftTiles,
    Scored,
    evaluate,
    step,
)
from qtgames.games.scrabble.rules.challenge import CHALLENGE
from qtgames.games.scrabble.rules.judging import PASS_AND_KEEP
from qtgames.games.scrabble.rules.notation import PLAY, parse_play, write_play
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import BLANK, from_notation, plain, to_notation
from qtgames.games.squares import Square


def is_play(move: str) -> bool:
    return bool(PLAY.fullmatch(from_notation(move)))


def score_draft(state: ScrabbleState, board: BoardRows, draft: DraftTiles) -> Scored:
    """The words that these tiles would make, or ``IllegalMove``."""
    if BLANK in draft.values():
        raise IllegalMove(_("Choose a letter for the blank."))
    return evaluate(board, draft, state.options.values, state.options.bingo_bonus)


class PlayEditor(PlayerState):
    def scored(self) -> Scored:
        return score_draft(self.state, self.board, self.draft)

    # The rack

    def uncover(self) -> None:
        self.covered = False

    def shuffle(self) -> None:
        self.rack.shuffle(Random())

    def sort(self) -> None:
        self.rack.sort(self.state.options.tiles.letters)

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

    def lay_at_caret(self, tile: RackTile, letter: str = "") -> None:
        """On the first free square from the caret on, which then moves to the next."""
        caret = self.caret or Caret()
        square = self._next_free(caret)
        if square is None:
            raise IllegalMove(_("The word runs off the board."))
        self.rack.lay(tile, square, letter)
        self.chosen = None
        self.caret = Caret(self._next_free(Caret(square, caret.across)) or square, caret.across)

    def replace_last(self, tile: RackTile, letter: str) -> None:
        """Put this in place of the tile that was laid last, which may be the same one."""
        square, _laid = self.rack.laid.popitem()
        self.rack.lay(tile, square, letter)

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
            self.rack.lay_out(parse_play(self.board, move) if is_play(move) else {})
            if move.startswith("swap "):
                self.swapping = set()
                for kind in from_notation(move.removeprefix("swap ")):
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

    def pick_for_swap(self, kinds: str) -> None:
        """Choose one more tile, of the first of these kinds that has one; or let them all go."""
        assert self.swapping is not None
        alike = [tile for kind in kinds for tile in self.rack.order if tile.kind == kind]
        if not alike:
            raise IllegalMove(_("Your rack lacks {tiles}.").format(tiles=plain(kinds[0])))
        if spare := [tile for tile in alike if tile not in self.swapping]:
            self.swapping.add(spare[0])
        else:
            self.swapping.difference_update(alike)

    # The move

    def finish_turn(self) -> str | None:
        """The move to send, if one is ready; or ``IllegalMove``."""
        if not self.can_move:
            if self.can_draft and self.draft:
                raise IllegalMove(
                    _("The game is paused.") if self.paused else _("It is not your turn.")
                )
            return None
        if self.swapping:
            self.rack.given_up = tuple(self.swapping)
            self.sent = "swap " + to_notation(as_tiles(tile.kind for tile in self.swapping))
        elif self.draft:
            try:
                self.scored()
                self.sent = write_play(self.board, self.draft)
            except IllegalMove:
                self.take_up()
                raise
        return self.sent or None

    def pass_turn(self, *, keep: bool = False) -> str:
        """The move to send."""
        self.undo()
        self.sent = PASS_AND_KEEP if keep else "pass"
        return self.sent

    def challenge(self) -> str:
        """The move to send. The draft stays, for the turn that may follow."""
        self.sent = CHALLENGE
        return self.sent

    def refused(self, move: str, reason: str = "") -> str:
        """The reason, in a player's words."""
        if move == self.sent:
            self.sent = ""
            if not self.paused and move != CHALLENGE:
                self.take_up()
        # A referee that lacks this move answers, in any language, with an example of notation.
        if move == PASS_AND_KEEP and "8H" in reason:
            return _(
                "You cannot pass and keep your tiles here: an older qtgames runs this game. "
                "Swap one tile to keep the rest."
            )
        return reason
