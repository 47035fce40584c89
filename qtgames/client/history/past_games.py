"""From files to games: each person at this computer keeps a file, and one game is one row."""

from collections.abc import Mapping

from msgspec import Struct

from qtgames.client.history.digest import Digest

GameId = tuple[str, int, str]


class PastGame(Struct, frozen=True, gc=False):
    id: GameId
    digest: Digest
    """Of the file that saw the most of it."""
    files: tuple[str, ...]
    """That one first."""
    owners: tuple[tuple[str, str], ...]
    """The name and key of each person who played or watched it at this computer."""


def past_games(digests: Mapping[str, Digest]) -> list[PastGame]:
    """From a digest for each file's name. Newest first, without games in which nothing happened."""
    files: dict[GameId, list[str]] = {}
    for name, one in digests.items():
        files.setdefault((one.instance, one.number, one.set_aside), []).append(name)

    def completeness(name: str) -> tuple[int, ...]:
        one = digests[name]
        return one.over, one.progress, one.can_continue, one.saved_ms

    games = []
    for game_id, names in files.items():
        names.sort(key=completeness, reverse=True)
        best = digests[names[0]]
        if best.played or best.can_continue:
            owners = tuple((digests[name].owner, digests[name].owner_key) for name in names)
            games.append(PastGame(game_id, best, tuple(names), owners))
    return sorted(games, key=lambda game: -game.digest.saved_ms)
