"""Who is here: score, whose turn, clock, host and away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem

from qtgames.client.roster import RosterEntry
from qtgames.common.i18n import _
from qtgames.ui.toolkit.widgets import MUTED, Rows
from qtgames.ui.toolkit.wording import level_name

_MARK, _NAME, _NOTES, _SCORE = range(4)
_LEAST_HEIGHT = 64
_ROWS_SHOWN = 4
"""The list grows to show this many. Any more might not fit a small screen, and so may scroll."""


class _PlayerRow(NamedTuple):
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
        self._rows: list[_PlayerRow] = []

    @property
    def chosen(self) -> str | None:
        items = self.selectedItems()
        return items[0].text(_NAME) if items else None

    def show_players(
        self, roster: Sequence[RosterEntry], badge: Callable[[str], QIcon | None], clock: str
    ) -> None:
        rows = [
            _PlayerRow(
                "\u2605" if one.winner else "\u25b6" if one.to_move else "",
                one.name,
                ", ".join(_notes(one, clock)),
                "" if one.score is None else str(one.score),
                badge(one.name),
            )
            for one in roster
        ]
        if rows != self._rows:
            self._show(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header().setMaximumSectionSize(max(40, int(self.width() * 0.62)))
        super().resizeEvent(event)

    def _show(self, rows: list[_PlayerRow]) -> None:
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
            wanted = sum(map(self.sizeHintForRow, range(min(len(rows), _ROWS_SHOWN))))
            self.setMinimumHeight(max(_LEAST_HEIGHT, wanted + 2 * self.frameWidth()))
        self._rows = rows

    def _fill(self, item: QTreeWidgetItem, row: _PlayerRow) -> None:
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


def _notes(member: RosterEntry, clock: str) -> list[str]:
    notes = {
        clock: member.to_move,
        _("away"): not member.present,
        _("you"): member.at_this_screen,
        _("host"): member.host,
        _("watching"): not member.seated,
        level_name(member.level or "").lower(): member.level is not None,
    }
    return [note for note, holds in notes.items() if note and holds]
