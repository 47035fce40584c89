"""Every game as it is played, and any that lost a merge: one file for each game and player."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.games.values import Key
from qtgames.session.branches import family
from qtgames.session.state import needed
from qtgames.storage.files import failure, home, sync_folder
from qtgames.storage.files_in_use import when_free
from qtgames.storage.saves import SUFFIX, SavedGame, read_save, write_save

_UNFINISHED = "unfinished"
"""Games that can be continued have a folder of their own, so a lobby need read no others."""


class HistoryEntry(NamedTuple):
    path: Path
    saved: SavedGame


def can_continue(saved: SavedGame) -> bool:
    if saved.replaced or not saved.resumable:
        return False
    here = [saved.key, *(guest.key for guest in (saved.browsers.guests if saved.browsers else ()))]
    return not needed(load_game(saved.copy.game), saved.copy).isdisjoint(here)


def keep(saved: SavedGame, *, instead_of: str = "") -> None:
    """``instead_of`` is the instance under which this game was kept until now."""
    instance, number = saved.copy.instance, saved.copy.state.number
    finished, going_on = _paths(instance, saved.key, number)
    if saved.replaced:
        target = finished.with_stem(f"{finished.stem}-{saved.saved_ms}")
    else:
        target = going_on if can_continue(saved) else finished
    is_new = not target.exists()
    write_save(target, saved, private=True)
    if is_new or instead_of:
        earlier_paths = _paths(instead_of, saved.key, number) if instead_of else ()
        for outdated in {finished, going_on, *earlier_paths} - {target}:
            _delete(outdated)
    if is_new and not saved.replaced:
        for earlier in unfinished(instance, saved.key):
            if earlier.saved.copy.state.number < number:
                give_up(earlier.saved)


def _paths(instance: str, key: Key, number: int) -> tuple[Path, Path]:
    name = f"{_stem(instance, key)}-{number}{SUFFIX}"
    return folder() / name, folder() / _UNFINISHED / name


def give_up(saved: SavedGame) -> None:
    """Keep an unfinished game to look at, but no longer offer to continue it."""
    keep(replace(saved, replaced=True))


def forget(names: Iterable[str]) -> None:
    """Delete these files, named from the history's folder."""
    for name in names:
        _delete(folder() / name)


def _delete(path: Path) -> None:
    try:
        if path.exists():
            when_free(lambda: path.unlink(missing_ok=True))
            sync_folder(path.parent)
    except OSError as error:
        raise failure(_("Cannot delete {path}: {cause}."), path, error) from None


def unfinished(instance: str = "", key: Key = "") -> list[HistoryEntry]:
    """The games that can be continued, newest first: all, an instance's, or one member's."""
    stem = f"{_stem(instance, key)}*" if instance else "*"
    return list(_read(f"{_UNFINISHED}/{stem}"))


def latest(instance: str, key: Key) -> SavedGame | None:
    """A member's last game in an instance, finished or not, unless it was set aside."""
    saves = (entry.saved for entry in _read(f"**/{_stem(instance, key)}-*"))
    return next((saved for saved in saves if not saved.replaced), None)


def relatives(instance: str, key: Key) -> list[str]:
    """The other branches of this game that the member could continue."""
    saves = (entry.saved for entry in _read(f"{_UNFINISHED}/{family(instance)}*-{key[:8]}-*"))
    return [saved.copy.instance for saved in saves if saved.copy.instance != instance]


def entries() -> Iterator[HistoryEntry]:
    """Every game, newest first, each read only when it is reached."""
    return _read("**/*")


def _read(pattern: str) -> Iterator[HistoryEntry]:
    for path in sorted(folder().glob(pattern + SUFFIX), key=_age):
        try:
            yield HistoryEntry(path, read_save(path))
        except BadFile:
            continue  # It stays where it is, for a newer qtgames or its owner to read.


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime
    except OSError:
        return 0


def folder() -> Path:
    return home() / "history"


def _stem(instance: str, key: Key) -> str:
    return f"{instance}-{key[:8]}"
