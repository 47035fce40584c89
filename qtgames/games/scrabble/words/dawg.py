"""A word list as a graph of letters that shares both beginnings and endings.

The stored form is an array of 32-bit edges, little-endian and compressed. A node is a run of
edges. From the top, an edge holds the index of the node that it leads to (0 for none), whether it
is its node's last edge, whether a word ends with it, and its letter. Edge 0 leads to the root.
"""

import sys
import zlib
from array import array
from collections.abc import Iterable
from typing import Any

_LETTER, _ENDS_WORD, _LAST, _CHILD_SHIFT = 0x1F, 0x20, 0x40, 7
_BEFORE_A = ord("A") - 1

END = "$"
DawgNode = dict[str, Any]
"""Each letter that may come next leads to a node. ``END`` is present where a word is complete."""


class Dawg:
    def __init__(self, packed: bytes) -> None:
        self._edges = _little_endian(array("I", zlib.decompress(packed)))

    def __contains__(self, word: object) -> bool:
        """In either case. It walks the stored form, so nothing has to be built first."""
        if not (isinstance(word, str) and word.isascii() and word.isalpha()):
            return False
        edges = self._edges
        edge = edges[0]
        for letter in word.encode():
            index = edge >> _CHILD_SHIFT
            if not index:
                return False
            while (edge := edges[index]) & _LETTER != letter & _LETTER:
                if edge & _LAST:
                    return False
                index += 1
        return bool(edge & _ENDS_WORD)

    def inflate(self) -> DawgNode:
        """The root as nested dictionaries: large, but the quickest form for Python to walk."""
        edges = self._edges
        made: dict[int, DawgNode] = {}

        def target(edge: int) -> DawgNode:
            identity = edge & ~(_LETTER | _LAST)
            if (node := made.get(identity)) is None:
                node = made[identity] = {END: True} if edge & _ENDS_WORD else {}
                index = edge >> _CHILD_SHIFT
                while index:
                    edge = edges[index]
                    node[chr(_BEFORE_A + (edge & _LETTER))] = target(edge)
                    index = 0 if edge & _LAST else index + 1
            return node

        return target(edges[0])


def walk(node: DawgNode, letters: str) -> DawgNode:
    """Where these letters lead; an empty node if no word goes on that way."""
    for letter in letters:
        if letter not in node:
            return {}
        node = node[letter]
    return node


def pack(words: Iterable[str]) -> bytes:
    """The stored form of these words, which are in capitals."""
    edges = array("I", [0])
    stored: dict[tuple[int, ...], int] = {(): 0}

    def edge_to(endings: list[str]) -> int:
        branches: dict[str, list[str]] = {}
        for ending in filter(None, endings):
            branches.setdefault(ending[0], []).append(ending[1:])
        node = tuple(edge_to(rest) | ord(letter) & _LETTER for letter, rest in branches.items())
        if node not in stored:
            stored[node] = len(edges)
            edges.extend(node)
            edges[-1] |= _LAST
        return stored[node] << _CHILD_SHIFT | (_ENDS_WORD if "" in endings else 0)

    edges[0] = edge_to(sorted(words))
    return zlib.compress(_little_endian(edges).tobytes(), 9)


def _little_endian(edges: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        edges.byteswap()
    return edges
