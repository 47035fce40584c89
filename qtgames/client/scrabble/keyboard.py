"""Typing tiles: to the board at the caret, or into a swap.

Every tile can be typed with A to Z alone. C and then H give the tile CH, and ``ACCENT`` turns
the tile just laid into the next that is written with its letter, as from Z to Ź to Ż.
"""

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.rack import RackTile
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.tile_sets import BLANK, ENGLISH, TileSet, listed, plain

ACCENT = "'"


def key_of(letter: str) -> str:
    """The letter from A to Z that this tile's own begins with."""
    return ENGLISH.fold(plain(letter))[0]


def marked_letters(tiles: TileSet) -> str:
    """Those that not every keyboard has."""
    return "".join(letter for letter in tiles.letters if not plain(letter).isascii())


class KeyboardEntry:
    def __init__(self, editor: PlayEditor) -> None:
        self._editor = editor
        self._previous = ""
        """The letter typed last."""
        self._result: object = None
        """What it led to. It begins a tile of several letters only while that still holds."""
        self._picked_before: set[RackTile] = set()

    def type(self, text: str, *, blank: bool = False) -> bool:
        """Whether the text meant anything. A real tile goes before a blank, unless ``blank``."""
        editor, tiles = self._editor, self._editor.state.options.tiles
        swapping = editor.swapping is not None
        if editor.covered or not (swapping or editor.can_draft):
            return False
        if text == BLANK and swapping:
            editor.pick_for_swap(BLANK)
        elif text == ACCENT and editor.rack.laid:
            self._accent()
        elif text.isalpha():
            for letter in tiles.fold(text):
                self._type_letter(letter, blank=blank)
        else:
            return False
        return True

    def _type_letter(self, letter: str, *, blank: bool) -> None:
        editor, tiles = self._editor, self._editor.state.options.tiles
        if letter not in tiles.letters:
            raise IllegalMove(_("This language has no tile {tile}.").format(tile=letter))
        pair = tiles.fold(self._previous + letter) if self._result == self._snapshot() else ""
        long = pair if len(pair) == 1 and pair != letter else ""
        self._result = None
        if editor.swapping is not None:
            if long and editor.rack.find(long):
                editor.swapping = self._picked_before
                editor.pick_for_swap(long)
                return
            self._picked_before = set(editor.swapping)
            editor.pick_for_swap(self._written_with(letter))
        elif long and (tile := self._in_place_of_last(long, blank=blank)):
            editor.replace_last(tile, long)
            return
        else:
            editor.lay_at_caret(self._tile_for(letter, blank=blank), letter)
        self._previous, self._result = letter, self._snapshot()

    def _snapshot(self) -> object:
        editor = self._editor
        return editor.rack, dict(editor.rack.laid), editor.caret, frozenset(editor.swapping or ())

    def _written_with(self, letter: str) -> str:
        letters = self._editor.state.options.tiles.letters
        return "".join(one for one in letters if letter in (one, key_of(one)))

    def _tile_for(self, letter: str, *, blank: bool) -> RackTile:
        kinds = BLANK if blank else letter + BLANK + self._written_with(letter)
        for tile in filter(None, map(self._editor.rack.find, kinds)):
            return tile
        raise IllegalMove(_("You have no blank.")) if blank else _lacking(letter)

    def _in_place_of_last(self, letter: str, *, blank: bool) -> RackTile | None:
        rack = self._editor.rack
        spare = [next(reversed(rack.laid.values())).tile, *rack.racked]
        kinds = BLANK + letter if blank else letter + BLANK
        return next((tile for kind in kinds for tile in spare if tile.kind == kind), None)

    def _accent(self) -> None:
        rack = self._editor.rack
        last = next(reversed(rack.laid.values()))
        letter = last.letter.upper()
        before, _letter, after = self._written_with(key_of(letter)).partition(letter)
        wanted_blank = last.tile.kind == BLANK and rack.find(letter) is not None
        for other in after + before:
            if tile := self._in_place_of_last(other, blank=wanted_blank):
                self._editor.replace_last(tile, other)
                return
        if after + before:
            raise _lacking(after + before)


def _lacking(letters: str) -> IllegalMove:
    return IllegalMove(_("You have no {letter}, and no blank.").format(letter=listed(letters)))
