"""A tournament as files to take away: CSV, every game, and a report on each program's fault."""

from pathlib import Path

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import numbered
from qtgames.hosting.server.tournaments.folder import (
    StoredTournament,
    TournamentFolder,
)
from qtgames.hosting.tournament_files import file_stem, write_game, write_sheets
from qtgames.storage.files import failure


def export(
    stored: StoredTournament, source: TournamentFolder, parent: Path, name: str
) -> tuple[Path, list[str]]:
    """Returns the new folder, and why any game was left out. It blocks, and raises ``BadFile``."""
    tournament, problems = stored.tournament, []
    try:
        folder = next(path for one in numbered(name) if not (path := parent / one).exists())
        folder.mkdir()
    except OSError as error:
        raise failure(_("Cannot write {path}: {cause}."), parent, error) from None
    write_sheets(folder, tournament)
    for slot, _pairing in tournament.pairings():
        try:
            write_game(folder, slot, None, source.faults(slot))  # Even if the game is damaged.
            write_game(folder, slot, source.game(slot), ())
        except BadFile as error:
            problems.append(f"{file_stem(slot)}: {error}")
    return folder, problems
