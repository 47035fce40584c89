"""The standings and the crosstable as rows of text, for a screen or a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.tournament.standings import Meeting, Standing, standings, tie_breaks
from qtgames.tournament.state import Slot, Tournament
from qtgames.tournament.wording import points_text, tie_break_title


class Cell(NamedTuple):
    text: str
    slots: tuple[Slot, ...] = ()
    """The pairings that it tells of."""


class Sheet(NamedTuple):
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    """One for each of the ``standings``. The first two cells are a number and the name."""


def standings_sheet(tournament: Tournament) -> Sheet:
    breaks = tie_breaks(tournament.system)
    headings = "#", _("Name"), _("Points"), _("Played"), *map(tie_break_title, breaks)

    def cells(row: Standing) -> tuple[Cell, ...]:
        numbers = row.points, row.played, *(getattr(row, name) for name in breaks)
        return tuple(map(Cell, (str(row.place), row.name, *map(points_text, numbers))))

    return Sheet(headings, tuple(map(cells, standings(tournament))))


def crosstable(tournament: Tournament) -> Sheet:
    """Rows are numbered. A round robin has a column for each opponent, and a Swiss for each round.

    There a cell has the points, and in brackets the row of the opponent.
    """
    rows = standings(tournament)
    numbers = {row.name: number for number, row in enumerate(rows, 1)}
    by_round = tournament.system == "swiss"
    columns = range(1, len(tournament.rounds if by_round else rows) + 1)

    def column(meeting: Meeting) -> int | None:
        return meeting.slot.round if by_round else numbers.get(meeting.opponent or "")

    def text(meeting: Meeting) -> str:
        points = "…" if meeting.points is None else points_text(meeting.points)
        if not by_round:
            return points
        if meeting.opponent is None:
            return _("{points} (bye)").format(points=points)
        return f"{points} ({numbers[meeting.opponent]})"

    def cells(row: Standing) -> tuple[Cell, ...]:
        found: dict[int | None, list[Meeting]] = {}
        for meeting in row.meetings:
            found.setdefault(column(meeting), []).append(meeting)
        middle = (
            Cell(" ".join(map(text, met)), tuple(one.slot for one in met))
            for met in (found.get(number, []) for number in columns)
        )
        return Cell(str(numbers[row.name])), Cell(row.name), *middle, Cell(points_text(row.points))

    # TRANSLATORS: the heading of a narrow column, short for "Round 3".
    titles = (_("R{round}").format(round=n) if by_round else str(n) for n in columns)
    return Sheet(("#", _("Name"), *titles, _("Points")), tuple(map(cells, rows)))


# The headings of a CSV file are not translated, since programs read them.


def standings_csv(tournament: Tournament) -> bytes:
    numbers = "points", "played", "wins", "draws", "losses", "buchholz", "sonneborn_berger"
    rows = (
        (
            *(row.place, row.name, row.entrant.author),
            *(getattr(row, name) for name in numbers),
            "yes" if row.withdrawn else "",
        )
        for row in standings(tournament)
    )
    return _csv(("place", "name", "author", *numbers, "withdrawn"), rows)


def games_csv(tournament: Tournament) -> bytes:
    """The points have a column each, because a spreadsheet takes 1-0 for a date."""
    rows = []
    for slot, pairing in tournament.pairings():
        points: list[str | float] = ["", ""]
        if result := pairing.result:
            points[: len(pairing.names)] = map(result.points, range(len(pairing.names)))
        cause = result.cause if result else ""
        rows.append((*slot, pairing.first, pairing.second or "", *points, cause))
    headings = "round", "table", "first", "second", "first_points", "second_points", "cause"
    return _csv(headings, rows)


def _csv(headings: Sequence[str], rows: Iterable[Sequence[str | float]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_field, row) for row in (headings, *rows))
    return text.getvalue().encode("utf-8-sig")


def _field(value: str | float) -> str:
    """Where decimals have a comma, spreadsheets split at semicolons, so one begins a cell too."""
    if not isinstance(value, str):
        return f"{value:.10g}"
    return ";".join(f"'{part}" if _is_formula(part) else part for part in value.split(";"))


def _is_formula(text: str) -> bool:
    return folded(text).lstrip('" ').startswith(("=", "+", "-", "@"))
