"""The games that can be continued."""

from dataclasses import dataclass, field

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.catalogue import load_game
from qtgames.storage import history
from qtgames.storage.saves import SavedGame


@dataclass(frozen=True, slots=True)
class UnfinishedGame:
    name: str
    game: str
    players: tuple[str, ...]
    """In playing order."""
    secure: bool
    seats: tuple[SavedGame, ...] = field(repr=False, compare=False)
    """One for each person who played it at this screen. It is not public."""
    instance: str = field(repr=False)

    def latest(self) -> SavedGame:
        """Read afresh, since the game may have gone on since it was listed."""
        saved = max(self.seats, key=lambda seat: seat.copy.progress)
        for entry in history.unfinished(self.instance, saved.key):
            return entry.saved
        raise Refused(_("That game can no longer be continued."))

    def give_up(self) -> None:
        """Take it out from under Continue. It stays in the history."""
        for saved in self.seats:
            history.give_up(saved)


def unfinished_games(player: str = "") -> list[UnfinishedGame]:
    """Newest first. Others who share this home folder are left out of the games of ``player``."""
    saves = [entry.saved for entry in history.unfinished()]
    own = {saved.copy.instance for saved in saves if folded(saved.player) == folded(player)}
    games: dict[tuple[str, str], list[SavedGame]] = {}
    for saved in saves:
        if saved.copy.instance not in own or folded(saved.player) == folded(player):
            together = "" if saved.address == "local" else saved.key
            games.setdefault((saved.copy.instance, together), []).append(saved)
    return [_described(tuple(seats)) for seats in games.values()]


def has_kept_seat(player: str, instance: str) -> bool:
    """A player who comes back to an unfinished game finds it full, but has a seat."""
    return any(entry.saved.player == player for entry in history.unfinished(instance))


def _described(seats: tuple[SavedGame, ...]) -> UnfinishedGame:
    copy = seats[0].copy
    players = tuple(player.name for player in load_game(copy.game).playing(copy.state))
    return UnfinishedGame(copy.name, copy.game, players, seats[0].secure, seats, copy.instance)
