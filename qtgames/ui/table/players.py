"""Who is here: score, whose turn, clock, host and away."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem

from qtgames.client.view import View
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.games.values import Pace
from qtgames.session.state import Member, SessionState
from qtgames.ui.widgets import MUTED, Rows
from qtgames.ui.wording import level_name

_MARK, _NAME, _NOTES, _SCORE = range(4)
_LEAST_HEIGHT = 64
_ROWS_IN_SIGHT = 4
"""The list grows to show this many. Any more might not fit a small screen, and so may scroll."""


class _Row(NamedTuple):
    mark: str
    name: str
    notes: str
    score: str
    badge: QIcon | None


class PlayerList(Rows):
    def __init__(self) -> None:
        super().__init__(_("Players"), columns=4, wide=_NOTES)
        self.setIconSize(QSize(18, 18))
        self.setMinimumHeight(_LEAST_HEIGHT)
        self._rows: list[_Row] = []

    @property
    def chosen(self) -> str | None:
        items = self.selectedItems()
        return items[0].text(_NAME) if items else None

    def show_players(
        self,
        view: View,
        copy: SessionState,
        here: Collection[str],
        badge: Callable[[str], QIcon | None],
        clock: str,
    ) -> None:
        members = {member.name: member for member in copy.listed}
        seats = list(view.seats)
        if load_game(view.game).pace is Pace.REALTIME:  # With no turns, the order says who leads.
            seats.sort(key=lambda name: -view.scores.get(name, 0))
        names = [*seats, *(name for name in view.members if name not in view.seats)]
        rows = [
            _Row(
                "\u2605" if name in view.winners else "\u25b6" if name == view.turn else "",
                name,
                ", ".join(_notes(members[name], view, name in here, clock)),
                str(view.scores.get(name, "")),
                badge(name),
            )
            for name in names
        ]
        if rows != self._rows:
            self._show(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header().setMaximumSectionSize(max(40, int(self.width() * 0.62)))
        super().resizeEvent(event)

    def _show(self, rows: list[_Row]) -> None:
        chosen = self.chosen
        if [row.name for row in rows] != [row.name for row in self._rows]:
            self.blockSignals(True)
            self.clear()
            self._rows = []
            for row in rows:
                item = QTreeWidgetItem(self)
                item.setTextAlignment(
                    _SCORE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
                item.setSelected(row.name == chosen)
            self.blockSignals(False)
        for index, row in enumerate(rows):
            line = self.topLevelItem(index)
            if line is not None and self._rows[index : index + 1] != [row]:
                self._fill(line, row)
        if len(rows) != len(self._rows):
            wanted = sum(map(self.sizeHintForRow, range(min(len(rows), _ROWS_IN_SIGHT))))
            self.setMinimumHeight(max(_LEAST_HEIGHT, wanted + 2 * self.frameWidth()))
        self._rows = rows

    def _fill(self, item: QTreeWidgetItem, row: _Row) -> None:
        font = self.font()
        font.setBold(bool(row.mark))
        for column in (_MARK, _NAME, _NOTES, _SCORE):
            item.setText(column, str(row[column]))
        for column in (_NAME, _SCORE):
            item.setFont(column, font)
        item.setSizeHint(_MARK, QSize(self.fontMetrics().height() + 6, 0))
        item.setIcon(_NAME, row.badge or QIcon())
        item.setData(_NOTES, MUTED, True)
        spoken = {"\u2605": _("winner"), "\u25b6": _("to move")}.get(row.mark, "")
        item.setData(_MARK, Qt.ItemDataRole.AccessibleTextRole, spoken)


def _notes(member: Member, view: View, here: bool, clock: str) -> list[str]:
    notes = {
        clock: member.name == view.turn,
        _("away"): not member.present,
        _("you"): here,
        _("host"): member.name == view.host,
        _("watching"): not member.seated,
        level_name(member.level or "").lower(): member.level is not None,
    }
    return [note for note, holds in notes.items() if note and holds]
