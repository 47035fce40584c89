"""A window that steps through a game, with a slider and the arrow keys."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QSlider

from qtgames.client.replay import RecordPlayback
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry, title
from qtgames.games.record import Record
from qtgames.ui.boards.text import board_for
from qtgames.ui.menus.shared import SharedMenus
from qtgames.ui.navigator import Navigator
from qtgames.ui.table.action_bar import step_button
from qtgames.ui.table.chat import Log
from qtgames.ui.table.commands import export_record
from qtgames.ui.table.layout import TableLayout
from qtgames.ui.table.moves import MoveList
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.status import StatusLine
from qtgames.ui.table.tabs import SideTabs
from qtgames.ui.toolkit.icons import line_icon
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import STRETCH, Item, action, column, label, panel, row
from qtgames.ui.toolkit.window import Window


class _Timeline(QSlider):
    """A click goes straight to that place, where a plain slider would go a page towards it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round(self.maximum() * event.position().x() / self.width()))
        super().mousePressEvent(event)


class Viewer(Window):
    def __init__(self, navigator: Navigator, name: str, game: str, record: Record) -> None:
        board = board_for(game)
        super().__init__("viewer", QSize(920, 720) + board.extra_room)
        self.jobs = Jobs(self)
        self._replay = RecordPlayback(game, record)
        self.set_title(name, title(game))
        self.board, self.status = board, StatusLine()
        self.board.live = False
        self.players, self.moves, self.counter = (
            PlayerList(),
            MoveList(board.listed_move),
            label(muted=True),
        )
        self.slider = _Timeline(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(self._replay) - 1)
        self.slider.setAccessibleName(_("Move"))
        self._lay_out(record.warnings)
        export = partial(export_record, self, game, record.state, name.rpartition(".")[0] or name)
        exporting = action(self, _("&Export Record\u2026"), lambda: self.jobs.run(export), "Ctrl+E")
        exporting.setVisible(bool(entry(game).records))
        menus = SharedMenus(navigator, self, self.jobs)
        menus.fill_file(
            [exporting], [action(self, _("Show &Lobby"), navigator.show_lobby, "Ctrl+L")]
        )
        menus.add(_("&Game")).addActions([*self._steps.values(), *board.actions()])
        menus.fill_settings()
        menus.fill_help(game)
        board.moves_reworded.connect(self.moves.reword)
        self.moves.show_moves(self._replay.moves)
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
            "first": step(_("&First Position"), "Home", -len(self._replay)),
            "previous": step(_("&Previous Move"), "Left", -1),
            "next": step(_("&Next Move"), "Right", 1),
            "last": step(_("&Last Position"), "End", len(self._replay)),
        }
        buttons = [step_button(one) for one in self._steps.values()]
        self.counter.setMinimumWidth(self.fontMetrics().horizontalAdvance("000 / 000"))
        controls = row(*buttons[:2], (self.slider, 1), *buttons[2:], self.counter, spacing=4)
        tabs = SideTabs()
        if self._replay.moves:
            tabs.add(_("Moves"), self.moves)
        for name, page in self.board.side_tabs.items():
            tabs.add(name, page)
        if warnings:
            log = Log(_("Warnings"))
            for warning in warnings:
                log.add((warning, "plain"))
            tabs.add(_("Warnings"), log)
            tabs.bring_up(log)
        under = panel(column(self.status, controls, spacing=0))
        side: list[Item] = [self.players, (tabs, 1) if tabs.count() else STRETCH]
        side += filter(None, [self.board.side_panel])
        whole = TableLayout(self.board, self.board, under, *side)
        whole.height_changed.connect(self.players.fit)
        self.splitters = [whole.splitter]
        self.setCentralWidget(whole)

    def _restyle(self) -> None:
        for icon, one in self._steps.items():
            one.setIcon(line_icon(icon))
        self._show()

    def _show(self) -> None:
        position = self.slider.value()
        view = self._replay.view(position)
        self.board.show_view(view)
        self.status.show_status(view.status, position)
        self.counter.setText(f"{position} / {self.slider.maximum()}")
        self.players.show_players(self._replay.roster(view), self.board.badge)
        self.moves.select(self._replay.last_row(position), quietly=True)

    def _on_move_chosen(self) -> None:
        if items := self.moves.selectedItems():
            row = self.moves.indexOfTopLevelItem(items[0])
            self.slider.setValue(self._replay.position_after(row))
