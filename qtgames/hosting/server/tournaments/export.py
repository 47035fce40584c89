"""A tournament as files to take away: CSV, every game, and a report on each program's fault."""

from pathlib import Path

from qtgames.client.tournament_texts import fault_text
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import numbered
from qtgames.games.catalogue import entry, load_game
from qtgames.hosting.server.tournaments.folder import (
    StoredTournament,
    TournamentFolder,
    as_saved,
    file_stem,
)
from qtgames.storage.files import failure, write_file
from qtgames.storage.records import write_record
from qtgames.storage.saves import SUFFIX, write_save
from qtgames.tournament.sheets import games_csv, standings_csv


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
    write_file(folder / "standings.csv", standings_csv(tournament))
    write_file(folder / "games.csv", games_csv(tournament))
    for slot, _pairing in tournament.pairings():
        stem = file_stem(slot)
        try:
            if faults := source.faults(slot):
                write_file(folder / f"{stem}-fault.txt", fault_text(faults).encode())
            if (copy := source.game(slot)) is not None:
                write_save(folder / f"{stem}{SUFFIX}", as_saved(copy, stored.changed_ms))
                record = load_game(copy.game).record(copy.state)
                for suffix in entry(copy.game).records:
                    write_record(folder / f"{stem}{suffix}", copy.game, record)
        except BadFile as error:
            problems.append(f"{stem}: {error}")
    return folder, problems
