"""The Smart Game Format's syntax: the properties along the main line of a file's first game.

The main line takes the first branch at every fork, so it is everything before the first closing
bracket, and no tree has to be built however deep the variations go.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.games.record import broken
from qtgames.games.text_decoding import plain_name

_MOST_TOKENS = 200_000
"""Bounds the work. A full board, commented and labelled at every move, has far fewer."""

_GAME_START = re.compile(r"\(\s*+;")
_TOKEN = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]|[A-Za-z0-9]+|\S", re.DOTALL)
_ESCAPE = re.compile(r"\\\n|\\(.)")


class Property(NamedTuple):
    """One value. A property that has several appears once for each."""

    line: int
    name: str
    value: str


class MainLine(NamedTuple):
    properties: list[Property]
    next_game_line: int | None
    """Where a second game begins, if one was seen."""


def escaped(text: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", text)


def main_line(text: str) -> MainLine:
    start = _GAME_START.search(text)
    if not start:
        raise broken(1, _("An SGF record begins with “(;”, and this file has none."))
    tokens = islice(_tokens(text, start.start()), _MOST_TOKENS)
    properties: list[Property] = []
    line, depth, name, needs_value = 1, 0, "", False
    for count, (line, token) in enumerate(tokens, 1):
        if token == "[":
            raise broken(line, _("A value opens with “[” and is never closed."))
        if token[0] == "[" and name:
            # Only the start of a value can matter: the longest that is read is a name.
            properties.append(Property(line, name, _ESCAPE.sub(r"\1", token[1:-1][:200]).strip()))
            needs_value = False
        elif needs_value:
            cause = _("The property {name} has no value in square brackets.")
            raise broken(line, cause.format(name=plain_name(name)))
        elif token == ")":
            return MainLine(properties, _next_game_line(tokens, depth - 1))
        elif token in ("(", ";"):
            depth, name = depth + (token == "("), ""
        elif token.isalnum() and token.isascii():
            name, needs_value = _capitals(token), True
        else:
            raise broken(line, _("“{text}” does not belong here.").format(text=plain_name(token)))
        if count == _MOST_TOKENS:
            raise broken(line, _("The record is far longer than a game can be."))
    raise broken(line, _("The file ends before the game's closing “)”. It may be cut short."))


def _tokens(text: str, offset: int) -> Iterator[tuple[int, str]]:
    line = text.count("\n", 0, offset) + 1
    for match in _TOKEN.finditer(text, offset):
        line += text.count("\n", offset, match.start())
        offset = match.start()
        yield line, match[0]
        if match[0] == "[":
            return  # No later value can be closed either, and each would be scanned to the end.


def _capitals(name: str) -> str:
    """Old files spell names out, as in "PlayerBlack", where only the capitals count."""
    return re.sub("[a-z]+", "", name[:40]) if name[0].isupper() else name[:40].upper()


def _next_game_line(tokens: Iterator[tuple[int, str]], depth: int) -> int | None:
    previous = ""
    for line, token in tokens:
        if depth > 0:
            depth += (token == "(") - (token == ")")
        elif (previous, token) == ("(", ";"):
            return line
        previous = token
    return None
