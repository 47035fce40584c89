"""A window that steps through a game, reviews it, and lets other moves be tried."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from qtgames.client.replay import RecordPlayback
from qtgames.client.review.fair_play import require_fair
from qtgames.client.review.game_review import VERDICT_NAMES, GameReview
from qtgames.client.review.trial import Trial
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game, title
from qtgames.games.record import Record
from qtgames.ui.boards.text import board_for
from qtgames.ui.menus.shared import SharedMenus
from qtgames.ui.navigator import Navigator
from qtgames.ui.table.chat import Log
from qtgames.ui.table.commands import export_record
from qtgames.ui.table.layout import TableLayout
from qtgames.ui.table.moves import MoveList
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.status import StatusLine
from qtgames.ui.table.tabs import SideTabs
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import column, literal, panel
from qtgames.ui.toolkit.window import Window
from qtgames.ui.viewer.advice import AdviceSheet
from qtgames.ui.viewer.controls import Controls
from qtgames.ui.viewer.menus import ViewerCommands, ViewerMenus
from qtgames.ui.viewer.review_panel import ReviewPanel, SummaryLog
from qtgames.ui.viewer.verdicts import verdict_icon


class Viewer(Window):
    def __init__(
        self, navigator: Navigator, name: str, game: str, records: Sequence[Record]
    ) -> None:
        """``records`` are a file's games and variations, of which the first is shown."""
        board = board_for(game)
        super().__init__("viewer", QSize(980, 760) + board.extra_room)
        self.set_title(name, title(game))
        self.jobs = Jobs(self)
        self._navigator, self._name, self._game, self._records = navigator, name, game, records
        self._replay = RecordPlayback(game, records[0])
        self.review: GameReview | None = None
        self.trial: Trial | None = None
        self._reviewing: asyncio.Task[None] | None = None
        self.board, self.status, self.advice = board, StatusLine(), AdviceSheet(board)
        self.players, self.moves = PlayerList(), MoveList(board.listed_move)
        self.lines, self.summary, self.tabs = QComboBox(), SummaryLog(), SideTabs()
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.warnings = Log(_("Warnings"))
        self.menus = menus = ViewerMenus(self, game, self._commands())
        self.controls = Controls(self.status, board.buttons, menus.end_trial, self._step)
        self.slider = self.controls.timeline
        self.panel = ReviewPanel(menus.cancel, menus.buttons, board.listed_move)
        self._lay_out()
        menus.fill(SharedMenus(navigator, self, self.jobs), self.controls.steps.values(), board)
        self._connect()
        self._open_line()

    def _commands(self) -> ViewerCommands:
        return ViewerCommands(
            review=lambda engine: self._attempt(partial(self._begin_review, engine)),
            cancel=self._stop_review,
            next_mistake=self._go_to_mistake,
            show_me=partial(self._attempt, self._show_line),
            try_moves=partial(self._attempt, self._begin_trial),
            end_trial=self._end_trial,
            play_on=partial(self.jobs.run, self._play_on),
            export=partial(self.jobs.run, self._export),
            show_lobby=self._navigator.show_lobby,
        )

    def _lay_out(self) -> None:
        self.lines.addItems([record.title or str(n) for n, record in enumerate(self._records, 1)])
        self.lines.setAccessibleName(_("Game or variation"))
        self.lines.setMinimumContentsLength(10)
        self.lines.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.notes.setAccessibleName(_("Notes"))
        self.notes.setMaximumHeight(4 * self.fontMetrics().lineSpacing() + 16)
        self.tabs.add(_("Moves"), self.moves)
        self.tabs.add(_("Summary"), self.summary, offered=False)
        for name, page in self.board.side_tabs.items():
            self.tabs.add(name, page)
        self.tabs.add(_("Warnings"), self.warnings, offered=False)
        side = self.lines, self.players, self.panel, self.notes, (panel(column(self.tabs)), 1)
        whole = TableLayout(
            self,
            self.board,
            self.board,
            self.controls,
            *side,
            *filter(None, [self.board.side_panel]),
            moved_aside=self.controls.stack,
        )
        whole.height_changed.connect(self.players.fit)
        self.splitters = [whole.splitter]
        self.lines.setVisible(len(self._records) > 1)

    def _connect(self) -> None:
        self.lines.currentIndexChanged.connect(self._open_line)
        self.moves.itemSelectionChanged.connect(self._on_move_chosen)
        self.slider.valueChanged.connect(self._end_trial)
        self.board.moves_reworded.connect(self.moves.reword)
        self.board.moves_reworded.connect(self._show)
        self.board.moved.connect(self._try)
        self.board.said.connect(self.status.remark)
        self.board.objected.connect(partial(self.status.remark, refusal=True))
        self.board.job_wanted.connect(self.jobs.run)
        theme().changed.connect(self._show)

    def _attempt(self, command: Callable[[], object]) -> None:
        try:
            command()
        except Error as error:
            self.status.remark(str(error), refusal=True)

    # The record

    @property
    def _record(self) -> Record:
        return self._records[self.lines.currentIndex()]

    def _open_line(self) -> None:
        self._stop_review()
        self._replay, self.review = RecordPlayback(self._game, self._record), None
        self._list_moves()
        self.tabs.offer(self.moves, bool(self._replay.moves))
        self.warnings.empty()
        for warning in self._record.warnings:
            self.warnings.add((warning, "plain"))
        self.tabs.offer(self.warnings, bool(self._record.warnings))
        self.tabs.bring_up(self.warnings)
        self.slider.blockSignals(True)
        self.slider.setMaximum(len(self._replay) - 1)
        self.slider.setValue(self.slider.maximum())
        self.slider.blockSignals(False)
        self._end_trial()
        self._show_review()

    def _list_moves(self) -> None:
        """With no marks."""
        self.moves.show_moves(())
        self.moves.show_moves(self._replay.moves)

    async def _export(self) -> None:
        await export_record(
            self, self._game, self._record, self._name.rpartition(".")[0] or self._name
        )

    def _on_move_chosen(self) -> None:
        if items := self.moves.selectedItems():
            position = self._replay.position_after(self.moves.indexOfTopLevelItem(items[0]))
            self.trial = None
            self.slider.setValue(min(position, self.slider.maximum()))
            self._show()

    def _step(self, by: int) -> None:
        if self.trial is None:
            self.slider.setValue(self.slider.value() + by)
            return
        for _step in range(abs(by)):
            self.trial.redo() if by > 0 else self.trial.undo()
        self._show()

    # The review

    def _begin_review(self, engine: str) -> None:
        self._require_fair()
        self._stop_review()
        if self.review is None or self.review.engine != engine:
            self.review = GameReview(self._game, self._record.state, engine)
            self._list_moves()
        review = self.review
        self._reviewing = self.jobs.run(partial(review.run, self._show_review))
        self._reviewing.add_done_callback(self._on_review_ended)
        self._show_review()

    def _require_fair(self) -> None:
        require_fair(self._game, self._record.state, self._navigator.members())

    def _stop_review(self) -> None:
        if self._reviewing is not None:
            self._reviewing.cancel()
            self._on_review_ended(self._reviewing)

    def _on_review_ended(self, task: asyncio.Task[None]) -> None:
        if task is self._reviewing and self.isVisible():
            self._reviewing = None
            self._show()

    def _go_to_mistake(self) -> None:
        me = self._navigator.typed_name.strip()
        if self.review and (position := self.review.next_error(self.slider.value(), me)):
            self.slider.setValue(position)
            self._end_trial()

    def _show_review(self) -> None:
        review = self.review
        self.slider.show_review(review.players if review else (), review.moves if review else ())
        self.summary.show_review(review)
        self.tabs.offer(self.summary, review is not None)
        self.tabs.setVisible(any(map(self.tabs.isTabVisible, range(self.tabs.count()))))
        for move in review.moves if review else ():
            if verdict := move.appraisal.verdict:
                row = self._replay.row_of(move.position, move.move)
                self.moves.mark(row, verdict_icon(verdict), VERDICT_NAMES[verdict])
        self._show()

    # Other moves

    def _new_trial(self) -> Trial:
        """From the position on show, or if a mistake led to it, from just before that."""
        position = self.slider.value()
        move = self.review.at(position) if self.review else None
        return Trial(self._replay, position - bool(move and move.appraisal.is_error))

    def _begin_trial(self) -> None:
        self.trial = self._new_trial()
        self._show()
        self.board.setFocus()

    def _show_line(self) -> None:
        """The better move and what follows it, or else how the move that was made is punished."""
        if self.review and (move := self.review.at(self.slider.value())):
            appraisal, trial = move.appraisal, Trial(self._replay, move.position - 1)
            if appraisal.punishment and not appraisal.line:
                trial.play(move.move)
                trial.lay_out(appraisal.punishment)
            else:
                trial.lay_out((appraisal.best or move.move, *appraisal.line))
            self.trial = trial
            self._show()

    def _try(self, move: str) -> None:
        if self.trial is None:
            return
        try:
            self.trial.play(move)
        except Error as error:
            self.board.refused(move, str(error))
            if self.board.shows_refusals:
                self.status.remark(str(error), refusal=True)
        else:
            self._show()

    def _end_trial(self) -> None:
        self.trial = None
        self._show()
        if not self.moves.hasFocus():
            self.slider.setFocus()

    async def _play_on(self) -> None:
        self._require_fair()
        state = (self.trial or self._new_trial()).state
        sides = [player.name for player in load_game(self._game).playing(state)]
        sides.sort(key=lambda name: name != self._navigator.typed_name.strip())
        chosen = 0
        if len(sides) > 1:
            question = _("Whose side will you take? The computer plays the rest.")
            chosen = await dialogs.choose(self, question, *map(literal, sides))
        await self._navigator.play_from(self._game, state, sides[chosen])

    # Showing

    def _show(self) -> None:
        position, trial, review = self.slider.value(), self.trial, self.review
        view = trial.view if trial else self._replay.view(position)
        move = review.at(position) if review else None
        self.board.live = trial is not None
        self.board.show_view(view)
        shown = move if trial is None else None
        self.advice.show_advice(self._replay.view(position - 1) if shown else None, shown)
        status = _("Trying moves: {status}").format(status=view.status) if trial else view.status
        self.status.show_status(status, (position, trial and trial.made))
        self.controls.show_position(position, trial)
        self.players.show_players(self._replay.roster(view), self.board.badge)
        self.moves.select(self._replay.last_row(position), quietly=True)
        running = self._reviewing is not None
        self.panel.show_review(review, move, running=running)
        self.notes.setPlainText(self._record.notes.get(position, ""))
        self.notes.setVisible(position in self._record.notes)
        on_error = shown is not None and shown.appraisal.is_error
        self.menus.refresh(self._replay, review, trial, running=running, on_error=on_error)
