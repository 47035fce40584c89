"""A host's word list as it is stored and sent: a word graph, and definitions in small blocks.

A look-up unpacks one block, so definitions cost nothing until they are asked for. The same words
give the same bytes, whatever their file's name or order.
"""

import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.scrabble.tile_sets import LANGUAGES, TILE_SETS, TileSet
from qtgames.games.scrabble.words.dawg import LONGEST_WORD, MOST_WORDS, Dawg, Progress, pack

DEFINITION_CHARS = 1_000
_PER_BLOCK = 256
_BLOCK_BYTES = _PER_BLOCK * 4 * (LONGEST_WORD + DEFINITION_CHARS + 2)


class _Block(Struct, frozen=True, array_like=True):
    first_word: Annotated[str, Meta(max_length=LONGEST_WORD)]
    lines: bytes
    """Compressed. Each is a word, a tab and its definition."""


class _Stored(Struct, frozen=True):
    format: Literal["qtgames word list 1"]
    language: Annotated[str, Meta(max_length=8)]
    graph: bytes
    definitions: Annotated[tuple[_Block, ...], Meta(max_length=MOST_WORDS // _PER_BLOCK + 1)]


class CompiledList:
    def __init__(self, data: bytes) -> None:
        """For bytes that ``check_compiled`` has passed."""
        stored = _decoded(data)
        self.language = stored.language
        self.words = Dawg(stored.graph, TILE_SETS[stored.language])
        self.has_definitions = bool(stored.definitions)
        self._blocks = stored.definitions

    def definition(self, word: str) -> str:
        place = bisect_right(self._blocks, word, key=lambda block: block.first_word)
        if not place:
            return ""
        try:
            lines = zlib.decompressobj().decompress(self._blocks[place - 1].lines, _BLOCK_BYTES)
        except zlib.error:
            return ""
        rest = f"\n{lines.decode(errors='replace')}".partition(f"\n{word}\t")[2]
        return printable(rest.partition("\n")[0][:DEFINITION_CHARS])


def check_compiled(data: bytes) -> None:
    """Raises ``BadFile`` unless these bytes, from anywhere, are safe to play by."""
    stored = _decoded(data)
    Dawg.checked(stored.graph, TILE_SETS[stored.language])


def compile_words(
    entries: Mapping[str, str], tiles: TileSet, progress: Progress | None = None
) -> bytes:
    """``entries`` has each word's definition on one line, or an empty one."""
    blocks = tuple(_blocks(item for item in entries.items() if item[1]))
    data = msgspec.msgpack.encode(
        _Stored("qtgames word list 1", tiles.code, pack(entries, tiles, progress), blocks)
    )
    if len(data) > limits.ATTACHMENT_BYTES:
        text = _(
            "The word list is too large to send: it packs to {size} MiB, and the limit is {most}."
            " Try it without its definitions."
        )
        size, most = -(-len(data) // limits.MIB), limits.ATTACHMENT_BYTES // limits.MIB
        raise BadFile(text.format(size=size, most=most))
    return data


def _blocks(defined: Iterable[tuple[str, str]]) -> Iterator[_Block]:
    ordered = sorted(defined)
    for start in range(0, len(ordered), _PER_BLOCK):
        lines = "\n".join(map("\t".join, ordered[start : start + _PER_BLOCK]))
        yield _Block(ordered[start][0], zlib.compress(lines.encode()))


def _decoded(data: bytes) -> _Stored:
    try:
        stored = msgspec.msgpack.decode(data, type=_Stored)
        if stored.language in LANGUAGES:
            return stored
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    raise BadFile(_("It is damaged, or was made by a newer qtgames."))
