"""One tournament on the server's disk. Each file is replaced whole, and each call blocks."""

import shutil
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.text_decoding import decode_text
from qtgames.games.values import Count, Name
from qtgames.hosting.programs.program import Program
from qtgames.hosting.tournament_files import as_saved, file_stem
from qtgames.session.state import Instance, SessionState
from qtgames.storage.files import failure, read_file, write_file
from qtgames.storage.files_in_use import when_free
from qtgames.storage.saves import SUFFIX, read_save, write_save
from qtgames.storage.versioned_json import Steps, upgraded, version_of
from qtgames.tournament.state import Slot, Tournament
from qtgames.transports.tournaments import FaultReport

VERSION = 1
STEPS: Steps = {}
STATE_FILE = "tournament.json"

_MOST_BYTES = 4 * limits.MIB

Seconds = Annotated[float, Meta(ge=0, le=7 * 24 * 3600)]


class Timing(Struct, frozen=True):
    turn_up_s: Seconds = 180
    """How long a player may keep a table waiting: before the game, and again in all during it."""
    move_s: Seconds = 5
    """For a program."""
    break_s: Seconds = 20
    """Between rounds that run by themselves."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """What only the server knows of an entrant."""

    person: str = ""
    """The key of whoever entered from a lobby."""
    program: Program | None = None
    """One that the server runs itself."""
    barred: bool = False
    """The organiser withdrew them, so they cannot come back by themselves."""


class StoredTournament(Struct, frozen=True, kw_only=True):
    format: Literal["qtgames tournament"] = "qtgames tournament"
    version: int = VERSION
    id: Instance
    made_ms: Count
    changed_ms: Count
    timing: Timing
    automatic: bool = False
    tournament: Tournament
    entries: dict[Name, Entry] = {}
    faults: tuple[Slot, ...] = ()

    def __post_init__(self) -> None:
        if any(one.name not in self.entries for one in self.tournament.entrants):
            raise ValueError("an entrant has no entry")


class TournamentFolder:
    """Every method may raise ``BadFile``."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> StoredTournament:
        path = self.path / STATE_FILE
        try:
            plain = msgspec.json.decode(decode_text(read_file(path, _MOST_BYTES)), type=dict)
            if version_of(plain) > VERSION:
                sentence = _("{path} was saved by a newer qtgames. Update it on this computer.")
                raise BadFile(sentence.format(path=path))
            return msgspec.convert(upgraded(plain, STEPS), StoredTournament)
        except (msgspec.DecodeError, RecursionError) as error:
            raise _damaged(path, error) from None

    def write(self, stored: StoredTournament) -> None:
        write_file(self.path / STATE_FILE, msgspec.json.encode(stored) + b"\n", private=True)

    def game(self, slot: Slot) -> SessionState | None:
        path = self._path(slot, SUFFIX)
        return read_save(path).copy if path.exists() else None

    def keep_game(self, slot: Slot, copy: SessionState, now_ms: int) -> None:
        """The first one stands: after a restart, the referee may be unable to open the racks."""
        if not (path := self._path(slot, SUFFIX)).exists():
            write_save(path, as_saved(copy, now_ms), private=True)

    def faults(self, slot: Slot) -> tuple[FaultReport, ...]:
        if not (path := self._path(slot, ".faults.json")).exists():
            return ()
        try:
            return msgspec.json.decode(
                decode_text(read_file(path, _MOST_BYTES)), type=tuple[FaultReport, ...]
            )
        except msgspec.DecodeError as error:
            raise _damaged(path, error) from None

    def keep_faults(self, slot: Slot, faults: tuple[FaultReport, ...]) -> None:
        write_file(self._path(slot, ".faults.json"), msgspec.json.encode(faults), private=True)

    def delete(self) -> None:
        try:
            when_free(lambda: (self.path / STATE_FILE).unlink(missing_ok=True))
        except OSError as error:
            raise failure(_("Cannot delete {path}: {cause}."), self.path, error) from None
        shutil.rmtree(self.path, ignore_errors=True)

    def _path(self, slot: Slot, suffix: str) -> Path:
        return self.path / f"{file_stem(slot)}{suffix}"


def _damaged(path: Path, cause: Exception) -> BadFile:
    return BadFile(_("{path} is damaged: {cause}.").format(path=path, cause=cause))
