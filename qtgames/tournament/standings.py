"""Who is ahead. A win scores 1 and a draw a half, and ``tie_breaks`` part those who are level."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from qtgames.tournament.state import Entrant, Pairing, Slot, System, Tournament

TieBreak = Literal["buchholz", "sonneborn_berger", "wins"]


class Meeting(NamedTuple):
    """One pairing, as one of those in it sees it."""

    slot: Slot
    pairing: Pairing
    side: int
    opponent: str | None
    points: float | None
    """None until there is a result."""


class Standing(NamedTuple):
    place: int
    """Shared by those whom no tie-break parts."""
    entrant: Entrant
    points: float
    played: int
    """Games with a result. A forfeit is one, and a bye is not."""
    wins: int
    draws: int
    losses: int
    buchholz: float
    """The points of every opponent. A bye that scored counts as an opponent with one's own."""
    sonneborn_berger: float
    """Likewise, each multiplied by the points taken from that opponent."""
    meetings: tuple[Meeting, ...]

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def withdrawn(self) -> bool:
        return self.entrant.withdrawn


def tie_breaks(system: System) -> tuple[TieBreak, ...]:
    """In order. In a round robin everyone has the same opponents, so Buchholz says nothing."""
    rest: tuple[TieBreak, ...] = "sonneborn_berger", "wins"
    return ("buchholz", *rest) if system == "swiss" else rest


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, and then in order of entry."""
    meetings: dict[str, list[Meeting]] = {one.name: [] for one in tournament.entrants}
    for name, meeting in _meetings(tournament):
        meetings[name].append(meeting)
    points = {name: sum(one.points or 0.0 for one in own) for name, own in meetings.items()}
    rows = [_unplaced(one, meetings[one.name], points) for one in tournament.entrants]

    def merit(row: Standing) -> tuple[float, ...]:
        return row.points, *(getattr(row, name) for name in tie_breaks(tournament.system))

    rows.sort(key=merit, reverse=True)
    merits = list(map(merit, rows))
    return [row._replace(place=merits.index(merit(row)) + 1) for row in rows]


def _meetings(tournament: Tournament) -> Iterator[tuple[str, Meeting]]:
    for slot, pairing in tournament.pairings():
        for side, name in enumerate(pairing.names):
            points = pairing.result.points(side) if pairing.result else None
            yield name, Meeting(slot, pairing, side, pairing.opponent(name), points)


def _unplaced(entrant: Entrant, meetings: list[Meeting], points: dict[str, float]) -> Standing:
    games = [one.points for one in meetings if one.opponent and one.points is not None]
    counted = [
        (points[one.opponent or entrant.name], one.points)
        for one in meetings
        if one.points is not None and (one.opponent or one.points)
    ]
    return Standing(
        place=0,
        entrant=entrant,
        points=float(points[entrant.name]),
        played=len(games),
        wins=games.count(1),
        draws=games.count(0.5),
        losses=games.count(0),
        buchholz=sum((theirs for theirs, _taken in counted), 0.0),
        sonneborn_berger=sum((theirs * taken for theirs, taken in counted), 0.0),
        meetings=tuple(meetings),
    )
