"""The Smart Game Format's syntax: a file's games, as each path from a root to the end of a branch.

The first path is the first game's main line. Nothing recurses, however deep the variations go.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.games.record import broken
from qtgames.games.text_decoding import plain_name

_MOST_TOKENS = 200_000
"""Bounds the work for one game. A full board, commented and labelled throughout, has far fewer."""

_GAME_START = re.compile(r"\(\s*+;")
_TOKEN = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]|[A-Za-z0-9]+|\S", re.DOTALL)
_ESCAPE = re.compile(r"\\\n|\\(.)")
COMMENTS = ("GC", "C")


class Property(NamedTuple):
    """One value. A property that has several appears once for each."""

    line: int
    name: str
    value: str


class Node:
    __slots__ = ("parent", "properties")

    def __init__(self, parent: "Node | None") -> None:
        self.parent = parent
        self.properties: list[Property] = []


class Path(NamedTuple):
    game: int
    """Counted from 1."""
    line: int
    """Where its game begins."""
    variation: int
    """0 for the main line."""
    fork: Node | None
    """The last node that a variation shares with the path before it."""
    end: Node | None


def nodes_to(end: Node | None) -> list[list[Property]]:
    nodes = []
    while end is not None:
        nodes.append(end.properties)
        end = end.parent
    return nodes[::-1]


def escaped(text: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", text)


def paths(text: str) -> Iterator[Path]:
    """At least one. A fault raises ``BadFile`` only once the paths before it have been given."""
    game, line, offset = 0, 1, 0
    while start := _GAME_START.search(text, offset):
        game, line, offset = game + 1, line + text.count("\n", offset, start.start()), start.start()
        tokens = _Tokens(text, offset, line)
        yield from _paths_of_game(tokens, game)
        line, offset = tokens.line, tokens.offset
    if not game:
        raise broken(1, _("An SGF record begins with “(;”, and this file has none."))


class _Tokens:
    """Knows where the latest one began."""

    def __init__(self, text: str, offset: int, line: int) -> None:
        self._text, self.offset, self.line = text, offset, line

    def __iter__(self) -> Iterator[str]:
        for count, match in enumerate(_TOKEN.finditer(self._text, self.offset)):
            self.line += self._text.count("\n", self.offset, match.start())
            self.offset = match.start()
            if match[0] == "[":
                raise broken(self.line, _("A value opens with “[” and is never closed."))
            if count == _MOST_TOKENS:
                raise broken(self.line, _("The record is far longer than a game can be."))
            yield match[0]


def _paths_of_game(tokens: _Tokens, game: int) -> Iterator[Path]:
    first_line, variation = tokens.line, 0
    forks: list[Node | None] = []
    node = fork = None
    name, needs_value, closing = "", False, False
    for token in tokens:
        if token[0] == "[" and name and node:
            value = token[1:-1] if name in COMMENTS else token[1:-1][:200]
            node.properties.append(Property(tokens.line, name, _ESCAPE.sub(r"\1", value).strip()))
            needs_value = False
        elif needs_value:
            cause = _("The property {name} has no value in square brackets.")
            raise broken(tokens.line, cause.format(name=plain_name(name)))
        elif token == ")":
            if not closing:
                yield Path(game, first_line, variation, fork, node)
                variation += 1
            node = fork = forks.pop()
            name, closing = "", True
            if not forks:
                return
        elif token == "(":
            forks.append(node)
            name, closing = "", False
        elif token == ";":
            node, name, closing = Node(node), "", False
        elif token.isalnum() and token.isascii() and not closing:
            name, needs_value = _capitals(token), True
        else:
            cause = _("“{text}” does not belong here.")
            raise broken(tokens.line, cause.format(text=plain_name(token)))
    raise broken(
        tokens.line, _("The file ends before the game's closing “)”. It may be cut short.")
    )


def _capitals(name: str) -> str:
    """Old files spell names out, as in "PlayerBlack", where only the capitals count."""
    return re.sub("[a-z]+", "", name[:40]) if name[0].isupper() else name[:40].upper()
