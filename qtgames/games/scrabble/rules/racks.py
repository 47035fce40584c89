"""The referee's handling of hidden tiles: opening racks, sealing them and drawing from the bag."""

from collections.abc import Iterable
from random import Random

from qtgames.common.errors import Error, IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import FULL_SET, as_tiles, missing
from qtgames.games.values import Player, Sealed, Vault


def in_clear(sealed: Sealed | None) -> str | None:
    """The tiles of a rack that is no secret."""
    if sealed is None or sealed.reader or not sealed.box.isascii():
        return None
    tiles = sealed.box.decode()
    return None if set(tiles) - set(FULL_SET) else tiles


def read(vault: Vault, sealed: Sealed | None) -> str | None:
    return vault.open(sealed) if sealed and sealed.reader else in_clear(sealed)


def reveal(vault: Vault, sealed: Sealed | None) -> Sealed | None:
    """In clear, if the referee can read it."""
    tiles = read(vault, sealed)
    return sealed if tiles is None else Sealed.in_clear(tiles)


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


def seal(vault: Vault, player: Player, tiles: str, error: type[Error] = IllegalMove) -> Sealed:
    # Sorted, since the order of drawing is nobody's business.
    sealed = vault.seal(player, as_tiles(tiles))
    if sealed is None:
        raise error(
            _("No tiles can be dealt to {name} until they are back.").format(name=player.name)
        )
    return sealed


def shuffled_bag(state: ScrabbleState, racks: Iterable[str], rng: Random) -> str:
    bag = state.unseen("".join(racks))
    return "".join(rng.sample(bag, len(bag)))


def surplus(state: ScrabbleState, racks: Iterable[str]) -> str:
    """The tiles on the board and these racks that one set could not supply."""
    return missing(FULL_SET, as_tiles(state.board) + "".join(racks))
