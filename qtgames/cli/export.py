"""``qtgames export``: write a saved game or a record in the format of another file's suffix."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.record import Record
from qtgames.storage.records import is_record, read_game, read_games, write_record
from qtgames.storage.saves import SUFFIX, read_save, write_save


def run(arguments: Namespace) -> int:
    source, out = Path(arguments.file), Path(arguments.out)
    game, records = read_games(source)
    _check_distinct(source, out)
    if out.suffix.lower() == SUFFIX:
        _copy_save(source, out)
        return 0
    write_record(out, game, records[0])
    for warning in (*records[0].warnings, *_losses(records, out)):
        print(printable(_("qtgames: warning: {text}").format(text=warning)), file=sys.stderr)
    return 0


def _check_distinct(source: Path, out: Path) -> None:
    with suppress(OSError, ValueError):
        if out.samefile(source):
            text = _("{path} is the file being read. Give the export another name.")
            raise BadFile(text.format(path=out))


def _copy_save(source: Path, out: Path) -> None:
    if is_record(source):
        text = _(
            "{path} is a record, and a saved game needs the session that it was played in."
            " “qtgames open” shows a record as it is."
        )
        raise BadFile(text.format(path=source))
    write_save(out, read_save(source))


def _losses(records: Sequence[Record], out: Path) -> Iterator[str]:
    """What the format could not hold, found by reading the export back."""
    record, written = records[0], read_game(out)[1]
    if len(records) > 1:
        yield _("Only the first of {n} games and variations was written.").format(n=len(records))
    if (written.winner, written.scores) != (record.winner, record.scores):
        yield _("{path} cannot show how this game ended.").format(path=out)
    if record.notes and not written.notes:
        yield _("{path} cannot hold the notes, so they were left out.").format(path=out)
