"""A host's own word list: a word at the start of each line, and anything after it."""

import re
import unicodedata
from pathlib import Path

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.text_decoding import decode_text

# Letters that Unicode does not split into a plain letter and an accent.
_UNSPLIT = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Đ": "D", "Ł": "L"}
_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")

# The word may be numbered, bulleted or quoted. It must not be the first part of something that
# tiles cannot spell, such as DON'T, X-RAY or E.G.
_ENTRY = re.compile(
    r"""^[ \t]*+(?:[0-9]++[.,;:)]?|[-*\u2022,;]++)?[ \t]*+["'\u2018\u201c]?"""
    r"([A-Z]{2,15})(?!\w|[-'\u2019.]\w)",
    re.MULTILINE,
)


def read_word_list(path: Path) -> frozenset[str]:
    """The words in capitals, as ``verdict`` wants them."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.WORD_LIST_BYTES + 1)
    except OSError as error:
        raise BadFile(
            _("{name} cannot be read: {cause}.").format(name=path.name, cause=error.strerror)
        ) from None
    return parse_word_list(data)


def parse_word_list(data: bytes) -> frozenset[str]:
    if len(data) > limits.WORD_LIST_BYTES:
        raise BadFile(
            _("A word list can be at most {size} MiB.").format(
                size=limits.WORD_LIST_BYTES // limits.MIB
            )
        )
    text = _plain_capitals(decode_text(data)).strip()
    if "\n" not in text:
        text = re.sub(r"[\s,;]+", "\n", text)
    words = frozenset(entry[1] for entry in _ENTRY.finditer(text))
    if not words:
        raise BadFile(_("No line of this file begins with a word of 2 to 15 letters from A to Z."))
    return words


def _plain_capitals(text: str) -> str:
    if text.isascii():
        return text.upper()
    text = _UNSEEN.sub("", unicodedata.normalize("NFKD", text).upper())
    for letter, plain in _UNSPLIT.items():
        text = text.replace(letter, plain)
    return text
