"""The standard tiles of each language, and how a written word becomes tiles.

Inside qtgames a tile is one character: a capital letter, or ``?`` for a blank. On the board a blank
is the lower case of the letter that it stands for. A tile of several letters is a circled letter,
which no language writes, so it must be turned back before a person or a file sees it:

| Form | Example | Made by | For |
|---|---|---|---|
| Inside | ``Ⓒe`` | ``from_notation``, ``TileSet.fold`` | Boards, racks and word graphs |
| Notation | ``[CH]e`` | ``to_notation`` | Moves, ``view.rack`` and GCG |
| Plain | ``CHe`` | ``plain`` | Sentences, and the face of a tile |
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from qtgames.common.i18n import _

BLANK = "?"

EVERY_LETTER = "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÅÆÇÑÓÖØÜĄĆĘŁŃŚŹŻⒸⒹⓁⓃⓆⓇ"
"""Of all the sets."""

Values = Mapping[str, int]

_LONG = {"Ⓒ": "CH", "Ⓛ": "LL", "Ⓡ": "RR", "Ⓓ": "L·L", "Ⓝ": "NY", "Ⓠ": "QU"}
LONG_TILES: Mapping[str, str] = _LONG | {
    tile.lower(): letters.lower() for tile, letters in _LONG.items()
}
"""The letters on each tile that has several, and on a blank that stands for it."""

_PLAIN = str.maketrans(dict(LONG_TILES))
_NOTATION = str.maketrans({tile: f"[{letters}]" for tile, letters in LONG_TILES.items()})
_BRACKETED = {f"[{letters}]": tile for tile, letters in LONG_TILES.items()}
_BRACKETS = re.compile(r"\[[^\[\]]{2,3}\]")

# Letters that Unicode does not split into a plain letter and an accent.
_UNSPLIT = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Đ": "D", "Ł": "L", "ẞ": "SS"}


def plain(tiles: str) -> str:
    return tiles.translate(_PLAIN)


def listed(words: Iterable[str]) -> str:
    """Words or tiles, for a sentence."""
    return plain(", ".join(words))


def to_notation(tiles: str) -> str:
    return tiles.translate(_NOTATION)


def from_notation(text: str) -> str:
    """``[Ch]`` is the tile, as ``[CH]`` is. Brackets around anything else stay."""

    def tile(match: re.Match[str]) -> str:
        return _BRACKETED.get(match[0]) or _BRACKETED.get(match[0].upper(), match[0])

    return text if text.isascii() and "[" not in text else _BRACKETS.sub(tile, _composed(text))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


class _Folding(dict[int, str]):
    """A table for ``str.translate`` that drops the accents which no tile of this set has."""

    def __init__(self, letters: str) -> None:
        super().__init__({ord(letter): letter for letter in letters})

    def __missing__(self, point: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(point)).upper()
        shown = (part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        folded = self[point] = "".join(_UNSPLIT.get(part, part) for part in shown)
        return folded


class TileSet:
    def __init__(self, code: str, name: str, title: str, tiles: str) -> None:
        """``tiles`` gives each tile with its count and its value: ``A9:1`` is nine As, worth 1."""
        self.code = code
        self.name = name
        """As in a GCG file's ``#tile-distribution``."""
        self.title = title
        self._table = tiles

    @cached_property
    def _rows(self) -> list[tuple[str, int, int]]:
        rows = re.findall(r"(\S)(\d+):(\d+)", from_notation(self._table))
        return [(tile, int(count), int(value)) for tile, count, value in rows]

    @cached_property
    def values(self) -> Values:
        """The blank comes first, and then the letters in the order of their alphabet."""
        return {tile: value for tile, _count, value in self._rows}

    @cached_property
    def letters(self) -> str:
        """In the order of their alphabet."""
        return "".join(self.values).removeprefix(BLANK)

    @cached_property
    def kinds(self) -> str:
        """The blank and the letters, in the order that ``sorted`` gives."""
        return "".join(sorted(self.values))

    @cached_property
    def full(self) -> str:
        """Every tile in the box, sorted."""
        return "".join(sorted(tile * count for tile, count, _value in self._rows))

    @cached_property
    def _folding(self) -> _Folding:
        return _Folding(self.letters)

    @cached_property
    def _word(self) -> re.Pattern[str]:
        return re.compile(f"[{self.letters}]+")

    def fold(self, text: str) -> str:
        """Any amount of text in this set's letters. What no tile can show stays as it is."""
        text = text.upper() if text.isascii() else _composed(text).upper().translate(self._folding)
        for tile, letters in _LONG.items():
            if tile in self.values:
                text = text.replace(letters, tile)
        return text

    def spell(self, word: str) -> str | None:
        """The tiles of a written word, or None if this set cannot make it."""
        tiles = self.fold(plain(from_notation(word)))
        return tiles if self._word.fullmatch(tiles) else None


TILE_SETS: Mapping[str, TileSet] = {
    tiles.code: tiles
    for tiles in (
        TileSet(
            "en",
            "english",
            _("English"),
            "?2:0 A9:1 B2:3 C2:3 D4:2 E12:1 F2:4 G3:2 H2:4 I9:1 J1:8 K1:5 L4:1 M2:3 N6:1 O8:1"
            " P2:3 Q1:10 R6:1 S4:1 T6:1 U4:1 V2:4 W2:4 X1:8 Y2:4 Z1:10",
        ),
        TileSet(
            "de",
            "german",
            _("German"),
            "?2:0 A5:1 Ä1:6 B2:3 C2:4 D4:1 E15:1 F2:4 G3:2 H4:2 I6:1 J1:6 K2:4 L3:2 M4:3 N9:1"
            " O3:2 Ö1:8 P1:4 Q1:10 R6:1 S7:1 T6:1 U6:1 Ü1:6 V1:6 W1:3 X1:8 Y1:10 Z1:3",
        ),
        TileSet(
            "fr",
            "french",
            _("French"),
            "?2:0 A9:1 B2:3 C2:3 D3:2 E15:1 F2:4 G2:2 H2:4 I8:1 J1:8 K1:10 L5:1 M3:2 N6:1 O6:1"
            " P2:3 Q1:8 R6:1 S6:1 T6:1 U6:1 V2:4 W1:10 X1:10 Y1:10 Z1:10",
        ),
        TileSet(
            "es",
            "spanish",
            _("Spanish"),
            "?2:0 A12:1 B2:3 C4:3 [CH]1:5 D5:2 E12:1 F1:4 G2:2 H2:4 I6:1 J1:8 L4:1 [LL]1:8 M2:3"
            " N5:1 Ñ1:8 O9:1 P2:3 Q1:5 R5:1 [RR]1:8 S6:1 T4:1 U5:1 V1:4 X1:8 Y1:4 Z1:10",
        ),
        TileSet(
            "nl",
            "dutch",
            _("Dutch"),
            "?2:0 A6:1 B2:3 C2:5 D5:2 E18:1 F2:4 G3:3 H2:4 I4:1 J2:4 K3:3 L3:3 M3:3 N10:1 O6:1"
            " P2:3 Q1:10 R5:2 S5:2 T5:2 U3:4 V2:4 W2:5 X1:8 Y1:8 Z2:4",
        ),
        TileSet(
            "pl",
            "polish",
            _("Polish"),
            "?2:0 A9:1 Ą1:5 B2:3 C3:2 Ć1:6 D3:2 E7:1 Ę1:5 F1:5 G2:3 H2:3 I8:1 J2:3 K3:2 L3:2 Ł2:3"
            " M3:2 N5:1 Ń1:7 O6:1 Ó1:5 P3:2 R4:1 S4:1 Ś1:5 T3:2 U2:3 W4:1 Y4:2 Z5:1 Ź1:9 Ż1:5",
        ),
        TileSet(
            "ca",
            "catalan",
            _("Catalan"),
            "?2:0 A12:1 B2:3 C3:2 Ç1:10 D3:2 E13:1 F1:4 G2:3 H1:8 I8:1 J1:8 L4:1 [L·L]1:10 M3:2"
            " N6:1 [NY]1:10 O5:1 P2:3 [QU]1:8 R8:1 S8:1 T5:1 U4:1 V1:4 X1:10 Z1:8",
        ),
        TileSet(
            "no",
            "norwegian",
            _("Norwegian"),
            "?2:0 A7:1 B3:4 C1:10 D5:1 E9:1 F4:2 G4:2 H3:3 I5:1 J2:4 K4:2 L5:1 M3:2 N6:1 O4:2"
            " P2:4 R6:1 S6:1 T6:1 U3:4 V3:4 W1:8 Y1:6 Æ1:6 Ø2:5 Å2:4",
        ),
    )
}
ENGLISH = TILE_SETS["en"]
LANGUAGES = ("en", "de", "fr", "es", "nl", "pl")
"""Those that can be played, having a word list. Games in the others are only read from records."""
