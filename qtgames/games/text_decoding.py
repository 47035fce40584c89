"""Where files that people saved become text, and where any text becomes a name."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import HIDDEN_CHARACTERS

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")

# Programs that write these labels really use the larger Windows character set.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}

# Python's codecs include escapes and transforms. Each of those changes or rejects these bytes.
_PLAIN_ASCII = rb"\u0041 +AEE- ~{ .xn--a"

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNSHOWN = re.compile(rf"[{HIDDEN_CHARACTERS}\ud800-\udfff\ufeff]")


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with LF line ends. ``encoding`` is what the file claims to be in.

    Editors convert a file without touching the label inside it, so the bytes outrank the label:
    a byte-order mark first, then valid UTF-8, which other encodings seldom are by accident.
    """
    wide = _wide_encoding(data)
    if wide:
        text = data.decode(wide, "replace")
    else:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8), encoding)
    # DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or _CONTROL.subn("", text)[1] > max(2, len(text) // 50):
        raise BadFile(_("This is not a text file: it holds binary data."))
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def is_unicode(data: bytes) -> bool:
    """Whether ``decode_text`` needs neither a label nor a guess."""
    try:
        return bool(_wide_encoding(data)) or data.decode("utf-8") is not None
    except UnicodeError:
        return False


def likeliest_encoding(data: bytes, encodings: Sequence[str], letters: str) -> str:
    """The first of these one-byte encodings that gives the most of a language's ``letters``."""
    counts = Counter(data.translate(None, bytes(range(128))))

    def fit(encoding: str) -> int:
        read = {byte: bytes([byte]).decode(encoding, "replace").lower() for byte in counts}
        return sum(counts[byte] for byte, letter in read.items() if letter in letters)

    return max(encodings, key=fit)


def plain_name(text: str) -> str:
    """``text`` as a valid ``Name``: one line, short enough, nothing hidden. It may be empty."""
    shown = _UNSHOWN.sub(lambda match: " " if match[0].isspace() else "", text.strip()[:1000])
    name = unicodedata.normalize("NFC", " ".join(shown.split()))
    return name[: limits.PLAYER_NAME_CHARS].rstrip()


def _wide_encoding(data: bytes) -> str | None:
    for encoding in _WIDE_ENCODINGS:
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    # With no mark, the zeros between the opening ASCII characters give it away.
    for encoding in _WIDE_ENCODINGS:
        start = data[:16].decode(encoding, "replace")
        if start and start.isascii() and not _CONTROL.search(start):
            return encoding
    return None


def _decode_narrow(data: bytes, label: str | None) -> str:
    for encoding in ("utf-8", *_encodings_named(label), "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    return data.decode("latin-1")


def _encodings_named(label: str | None) -> tuple[str, ...]:
    """Nothing unless the label names a character set in which ASCII stands for itself."""
    if not label or not label.isascii():
        return ()
    try:
        name = codecs.lookup(label.strip()[:40]).name
        if _PLAIN_ASCII.decode(name) != _PLAIN_ASCII.decode("ascii"):
            return ()
    except (LookupError, ValueError):
        return ()
    return _SUPERSETS.get(name, name), name
