"""One person's record: against each opponent, in all, and at Scrabble."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import fmean

from qtgames.client.history.digest import Digest, Finish
from qtgames.client.history.past_games import PastGame
from qtgames.common.names import folded, unnumbered
from qtgames.session.branches import family


@dataclass(slots=True)
class Tally:
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.drawn

    def add(self, me: Finish, others: Sequence[Finish]) -> None:
        """One game, decided against the best of ``others``."""
        best = max(other.rank for other in others)
        self.won += me.rank > best
        self.lost += me.rank < best
        self.drawn += me.rank == best


@dataclass(slots=True)
class Opponent:
    name: str
    level: str
    """A bot's."""
    last_ms: int
    tally: Tally = field(default_factory=Tally)


@dataclass(slots=True)
class Standings:
    tally: Tally = field(default_factory=Tally)
    opponents: list[Opponent] = field(default_factory=list)
    """The most played first."""
    scores: list[int] = field(default_factory=list)
    """Of each game of Scrabble that was played to its end."""
    best_word: str = ""
    best_points: int = 0

    @property
    def average(self) -> float | None:
        return fmean(self.scores) if self.scores else None


def people(games: Sequence[PastGame]) -> list[str]:
    """Who has played at this computer, by their latest spelling, the most frequent first."""
    counts = Counter(
        name
        for game in games
        for name, key in game.owners
        if any(player.key == key for player in game.digest.players)
    )
    spellings: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for name, count in counts.items():
        totals[spellings.setdefault(folded(name), name)] += count
    return [name for name, _count in totals.most_common()]


def standings_of(person: str, games: Sequence[PastGame], kind: str = "") -> Standings:
    """``games`` is the whole history, newest first. ``kind`` is a game's id, to count only that."""
    standings, fold = Standings(), cache(folded)
    opponents: dict[tuple[str, str], Opponent] = {}
    for game, me in _counted(person, games):
        if kind and game.game != kind:
            continue
        others = [one for one in game.players if one is not me]
        if others:
            standings.tally.add(me, others)
        faced: dict[tuple[str, str], list[Finish]] = {}
        for other in others:
            name = unnumbered(other.name) if other.level else other.name
            if (who := (fold(name), other.level)) not in opponents:
                opponents[who] = Opponent(name, other.level, game.saved_ms)
            faced.setdefault(who, []).append(other)
        for who, seats in faced.items():  # Several bots of one level are one opponent.
            opponents[who].tally.add(me, seats)
        if me.score is not None:
            standings.scores.append(me.score)
        if me.word and me.word_points >= standings.best_points:
            standings.best_word, standings.best_points = me.word, me.word_points
    standings.opponents = sorted(opponents.values(), key=lambda one: -one.tally.games)
    return standings


def _counted(person: str, games: Sequence[PastGame]) -> list[tuple[Digest, Finish]]:
    """The decided games in which this person had a seat, each once, newest first."""
    fold = cache(folded)
    first_number: dict[str, int] = {}
    versions: dict[tuple[str, int], list[tuple[Digest, Finish]]] = {}
    for game in reversed(games):
        one = game.digest
        first_number[one.instance] = min(one.number, first_number.get(one.instance, one.number))
        if one.decided and not one.set_aside:
            keys = [key for name, key in game.owners if fold(name) == fold(person)]
            for me in [player for player in one.players if player.key in keys][:1]:
                versions.setdefault((family(one.instance), one.number), []).append((one, me))
    counted = []
    for found in versions.values():
        # A branch's first game may be another's, gone a different way. Its later ones are its own.
        own = [(one, me) for one, me in found if one.number > first_number[one.instance]]
        counted += own or found[:1]
    counted.sort(key=lambda pair: -pair[0].saved_ms)
    # A finished game that is loaded again is kept again, under a new number.
    unique = {one.fingerprint or (one.instance, one.number): (one, me) for one, me in counted}
    return list(unique.values())
