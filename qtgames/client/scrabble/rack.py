"""One player's tiles as they have arranged them: in the rack, and drafted on the board."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from qtgames.games.scrabble.rules.board import DraftTiles
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import BLANK
from qtgames.games.squares import Square


@dataclass(frozen=True, eq=False)
class RackTile:
    """Two Es are two tiles, each with a place of its own."""

    kind: str


@dataclass(frozen=True)
class LaidTile:
    tile: RackTile
    letter: str
    """Lower case for a blank, and ``?`` while its letter is being asked for."""


class Rack:
    def __init__(self) -> None:
        self.order: list[RackTile] = []
        """Every tile. One that is on the board keeps its place here, as a gap in the rack."""
        self.laid: dict[Square, LaidTile] = {}
        """Oldest first."""
        self.given_up: Collection[RackTile] = ()
        """The tiles of the last swap, so that the right one of two alike leaves the rack."""
        self.turns = 0
        """How many turns its owner had taken when it was last brought up to date."""

    @property
    def draft(self) -> dict[Square, str]:
        return {square: laid.letter for square, laid in self.laid.items()}

    @property
    def racked(self) -> list[RackTile]:
        return [tile for tile in self.order if self.square_of(tile) is None]

    def square_of(self, tile: RackTile) -> Square | None:
        return next((square for square, laid in self.laid.items() if laid.tile is tile), None)

    def find(self, kind: str) -> RackTile | None:
        return next((tile for tile in self.racked if tile.kind == kind), None)

    def lay(self, tile: RackTile, square: Square, letter: str = "") -> None:
        """A blank that is already on the board keeps its letter, unless given another."""
        if (old := self.square_of(tile)) is not None:
            letter = letter or self.laid[old].letter
            del self.laid[old]
        self.laid[square] = LaidTile(
            tile, (letter.lower() or BLANK) if tile.kind == BLANK else tile.kind
        )

    def lay_out(self, draft: DraftTiles) -> None:
        """Make this the draft, as far as the tiles allow."""
        if draft != self.draft:
            self.laid.clear()
            for square, letter in draft.items():
                if tile := self.find(as_tiles(letter)):
                    self.lay(tile, square, letter)

    def recall(self, squares: Iterable[Square]) -> None:
        for square in list(squares):
            self.laid.pop(square, None)

    def arranged(self, tile: RackTile, slot: int) -> list[RackTile]:
        """The order with this tile in that slot. It fills a gap, or else pushes others aside."""
        order = list(self.order)
        old, slot = order.index(tile), max(0, min(slot, len(order) - 1))
        if self.square_of(order[slot]) is not None:
            order[old], order[slot] = order[slot], tile
        else:
            order.insert(slot, order.pop(old))
        return order

    def shuffle(self, rng: Random) -> None:
        """The rack always looks different afterwards, if it can."""
        before = [tile.kind for tile in self.racked]
        while len(set(before)) > 1 and [tile.kind for tile in self.racked] == before:
            rng.shuffle(self.order)

    def sort(self, alphabet: str) -> None:
        self.order.sort(key=lambda tile: (alphabet + BLANK).find(tile.kind))

    @property
    def ranks(self) -> tuple[int, ...]:
        """The order, as each tile's place in the sorted rack."""
        ranked = sorted(self.order, key=lambda tile: tile.kind)
        return tuple(map(ranked.index, self.order))

    def arrange(self, ranks: Sequence[int]) -> None:
        """Ranks that are of another rack are ignored."""
        if sorted(ranks) == list(range(len(self.order))):
            ranked = sorted(self.order, key=lambda tile: tile.kind)
            self.order = [ranked[rank] for rank in ranks]

    def hold(self, rack: str, spent: Collection[RackTile]) -> None:
        """Become this rack. Tiles that stay keep their order, and new ones follow them."""
        fresh, kept = list(rack), set()
        for tile in (*(laid.tile for laid in self.laid.values()), *self.racked):
            if tile not in spent and tile.kind in fresh:
                fresh.remove(tile.kind)
                kept.add(tile)
        self.order = [*(tile for tile in self.order if tile in kept), *map(RackTile, fresh)]
        self.laid = {square: laid for square, laid in self.laid.items() if laid.tile in kept}
