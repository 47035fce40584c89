"""A word list as a graph of tiles that shares both beginnings and endings.

A node is a run of 32-bit edges. From the top, an edge holds the index of the node that it leads to
(0 for none), whether it is its node's last edge, whether a word ends with it, and its tile's place
in ``TileSet.kinds``. Edge 0 leads to the root, and every other edge to a node before its own.

The stored form is compressed with zlib: the tile set's code and a newline, then the lowest byte of
every edge, then the next byte of every edge, and so on. Like bytes compress better together.
"""

import sys
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.scrabble.tile_sets import TileSet, plain

LONGEST_WORD = 15
MOST_WORDS = 5_000_000
MOST_EDGES = 2_000_000

_TILE, _ENDS_WORD, _LAST, _CHILD_SHIFT = 0x3F, 0x40, 0x80, 8
_EDGE_BYTES = 4
_WORDS_PER_REPORT = 2_000

END = "$"
DawgNode = dict[str, Any]
"""Each tile that may come next leads to a node. ``END`` is present where a word is complete."""

Progress = Callable[[int, int], object]
"""Is told how many words are done, and of how many. It cancels the work by raising."""


class Dawg:
    """Words are tiles. Bytes that qtgames did not ship must come in through ``checked``."""

    def __init__(self, packed: bytes, tiles: TileSet) -> None:
        self._edges = _unpacked(packed, tiles)
        self._kinds = tiles.kinds
        self._places = _places(tiles)
        self._places |= {tile.lower(): place for tile, place in self._places.items()}

    @classmethod
    def checked(cls, packed: bytes, tiles: TileSet) -> Self:
        """Raises ``BadFile`` unless the graph is sound, in time proportional to its size."""
        graph = cls(packed, tiles)
        if not len(graph):
            raise BadFile(_("The word list is empty."))
        return graph

    def __contains__(self, word: object) -> bool:
        """In either case. It walks the stored form, so nothing has to be built first."""
        if not isinstance(word, str):
            return False
        edges = self._edges
        edge = edges[0]
        for place in map(self._places.get, word):
            index = edge >> _CHILD_SHIFT
            if not index:
                return False
            while (edge := edges[index]) & _TILE != place:
                if edge & _LAST:
                    return False
                index += 1
        return bool(edge & _ENDS_WORD)

    def __iter__(self) -> Iterator[str]:
        """In the order that ``sorted`` gives."""
        edges, kinds = self._edges, self._kinds
        waiting = [("", edges[0] >> _CHILD_SHIFT)]
        while waiting:
            start, index = waiting.pop()
            while index:
                edge = edges[index]
                if not edge & _LAST:
                    waiting.append((start, index + 1))
                start += kinds[edge & _TILE]
                if edge & _ENDS_WORD:
                    yield start
                index = edge >> _CHILD_SHIFT

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _count(self) -> int:
        return _count_words(self._edges, len(self._kinds))

    def inflate(self) -> DawgNode:
        """The root as nested dictionaries: large, but the quickest form for Python to walk."""
        edges, kinds = self._edges, list(self._kinds)
        made: dict[int, DawgNode] = {}

        def target(edge: int) -> DawgNode:
            identity = edge & ~(_TILE | _LAST)
            if (node := made.get(identity)) is None:
                node = made[identity] = {END: True} if edge & _ENDS_WORD else {}
                index = edge >> _CHILD_SHIFT
                while index:
                    edge = edges[index]
                    node[kinds[edge & _TILE]] = target(edge)
                    index = 0 if edge & _LAST else index + 1
            return node

        root = target(edges[0])
        made.clear()  # `target` refers to itself, so its variables outlive this call.
        return root


def walk(node: DawgNode, letters: str) -> DawgNode:
    """Where these letters lead; an empty node if no word goes on that way."""
    for letter in letters:
        if letter not in node:
            return {}
        node = node[letter]
    return node


def pack(words: Iterable[str], tiles: TileSet, progress: Progress | None = None) -> bytes:
    """The stored form of these words, which are tiles in capitals, in any order.

    Raises ``BadFile`` for a list that ``Dawg.checked`` would refuse as too large.
    """
    ordered = sorted(words)
    builder = _Builder(tiles)
    for done in range(0, len(ordered), _WORDS_PER_REPORT):
        if progress:
            progress(done, len(ordered))
        builder.add(ordered[done : done + _WORDS_PER_REPORT])
    edges = _little_endian(builder.finish()).tobytes()
    planes = (edges[plane::_EDGE_BYTES] for plane in range(_EDGE_BYTES))
    return zlib.compress(_header(tiles) + b"".join(planes))


class _Builder:
    """Takes words in order, so only the nodes along the latest word can still change."""

    def __init__(self, tiles: TileSet) -> None:
        self._places = _places(tiles)
        self._edges = array("I", [0])
        self._stored: dict[tuple[int, ...], int] = {(): 0}
        self._open: list[list[int]] = [[]]
        self._latest = ""
        self._count = 0

    def add(self, words: list[str]) -> None:
        places, path = self._places, self._open
        for word in words:
            if not 0 < len(word) <= LONGEST_WORD or not places.keys() >= set(word):
                raise ValueError(f"{plain(word)!r} is not a word of these tiles")
            if word == self._latest:
                continue
            shared = 0
            for ours, theirs in zip(word, self._latest, strict=False):
                if ours != theirs:
                    break
                shared += 1
            self._close_beyond(shared)
            for tile in word[shared:]:
                path[-1].append(places[tile])
                path.append([])
            path[-2][-1] |= _ENDS_WORD
            self._latest = word
            self._count += 1
        self._check_size()

    def finish(self) -> "array[int]":
        self._close_beyond(0)
        self._edges[0] = self._store(self._open.pop())
        self._check_size()
        return self._edges

    def _close_beyond(self, depth: int) -> None:
        path = self._open
        while len(path) > depth + 1:
            child = self._store(path.pop())
            path[-1][-1] |= child

    def _store(self, node: list[int]) -> int:
        """The bits of an edge that leads to this node, or to its twin if one is stored."""
        key = tuple(node)
        if (child := self._stored.get(key)) is None:
            child = self._stored[key] = len(self._edges) << _CHILD_SHIFT
            node[-1] |= _LAST
            self._edges.extend(node)
        return child

    def _check_size(self) -> None:
        if self._count > MOST_WORDS or len(self._edges) > MOST_EDGES:
            raise _too_large()


def _count_words(edges: "array[int]", kinds: int) -> int:
    """One pass that also proves the shape. No cycle can form, since edges only lead backwards."""
    words, depths = array("I", bytes(len(edges) * _EDGE_BYTES)), bytearray(len(edges))
    start, count, depth, previous = 1, 0, 0, 0
    for index in range(1, len(edges)):
        edge = edges[index]
        child, place = edge >> _CHILD_SHIFT, edge & _TILE
        if not previous < place < kinds:
            raise _damaged(_("it has a letter that is out of place"))
        if child >= start or not (words[child] if child else edge & _ENDS_WORD):
            raise _damaged(_("it has a link that leads to no word"))
        count += words[child] + bool(edge & _ENDS_WORD)
        depth, previous = max(depth, depths[child]), place
        if edge & _LAST:
            if depth >= LONGEST_WORD:
                raise _damaged(_("it has a word that is too long for the board"))
            if count > MOST_WORDS:
                raise _too_large()
            words[start], depths[start] = count, depth + 1
            start, count, depth, previous = index + 1, 0, 0, 0
    root, flags = divmod(edges[0], 1 << _CHILD_SHIFT)
    if flags or start != len(edges) or root >= start or (start > 1 and not words[root]):
        raise _damaged(_("it has a link that leads to no word"))
    return words[root]


def _unpacked(packed: bytes, tiles: TileSet) -> "array[int]":
    header = _header(tiles)
    most = len(header) + MOST_EDGES * _EDGE_BYTES
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed, most + 1)
    except zlib.error:
        raise _damaged(_("it cannot be unpacked")) from None
    if len(data) > most:
        raise _too_large()
    if not stream.eof or stream.unused_data:
        raise _damaged(_("it does not end where it should"))
    if not data.startswith(header):
        raise BadFile(_("The word list was made for the tiles of another language."))
    planes = memoryview(data)[len(header) :]
    count, spare = divmod(len(planes), _EDGE_BYTES)
    if spare or not count:
        raise _damaged(_("it does not end where it should"))
    edges = bytearray(len(planes))
    for plane in range(_EDGE_BYTES):
        edges[plane::_EDGE_BYTES] = planes[plane * count : (plane + 1) * count]
    return _little_endian(array("I", edges))


def _header(tiles: TileSet) -> bytes:
    return f"{tiles.code}\n".encode()


def _places(tiles: TileSet) -> dict[str, int]:
    """The blank sorts first, so no letter has place 0."""
    return {tile: tiles.kinds.index(tile) for tile in tiles.letters}


def _little_endian(edges: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        edges.byteswap()
    return edges


def _damaged(cause: str) -> BadFile:
    return BadFile(_("The word list is damaged: {cause}.").format(cause=cause))


def _too_large() -> BadFile:
    return BadFile(
        _(
            "The word list is too large. It can have {count:,} words at most, and fewer if they"
            " have little in common."
        ).format(count=MOST_WORDS)
    )
