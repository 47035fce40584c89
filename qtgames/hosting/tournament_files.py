"""A tournament's files in a folder for people to take away. Each call blocks, and may raise
``BadFile``.
"""

import time
from collections.abc import Sequence
from pathlib import Path

from qtgames.client.tournament_texts import fault_text
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry, load_game
from qtgames.session.state import SessionState
from qtgames.storage.files import failure, write_file
from qtgames.storage.records import write_record
from qtgames.storage.saves import SUFFIX, SavedGame, write_save
from qtgames.tournament.sheets import games_csv, standings_csv
from qtgames.tournament.state import Slot, Tournament
from qtgames.transports.tournaments import FaultReport

_NOBODYS_KEY = "0" * 32


def make_folder(folder: Path) -> None:
    """One that holds another tournament's games is refused, since the two would be mixed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        used = any(folder.glob("round-*-table-*"))
    except (OSError, ValueError) as error:
        raise failure(_("Cannot write {path}: {cause}."), folder, error) from None
    if used:
        text = _("{path} holds the games of another tournament. Give a new folder.")
        raise BadFile(text.format(path=folder))


def write_sheets(folder: Path, tournament: Tournament) -> None:
    write_file(folder / "standings.csv", standings_csv(tournament))
    write_file(folder / "games.csv", games_csv(tournament))


def write_game(
    folder: Path, slot: Slot, copy: SessionState | None, faults: Sequence[FaultReport]
) -> None:
    """As a saved game, in each of its formats of record, and with a report on any fault."""
    stem = file_stem(slot)
    if faults:
        write_file(folder / f"{stem}-fault.txt", fault_text(faults).encode())
    if copy is not None:
        write_save(folder / f"{stem}{SUFFIX}", as_saved(copy, time.time_ns() // 1_000_000))
        record = load_game(copy.game).record(copy.state)
        for suffix in entry(copy.game).records:
            write_record(folder / f"{stem}{suffix}", copy.game, record)


def file_stem(slot: Slot) -> str:
    return f"round-{slot.round:02}-table-{slot.table:02}"


def as_saved(copy: SessionState, now_ms: int) -> SavedGame:
    """For looking at. It has a seat for nobody."""
    return SavedGame(
        saved_ms=now_ms,
        player="",
        key=_NOBODYS_KEY,
        address="local",
        secure=False,
        resumable=False,
        copy=copy,
    )
