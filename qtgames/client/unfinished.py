"""The games that can be continued."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.catalogue import load_game
from qtgames.session.branches import family
from qtgames.storage import history
from qtgames.storage.saves import SavedGame
from qtgames.transports.listing import Listing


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
    move_count: int = field(default=0, repr=False, compare=False)

    @property
    def opponents(self) -> list[str]:
        """Everyone but the one who opens it."""
        return [name for name in self.players if name != self.seats[0].player]

    @property
    def left_behind(self) -> list[str]:
        """Those who were cut off when it became a separate game."""
        return [member.name for member in self.seats[0].copy.members if member.elsewhere]

    def is_of(self, player: str) -> bool:
        return any(folded(seat.player) == folded(player) for seat in self.seats)

    def branch_number(self, games: Iterable["UnfinishedGame"]) -> int:
        """Its place, from 1, among those that grew from the same game; 0 if it is the only one."""
        own = family(self.instance)
        branches = {one.instance: one for one in games if family(one.instance) == own}
        order = sorted(branches, key=lambda one: (bool(branches[one].left_behind), one))
        return order.index(self.instance) + 1 if len(order) > 1 else 0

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


def unfinished_games(player: str = "", *, whole_screen: bool = False) -> list[UnfinishedGame]:
    """Newest first. Others who share this home folder are left out of the games of ``player``.

    With ``whole_screen`` they stay in those that were played together at this screen.
    """
    saves = [entry.saved for entry in history.unfinished()]
    own = {saved.copy.instance for saved in saves if folded(saved.player) == folded(player)}
    games: dict[tuple[str, str], list[SavedGame]] = {}
    for saved in saves:
        is_own, together = folded(saved.player) == folded(player), saved.address == "local"
        if is_own or saved.copy.instance not in own or (together and whole_screen):
            seats = games.setdefault((saved.copy.instance, "" if together else saved.key), [])
            seats.insert(0 if is_own else len(seats), saved)
    return [_described(tuple(seats)) for seats in games.values()]


def to_continue(
    games: Iterable[UnfinishedGame], listings: Sequence[Listing], player: str
) -> list[UnfinishedGame]:
    """Without those that others who share this home folder are playing just now."""
    heads = {listing.instance: listing.members for listing in listings}
    return [
        game
        for game in games
        if game.is_of(player) or heads.get(game.instance, 0) < len(game.players)
    ]


def has_kept_seat(player: str, instance: str) -> bool:
    """A player who comes back to an unfinished game finds it full, but has a seat."""
    return any(entry.saved.player == player for entry in history.unfinished(instance))


def _described(seats: tuple[SavedGame, ...]) -> UnfinishedGame:
    copy = seats[0].copy
    players = tuple(player.name for player in load_game(copy.game).playing(copy.state))
    moves = len(load_game(copy.game).moves(copy.state))
    return UnfinishedGame(
        copy.name, copy.game, players, seats[0].secure, seats, copy.instance, moves
    )
