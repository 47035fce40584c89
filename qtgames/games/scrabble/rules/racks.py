"""The referee's handling of hidden tiles: opening racks, sealing them and drawing from the bag."""

from collections.abc import Iterable
from random import Random

from qtgames.common.errors import Error, IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles, missing
from qtgames.games.scrabble.tile_sets import (
    BLANK,
    ENGLISH,
    EVERY_LETTER,
    from_notation,
    to_notation,
)
from qtgames.games.values import PADDING, Sealed, Vault

_BYTES_A_TILE = len("[CH]")


def in_clear(sealed: Sealed | None) -> str | None:
    """The tiles of a rack that is no secret."""
    if sealed is None or sealed.reader:
        return None
    tiles = from_notation(sealed.box.decode(errors="replace"))
    return None if tiles.strip(BLANK + EVERY_LETTER) else tiles


def shown(tiles: str) -> Sealed:
    return Sealed.in_clear(to_notation(tiles))


def read(vault: Vault, sealed: Sealed | None) -> str | None:
    if sealed is None or not sealed.reader:
        return in_clear(sealed)
    text = vault.open(sealed)
    return text and from_notation(text)


def reveal(vault: Vault, sealed: Sealed | None) -> Sealed | None:
    """In clear, if the referee can read it."""
    tiles = read(vault, sealed)
    return sealed if tiles is None else shown(tiles)


def read_all(state: ScrabbleState, vault: Vault, error: type[Error] = IllegalMove) -> list[str]:
    """Every seat's tiles. Without all of them nobody knows what the bag holds."""
    racks = [""] * len(state.players)
    for seat in state.active:
        tiles = read(vault, state.racks[seat])
        if tiles is None:
            raise error(
                _(
                    "The rack of {name} cannot be read until they are back. The host can wait,"
                    " give the seat to someone else, or go on without them."
                ).format(name=state.players[seat].name)
            )
        racks[seat] = tiles
    return racks


def try_to_seal(vault: Vault, state: ScrabbleState, seat: int, tiles: str) -> Sealed | None:
    # Sorted, since the order of drawing is nobody's business, and of one length whatever they are.
    text = to_notation(as_tiles(tiles))
    if state.options.tiles is not ENGLISH:
        text += PADDING * (_BYTES_A_TILE * len(tiles) - len(text.encode()))
    return vault.seal(state.players[seat], text)


def seal(
    vault: Vault, state: ScrabbleState, seat: int, tiles: str, error: type[Error] = IllegalMove
) -> Sealed:
    if (sealed := try_to_seal(vault, state, seat, tiles)) is None:
        text = _("No tiles can be dealt to {name} until they are back.")
        raise error(text.format(name=state.players[seat].name))
    return sealed


def shuffled_bag(state: ScrabbleState, racks: Iterable[str], rng: Random) -> str:
    bag = state.unseen("".join(racks))
    return "".join(rng.sample(bag, len(bag)))


def surplus(state: ScrabbleState, racks: Iterable[str]) -> str:
    """The tiles on the board and these racks that one set could not supply."""
    return missing(state.options.tiles.full, as_tiles(state.board) + "".join(racks))
