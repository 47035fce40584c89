"""How a GCG file names its tile set, and how it writes a tile of several letters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.games.record import broken
from qtgames.games.scrabble.records.gcg_syntax import GcgEvent, GcgLine, Pragma
from qtgames.games.scrabble.tile_sets import (
    BLANK,
    LONG_TILES,
    TILE_SETS,
    TileSet,
    from_notation,
    plain,
    to_notation,
)
from qtgames.games.text_decoding import plain_name

_LEXICONS = {
    "en": "NWL NSWL TWL OWL OTCWL OSPD CSW COLLINS SOWPODS CEL ECWL AMERICA",
    "de": "RD DEUTSCH CGL",
    "fr": "FRA ODS",
    "es": "FISE FILE",
    "nl": "DSW",
    "pl": "OSPS",
    "ca": "DISC",
    "no": "NSF",
}
"""The names of tournament word lists, less their editions."""
_EDITION = re.compile(r"([A-Z]+)(?:[ _-]?[0-9][0-9A-Z]*)?", re.IGNORECASE | re.ASCII)
_BOARDS = ("crosswordgame", "standard", "classic", "scrabble", "")
_FENCED = re.compile(r"\|([^|]{2,3})\|")


class Alphabet(NamedTuple):
    """One way to take the letters of a file."""

    tiles: TileSet
    bare: bool = False
    """``CH`` is one tile, even without brackets."""

    def read(self, text: str) -> str:
        """Macondo puts a tile of several letters in brackets, and Quackle between bars."""
        text = from_notation(_FENCED.sub(r"[\1]", text.replace("•", "·")))
        for tile, letters in LONG_TILES.items() if self.bare else ():
            if tile.upper() in self.tiles.values:
                text = text.replace(letters, tile)
        return text

    def handfuls(self, text: str) -> list[str]:
        """What a rack may mean. Its tiles are in no word, so ``LL`` may be one of them or two."""
        ways = (self._replace(bare=False).read(text.upper()), self.read(text.upper()))
        return [tiles for tiles in ways if not self.strangers(tiles)]

    def strangers(self, letters: str) -> list[str]:
        known = BLANK + self.tiles.letters + self.tiles.letters.lower()
        return [letter for letter in letters if letter not in known]


def written(text: str, tiles: TileSet) -> str:
    """As Macondo reads it."""
    return plain(from_notation(text)) if _needs_no_brackets(tiles) else to_notation(text)


def _needs_no_brackets(tiles: TileSet) -> bool:
    """Catalan has no Y, Q or dot of its own, so ``NY``, ``QU`` and ``L·L`` are never in doubt."""
    long = [set(LONG_TILES[tile]) for tile in tiles.letters if tile in LONG_TILES]
    return bool(long) and not any(letters <= set(tiles.letters) for letters in long)


def language_of_lexicon(name: str) -> str | None:
    stem = match[1].upper() if (match := _EDITION.fullmatch(name)) else ""
    return next((code for code, names in _LEXICONS.items() if stem in names.split()), None)


def alphabets(lines: Sequence[GcgLine]) -> list[Alphabet]:
    """Those that the file may be in, likeliest first. Raises ``BadFile`` if it names another."""
    said = {line.name: line for line in lines if isinstance(line, Pragma) and line.text}
    _check_board(said.get("board-layout"), said.get("game-type"))
    if distribution := said.get("tile-distribution"):
        sets = [_named(distribution)]
    else:
        hint = language_of_lexicon(said["lexicon"].text) if "lexicon" in said else None
        sets = sorted(TILE_SETS.values(), key=lambda tiles: tiles.code != hint)
    events = (line.rack + line.text for line in lines if isinstance(line, GcgEvent))
    fenced = any("[" in text or "|" in text for text in events)
    found = []
    for tiles in sets:
        found.append(Alphabet(tiles, _needs_no_brackets(tiles)))
        if not (fenced or found[-1].bare) and set(tiles.letters) & set(LONG_TILES):
            found.append(Alphabet(tiles, bare=True))
    return found


def _check_board(layout: Pragma | None, variant: Pragma | None) -> None:
    other = layout if layout and layout.text.lower() not in _BOARDS else None
    if other := other or (variant if variant and "super" in variant.text.lower() else None):
        text = _("This game is on the board “{name}”. qtgames has only the standard 15 by 15.")
        raise broken(other.line, text.format(name=plain_name(other.text)))


def _named(distribution: Pragma) -> TileSet:
    for tiles in TILE_SETS.values():
        if distribution.text.lower() in (tiles.name, tiles.code):
            return tiles
    text = _("This game uses the tile set “{name}”. qtgames has only these: {names}.")
    names = ", ".join(tiles.name for tiles in TILE_SETS.values())
    raise broken(distribution.line, text.format(name=plain_name(distribution.text), names=names))
