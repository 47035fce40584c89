"""A window that steps through a game, with a slider and the arrow keys."""

from __future__ import annotations

import dataclasses
from bisect import bisect_left
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QSlider, QToolButton

from qtgames.client.view import view_of
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry, load_game, title
from qtgames.games.record import Record
from qtgames.session.state import Member, new_session_state
from qtgames.storage.records import suffixes
from qtgames.ui import dialogs
from qtgames.ui.boards.text import board_for
from qtgames.ui.icons import line_icon
from qtgames.ui.jobs import Jobs
from qtgames.ui.table.chat import Log
from qtgames.ui.table.commands import export_record
from qtgames.ui.table.moves import MoveList
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.status import StatusLine
from qtgames.ui.theme import theme
from qtgames.ui.widgets import action, column, label, panel, row, splitter, titled
from qtgames.ui.window import Window

if TYPE_CHECKING:
    from qtgames.ui.desktop import Desktop


async def choose_file(desktop: Desktop, parent: Window) -> None:
    kinds = {_("Saved games and records"): suffixes()}
    await desktop.open_file(await dialogs.ask_file(parent, _("Open"), kinds))


class _Timeline(QSlider):
    """A click goes straight to that place, where a plain slider would go a page towards it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round(self.maximum() * event.position().x() / self.width()))
        super().mousePressEvent(event)


class Viewer(Window):
    def __init__(self, desktop: Desktop, name: str, game: str, record: Record) -> None:
        board = board_for(game)
        super().__init__("viewer", QSize(920, 720) + board.extra_room)
        self.jobs = Jobs(self)
        self._game = load_game(game)
        self._states = self._game.replay(record.state)
        self._lines = self._game.moves(record.state)
        self._copy = replace(
            new_session_state(self._game, "", record.state.options, 0, Random(0)),
            members=tuple(Member(p.key, p.name, seated=True) for p in record.state.players),
        )
        self.set_title(name, title(game))
        self.board, self.status = board, StatusLine()
        self.board.live = False
        self.players, self.moves, self.counter = PlayerList(), MoveList(), label(muted=True)
        self.slider = _Timeline(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(self._states) - 1)
        self.slider.setAccessibleName(_("Move"))
        self._lay_out(record.warnings)
        export = partial(export_record, self, game, record.state, name.rpartition(".")[0] or name)
        exporting = action(self, _("&Export Record\u2026"), lambda: self.jobs.run(export), "Ctrl+E")
        exporting.setVisible(bool(entry(game).records))
        menus = desktop.menus(self, self.jobs)
        menus.fill_file([exporting], [action(self, _("Show &Lobby"), desktop.show_lobby, "Ctrl+L")])
        menus.add(_("&Game")).addActions(list(self._steps.values()))
        menus.fill_settings()
        menus.fill_help(game)
        self.moves.show_moves(self._lines)
        self.moves.itemSelectionChanged.connect(self._on_move_chosen)
        self.slider.setValue(self.slider.maximum())
        self.slider.valueChanged.connect(self._show)
        theme().changed.connect(self._restyle)
        self._restyle()
        self.slider.setFocus()

    def _lay_out(self, warnings: tuple[str, ...]) -> None:
        def step(text: str, keys: str, by: int) -> QAction:
            return action(self, text, lambda: self.slider.setValue(self.slider.value() + by), keys)

        self._steps = {
            "first": step(_("&First Position"), "Home", -len(self._states)),
            "previous": step(_("&Previous Move"), "Left", -1),
            "next": step(_("&Next Move"), "Right", 1),
            "last": step(_("&Last Position"), "End", len(self._states)),
        }
        buttons = [QToolButton(autoRaise=True) for _step in self._steps]
        for button, one in zip(buttons, self._steps.values(), strict=True):
            button.setDefaultAction(one)
            button.setAccessibleName(one.iconText())
        self.counter.setMinimumWidth(self.fontMetrics().horizontalAdvance("000 / 000"))
        controls = row(*buttons[:2], (self.slider, 1), *buttons[2:], self.counter, spacing=4)
        parts = [(titled(_("Players"), self.players), 110)]
        if self.board.has_move_list:
            parts.append((titled(_("Moves"), self.moves), 480))
        if warnings:
            log = Log(_("Warnings"))
            for warning in warnings:
                log.add((warning, "plain"))
            parts.append((titled(_("Warnings"), log), 110))
        side = splitter("side", Qt.Orientation.Vertical, *parts)
        middle = panel(column((self.board, 1), self.status, controls, spacing=4))
        whole = splitter("whole", Qt.Orientation.Horizontal, (middle, 640), (side, 260))
        whole.setStretchFactor(0, 1)
        self.splitters = [side, whole]
        self.setCentralWidget(panel(column(whole, margin=8)))

    def _restyle(self) -> None:
        for icon, one in self._steps.items():
            one.setIcon(line_icon(icon))
        self._show()

    def _moves_made(self, index: int) -> int:
        """The number of the last move that this position shows."""
        lines = self._game.moves(self._states[index])
        return lines[-1].number if lines else 0

    def _show(self) -> None:
        index = self.slider.value()
        copy = replace(self._copy, state=self._states[index], seq=index)
        view = view_of(self._game, copy, "", None)
        self.board.show_view(view)
        self.status.show_status(view.status, index)
        self.counter.setText(f"{index} / {self.slider.maximum()}")
        self.players.show_players(
            dataclasses.replace(view, host=None), copy, (), self.board.badge, ""
        )
        made = self._moves_made(index)
        self.moves.blockSignals(True)
        self.moves.select(sum(line.number <= made for line in self._lines) - 1)
        self.moves.blockSignals(False)

    def _on_move_chosen(self) -> None:
        if items := self.moves.selectedItems():
            number = self._lines[self.moves.indexOfTopLevelItem(items[0])].number
            places = range(len(self._states))
            self.slider.setValue(bisect_left(places, number, key=self._moves_made))
