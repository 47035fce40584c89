"""What a game record is: another program's file format, read by replaying it under our rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.text_decoding import decode_text
from qtgames.games.values import State


class Record(NamedTuple):
    state: State
    """The last position. ``Game.replay`` gives those before it."""
    moves: int
    winner: int | Literal["draw"] | None
    """0 for the first player, 1 for the second; None where the file does not show."""
    scores: tuple[int, ...] | None = None
    warnings: tuple[str, ...] = ()
    """Where the file disagrees with the replay, each with its line number."""
    notes: Mapping[int, str] = {}
    """The file's comments on each position, by its place in ``Game.replay``."""
    title: str = ""
    """Tells it from the other games or variations in its file."""


class Format(NamedTuple):
    title: str
    read: Callable[[bytes], Record]
    """Raises ``BadFile`` with the line and the cause."""
    write: Callable[[Any], bytes]
    """Takes the game's state."""
    read_all: Callable[[bytes], Sequence[Record]] | None = None
    """Every game and variation, where a file can hold several. ``read`` gives the first."""
    write_record: Callable[[Record], bytes] | None = None
    """Like ``write``, with the notes, where a file can hold them."""


def at_line(line: int, sentence: str) -> str:
    return _("Line {line}: {sentence}").format(line=line, sentence=sentence)


def broken(line: int, sentence: str) -> BadFile:
    return BadFile(at_line(line, sentence))


def record_text(data: bytes, encoding: str | None = None) -> str:
    if len(data) > limits.RECORD_BYTES:
        text = _("The file is larger than {size} MiB, the limit for a game record.")
        raise BadFile(text.format(size=limits.RECORD_BYTES // limits.MIB))
    return decode_text(data, encoding)
