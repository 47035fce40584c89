"""The lines of a GCG file, taken apart but not yet played."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.record import broken, record_text
from qtgames.games.scrabble.rules.score_sheet import MOST_TURNS, TurnKind
from qtgames.games.text_decoding import plain_name

OWN_NOTE = "[qtgames]"
"""Opens a note that holds what GCG has no line for. Other programs see an ordinary note."""
LOST_TURN_NOTE = "#unsuccessful-challenge"
"""How Macondo and Woogles tell a lost turn from a pass."""

_MOVE_CHARS = 300
_MOST_LINES = 8 * MOST_TURNS
_ENCODING = re.compile(rb"#character-encoding[ \t]+([\w-]{1,40})", re.IGNORECASE)
# Any letter may be a tile here. Whether the game has it is asked later, and gets a better answer.
_TILE = r"[A-Z?\[\]|\x80-\U0010ffff]"
_MOVE = re.compile(
    rf"> ?(?P<nick>.+?) ?: ?(?:(?P<rack>(?:{_TILE}|_){{1,40}}) )?"
    rf"(?:(?P<play>(?:[0-9]{{1,2}}[A-Z]|[A-Z][0-9]{{1,2}}) (?:{_TILE}|[.()])+)"
    rf"|(?P<withdrawn>--)|-(?P<swap>{_TILE}{{0,40}}|[0-7])|\((?P<aside>{_TILE}+)\))"
    r" \+?(?P<points>-?[0-9]{1,5})(?: \+?(?P<total>-?[0-9]{1,9}))?(?: .*)?",
    re.IGNORECASE | re.ASCII,
)
_PROSE = ("note", "description", "comment", "title")


class Pragma(NamedTuple):
    line: int
    name: str
    """In lower case. ``prose`` for the rest of a note, and empty for a line that is nothing."""
    text: str


class GcgEvent(NamedTuple):
    line: int
    nick: str
    rack: str
    kind: TurnKind
    text: str
    """The play, the tiles swapped or their number, or the leftovers."""
    points: int
    total: int | None


GcgLine = Pragma | GcgEvent


def declared_encoding(data: bytes) -> str | None:
    label = _ENCODING.search(data)
    return label[1].decode() if label else None


def parse(data: bytes, encoding: str | None) -> Iterator[GcgLine]:
    nicks: set[str] = set()
    in_prose = False
    for number, text in _filled_lines(record_text(data, encoding)):
        if in_prose and text.startswith("#- "):
            yield Pragma(number, "prose", text.removeprefix("#- "))
        elif text.startswith("#"):
            name, _space, rest = text[1:].partition(" ")
            name = name.lower()
            in_prose = name in _PROSE
            if name.startswith("player"):
                nicks.add(rest.partition(" ")[0].casefold())
            yield Pragma(number, name or "#", rest)
        elif match := _MOVE.fullmatch(text[:_MOVE_CHARS]):
            in_prose = False
            yield _entry(number, match)
        elif text.startswith(">") and (
            not in_prose or text[1:].partition(":")[0].strip().casefold() in nicks
        ):
            cause = _("“{text}” is not a move such as “>name: RACK 8D WORD +24 24”.")
            raise broken(number, cause.format(text=plain_name(text)))
        else:
            yield Pragma(number, "prose" if in_prose else "", text)


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    filled = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    for count, (number, line) in enumerate(filled):
        if count == _MOST_LINES:
            raise too_long(number)
        yield number, unicodedata.normalize("NFC", " ".join(line.split()))


def too_long(line: int) -> BadFile:
    return broken(line, _("The record is longer than any game can be."))


def _entry(line: int, match: re.Match[str]) -> GcgEvent:
    rack, points = (match["rack"] or "").upper(), int(match["points"])
    aside = match["aside"] or ""
    kind: TurnKind
    if match["play"]:
        kind = "play"
    elif match["withdrawn"]:
        kind = "withdrawn"
    elif not aside:
        kind = "swap" if match["swap"].strip("0") else "pass"
    elif aside.lower() == "challenge":
        kind = "challenge"
    # Someone may also be left holding the tiles T, I, M and E.
    elif aside == "time" or (aside.lower() == "time" and points < 0 and set(rack) != set(aside)):
        kind = "overtime"
    else:
        kind = "leftover" if match.string[match.start("points")] == "-" else "out"
    text = re.sub("[()]", "", match["play"] or match["swap"] or aside)
    total = None if match["total"] is None else int(match["total"])
    return GcgEvent(line, match["nick"], rack, kind, text, points, total)
