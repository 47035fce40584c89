"""Opening any file that holds a game: one of our saves, or another program's record."""

from pathlib import Path

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.games.catalogue import all_games, entry, load_game
from qtgames.games.record import Format, Record
from qtgames.games.values import State
from qtgames.storage.files import read_file, write_file
from qtgames.storage.saves import SUFFIX, UnusableSave, read_save


def formats(game: str) -> dict[str, Format]:
    return {suffix: load(path) for suffix, path in entry(game).records.items()}


def suffixes() -> list[str]:
    return [SUFFIX, *(suffix for game in all_games().values() for suffix in game.records)]


def read_game(path: Path) -> tuple[str, Record]:
    """The game's id, and the game."""
    for game, known in all_games().items():
        if found := known.records.get(path.suffix.lower()):
            data = read_file(path, limits.RECORD_BYTES)
            try:
                return game, load(found).read(data)
            except BadFile as error:
                raise BadFile(f"{path}: {error}") from None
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
    return copy.game, load_game(copy.game).record(copy.state)


def write_record(path: Path, game: str, state: State) -> None:
    known = formats(game)
    if path.suffix.lower() not in known:
        raise BadFile(
            _("A record of this game has a name that ends in {suffixes}.").format(
                suffixes=", ".join(known)
            )
        )
    write_file(path, known[path.suffix.lower()].write(state))
