"""The text of an SGF file, whose encoding is often missing or mislabelled.

A wrong guess can do more than garble a name: in Shift JIS, half of a character can be a backslash
or a bracket. A record has too little text for statistics, so each likely encoding is scored by how
much of its reading is everyday writing.
"""

import re
from collections.abc import Callable
from functools import partial

from qtgames.common.i18n import _
from qtgames.games.record import at_line, record_text

_LABEL = re.compile(rb"\bCA\s*\[([^\]]{1,40})\]", re.IGNORECASE)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_ACCENTED = "[\xc0-\xff\u0152\u0153\u0160\u0161\u017d\u017e]"
_WESTERN = re.compile(
    rf"(?<![^\0-\x7f])(?:{_ACCENTED}|[\xa0\xa1\xab\xb0\xbb\xbf\u2013-\u201e\u2026\u20ac])(?![^\0-\x5b\x5d-\x7f])"
    rf"|(?<=[A-Za-z]){_ACCENTED}{{2}}(?![^\0-\x7f])"
)
_SAMPLE_CHARS = 2_000


def _western(text: str) -> int:
    return sum(map(len, _WESTERN.findall(text)))


def _cyrillic(text: str) -> int:
    return sum(map(len, re.findall("[\u0401\u0410-\u0451]+", text)))


def _commonest(encoding: str, first: int, last: int, text: str) -> int:
    """These character sets keep their everyday characters in one block of first bytes."""
    codes = (one.encode(encoding, "ignore") for one in _NOT_ASCII.findall(text)[:_SAMPLE_CHARS])
    return sum(len(code) == 2 and first <= code[0] <= last for code in codes)


_LIKELY: dict[str, Callable[[str], int]] = {
    "Windows-1252": _western,
    "GB18030": partial(_commonest, "gb2312", 0xA1, 0xD7),
    "Shift_JIS": partial(_commonest, "shift_jis", 0x81, 0x98),
    "Big5": partial(_commonest, "big5", 0xA1, 0xC6),
    "Windows-1251": _cyrillic,
}
"""Each with how many of a text's characters are everyday ones. The earlier wins a tie."""


def sgf_text(data: bytes) -> tuple[str, list[str]]:
    """With a warning if its encoding had to be guessed."""
    found = _LABEL.search(data)
    label = found[1].decode("latin-1").strip() if found else ""
    text = record_text(data, label)
    trusted = label and not label.lower().startswith("utf")
    if trusted or text.isascii() or _is_unicode(data):
        return text, []
    readings = {encoding: record_text(data, encoding) for encoding in _LIKELY}
    guess = max(readings, key=lambda encoding: _everyday_share(encoding, readings[encoding]))
    text = readings[guess]
    if guess == "Windows-1252" and _everyday_share(guess, text) == 1:
        return text, []
    first = _NOT_ASCII.search(text)
    cause = _("The file does not give its encoding. It was read as {name}, so check the names.")
    line = text.count("\n", 0, first.start() if first else 0) + 1
    return text, [at_line(line, cause.format(name=guess))]


def _is_unicode(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return b"\0" in data[:16]
    return True


def _everyday_share(encoding: str, text: str) -> float:
    start = first.start() if (first := _NOT_ASCII.search(text)) else 0
    sample = text[max(0, start - 1) : start + _SAMPLE_CHARS]
    return _LIKELY[encoding](sample) / max(1, len(_NOT_ASCII.findall(sample)))
