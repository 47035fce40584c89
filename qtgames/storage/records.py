"""Any file that holds a game: one of our saves, or another program's record."""

from collections.abc import Callable, Sequence
from pathlib import Path

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.games.catalogue import all_games, entry, load_game, title
from qtgames.games.record import Format, Record
from qtgames.games.values import State
from qtgames.storage.files import read_file, write_file
from qtgames.storage.saves import SUFFIX, UnusableSave, read_save


def formats(game: str) -> dict[str, Format]:
    return {suffix: load(path) for suffix, path in entry(game).records.items()}


def suffixes() -> list[str]:
    return [SUFFIX, *(suffix for game in all_games().values() for suffix in game.records)]


def read_game(path: Path) -> tuple[str, Record]:
    """The game's id, and the main line of the first game in the file."""
    game, (record,) = _read(path, lambda format, data: [format.read(data)])
    return game, record


def read_games(path: Path) -> tuple[str, Sequence[Record]]:
    """The game's id, and every game and variation in the file. There is at least one."""

    def every(format: Format, data: bytes) -> Sequence[Record]:
        return format.read_all(data) if format.read_all else [format.read(data)]

    return _read(path, every)


def is_record(path: Path) -> bool:
    """Its name says so. Any other file is tried as a save."""
    return _game_of(path) is not None


def _game_of(path: Path) -> str | None:
    games = all_games().items()
    return next((game for game, known in games if path.suffix.lower() in known.records), None)


def _read(
    path: Path, read: Callable[[Format, bytes], Sequence[Record]]
) -> tuple[str, Sequence[Record]]:
    if (game := _game_of(path)) is None:
        return _read_save(path)
    data = read_file(path, limits.RECORD_BYTES)
    try:
        return game, read(format_for(path, game), data)
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None


def _read_save(path: Path) -> tuple[str, Sequence[Record]]:
    try:
        copy = read_save(path).copy
    except BadFile as error:
        if isinstance(error, UnusableSave) or path.suffix.lower() == SUFFIX or not path.is_file():
            raise
        raise BadFile(
            _("{path} is not a saved game or a record. Their names end in {suffixes}.").format(
                path=path, suffixes=", ".join(suffixes())
            )
        ) from None
    assert isinstance(copy.state, State)
    return copy.game, [load_game(copy.game).record(copy.state)]


def format_for(path: Path, game: str) -> Format:
    known = entry(game).records
    if path.suffix.lower() in known:
        format: Format = load(known[path.suffix.lower()])
        return format
    if known:
        text = _("{path} cannot hold a game of {game}. Give it a name that ends in {suffixes}.")
    else:
        text = _("{game} has no record format, so {path} cannot be written.")
    raise BadFile(text.format(path=path, game=title(game), suffixes=_(" or ").join(known)))


def write_record(path: Path, game: str, record: Record) -> None:
    """In the format of the path's suffix, with the notes where that can hold them."""
    format = format_for(path, game)
    if not record.state.players:
        raise BadFile(_("The game has not begun, so there is nothing to export."))
    write = format.write_record
    write_file(path, write(record) if write else format.write(record.state))
