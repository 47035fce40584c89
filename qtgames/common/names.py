"""Checks on the text that people type: names and chat."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext, phrase

HIDDEN_CHARACTERS = r"\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
"""Control and direction-changing characters, as the inside of a regular expression's class."""

_SURROGATES = r"\ud800-\udfff"
_NOT_IN_NAMES = re.compile(f"[{HIDDEN_CHARACTERS}{_SURROGATES}]")
_NOT_IN_CHAT = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f{_SURROGATES}]")
_NUMBERED = re.compile(r" \(\d+\)$")


def player_name(text: str) -> str:
    return _name(text, _("A player's name"), limits.PLAYER_NAME_CHARS)


def session_name(text: str) -> str:
    return _name(text, _("A session's name"), limits.SESSION_NAME_CHARS)


def tournament_name(text: str) -> str:
    """Short enough to leave room for the round and the table in a session's name."""
    return _name(text, _("A tournament's name"), limits.PLAYER_NAME_CHARS)


def _name(text: str, what: str, most: int) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if _NOT_IN_NAMES.search(name):
        problem = _("{what} cannot hold control or direction-changing characters.")
    elif not folded(name):
        problem = _("{what} cannot be empty.")
    elif len(name) > most:
        problem = ngettext(
            "{what} can have at most {most} character.",
            "{what} can have at most {most} characters.",
            most,
        )
    else:
        return name
    raise Refused(problem.format(what=phrase(what), most=most))


def chat_line(text: str) -> str:
    if len(text) > limits.CHAT_CHARS:
        raise Refused(
            _("A chat line can have at most {most:,} characters.").format(most=limits.CHAT_CHARS)
        )
    line = printable(text.replace("\r\n", "\n"))
    if not line.strip():
        raise Refused(_("A chat line cannot be empty."))
    return line


def printable(text: str) -> str:
    """With nothing left in it that a terminal would obey."""
    return _NOT_IN_CHAT.sub("\ufffd", text)


def folded(name: str) -> str:
    """Equal for names that a reader could not tell apart by more than letter case."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def in_counting_order(name: str) -> str:
    """A sort key by which Table 2 comes before Table 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(8), name.casefold())


def joined(names: Iterable[str]) -> str:
    """As in a sentence: Alice, Bob and Carol."""
    *others, last = list(names) or [""]
    if not others:
        return last
    return _("{others} and {last}").format(others=", ".join(others), last=last)


def numbered(name: str, most: int = limits.PLAYER_NAME_CHARS) -> Iterator[str]:
    """Alice, Alice (2), Alice (3)..."""
    yield name
    stem = unnumbered(name)
    for number in count(2):
        suffix = f" ({number})"
        yield stem[: most - len(suffix)] + suffix


def unnumbered(name: str) -> str:
    return _NUMBERED.sub("", name)


def unused_name(name: str, taken: Iterable[str], most: int = limits.PLAYER_NAME_CHARS) -> str:
    used = set(map(folded, taken))
    return next(one for one in numbered(name[:most], most) if folded(one) not in used)
