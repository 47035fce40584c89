"""The Scrabble board as the table sees it: it joins the play editor to what shows it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent, QResizeEvent

from qtgames.client.scrabble import narration
from qtgames.client.scrabble.breakdown import breakdown_of, hint_points
from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.word_list_judge import WordListJudge
from qtgames.client.values import Choice
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.scrabble.rules.board import letter_at
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import FULL_SET
from qtgames.games.values import Phase
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.scrabble import keys
from qtgames.ui.boards.scrabble.actions import ScrabbleActions
from qtgames.ui.boards.scrabble.blank import BlankDialog
from qtgames.ui.boards.scrabble.canvas import Canvas
from qtgames.ui.boards.scrabble.layout import ASPECT
from qtgames.ui.boards.scrabble.side_panel import SidePanel
from qtgames.ui.toolkit import dialogs

_GAP = 8
_SIDE_WIDTHS = (172, 250)


class ScrabbleBoard(Board):
    has_takeback = True
    hosts_moves = GAME.host_moves
    extra_room = QSize(160, 80)

    def __init__(self) -> None:
        super().__init__()
        self.editor, self.judge = PlayEditor(), WordListJudge(self.moved.emit)
        self.canvas, self.side = Canvas(self.editor, self), SidePanel(self.judge, self)
        self.moves = ScrabbleActions(
            self, self.editor, self.judge, self.side, edit=self.edit, redraw=self.refresh
        )
        self._asking: BlankDialog | None = None
        judge = self.judge
        self.destroyed.connect(lambda: judge.close())
        self.canvas.edited.connect(self._edited)
        self.canvas.objected.connect(self.objected)
        self.side.left.connect(self.setFocus)
        self.side.judging.answered.connect(self.moved)
        self.side.hints.chosen.connect(lambda move: self.edit(partial(self.editor.try_out, move)))
        self.side.hints.taken.connect(lambda: self.edit(self.moves.finish_turn))

    # From the game

    def view_changed(self, before: View | None, view: View) -> None:
        editor = self.editor
        moment, board, drafted = editor.moment, editor.board, editor.draft
        editor.follow(view, live=self.live, shared=self.shared)
        play = editor.state.pending or editor.state.last_play
        if before is not None and play is not None:
            new = (at for at in play.draft if not letter_at(board, at) and at not in drafted)
            self.canvas.drop_in(list(new))
        if editor.moment != moment:
            if self.side.hints.isAncestorOf(self.focusWidget()):
                self.setFocus()
            self.side.hints.show_hints((), ())
        self.refresh()
        if editor.moment != moment:
            last = GAME.moves(editor.state)[-1:]
            said = [f"{line.player}: {line.text}, {line.points or 0}." for line in last]
            status = view.status.rstrip(".") + "."
            self.announce(" ".join([*said, status, narration.spoken_rack(editor)]).strip())

    def refused(self, move: str, reason: str) -> None:
        self.editor.refused(move)
        self.judge.refused()
        self.refresh()
        self.announce(reason)

    def show_clock(self, left_s: float | None) -> None:
        whose = (self.view.turn if self.view else None) or ""
        limit_s = self.editor.state.options.turn_seconds
        self.side.countdown.show_time(whose, left_s if self.live else None, limit_s)

    def show_hints(self, hints: Sequence[Hint]) -> None:
        editor = self.editor
        if editor.covered:
            self.objected.emit(_("Show your tiles first."))
        elif hints:
            points = (hint_points(editor.state, hint.move) for hint in hints)
            self.side.hints.show_hints(hints, ["" if one is None else str(one) for one in points])
            self.side.hints.plays.setFocus()
            self.refresh()
            super().show_hints(hints)

    def question(self, view: View) -> Question | None:
        state: ScrabbleState = view.state
        if state.takeback is None or state.seat_of(view.key) not in state.takeback.waiting:
            return None
        return Question(
            view.status, (Choice("accept", _("&Accept")), Choice("decline", _("&Decline")))
        )

    def restyle(self) -> None:
        self.side.restyle()
        self.side.breakdown.show_breakdown(self.side.breakdown.breakdown)
        self.update()

    def refresh(self) -> None:
        """Bring everything on show into line with the editor."""
        editor, state, side = self.editor, self.editor.state, self.side
        hosting = self.live and self.view is not None and self.view.hosting
        if self.view is not None:
            self.judge.follow(self.view, hosting=hosting)
        self.moves.refresh(hosting=hosting)
        judged = state.pending if hosting and not self.judge.in_force else None
        if judged is None and side.judging.isAncestorOf(self.focusWidget()):
            self.setFocus()
        side.judging.show_play(judged)
        side.breakdown.offer_help(editor.playing)
        side.breakdown.setVisible(judged is None and not side.hints.isVisibleTo(side))
        breakdown = breakdown_of(
            editor, self.judge.words_for_drafts(state) if editor.draft else None
        )
        if breakdown != side.breakdown.breakdown:
            side.breakdown.show_breakdown(breakdown)
        waiting = state.phase is Phase.WAITING
        side.counts.setVisible(state.phase is not Phase.OVER or state.ending != "out")
        side.counts.show_counts(
            len(FULL_SET) if waiting else state.bag_count, state.unseen(editor.visible_tiles)
        )
        side.look_up()
        watching = self.live and state.phase is Phase.PLAYING and not editor.playing
        self.canvas.notice = _("You are watching") if watching else ""
        self.canvas.pointer.check()
        self.canvas.update()
        if self._asking is not None and not editor.needs_letter:
            self._asking.reject()

    # From the person

    def edit(self, change: Callable[[], object]) -> None:
        """Make a change in the editor and show it, or say why it cannot be made."""
        try:
            change()
        except IllegalMove as error:
            self.refresh()
            self.objected.emit(str(error))
            self.announce(str(error))
        else:
            self._edited()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in keys.ENTER:
            self.edit(lambda: event.setAccepted(keys.press(self.editor, event)))
        elif self.side.judging.isVisible():
            self.side.judging.words.setFocus()
        elif not event.isAutoRepeat():
            self.edit(self.moves.finish_turn)

    def _edited(self) -> None:
        editor = self.editor
        self.refresh()
        breakdown = (
            self.side.breakdown.breakdown.spoken
            if editor.draft or editor.swapping is not None
            else ""
        )
        caret = narration.spoken_caret(editor)
        text = " ".join(
            filter(None, [caret and f"{caret}.", breakdown, narration.spoken_rack(editor)])
        )
        if text != self.accessibleDescription():
            self.announce(text)
        if editor.needs_letter and self._asking is None:
            self._asking = BlankDialog(self)
            self.job_wanted.emit(partial(self._name_blank, self._asking))

    async def _name_blank(self, dialog: BlankDialog) -> None:
        try:
            await dialogs.shown(dialog)
        finally:
            self._asking = None
        self.editor.name_blank(dialog.letter)
        self._edited()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The board keeps its shape, and the panel stays close beside it."""
        width, (least, most) = self.width(), _SIDE_WIDTHS
        least = max(least, self.fontMetrics().averageCharWidth() * 22)
        board = min(width - least - _GAP, round(self.height() * ASPECT))
        side = min(max(most, least), width - board - _GAP)
        left = (width - board - _GAP - side) // 2
        self.canvas.setGeometry(left, 0, board, self.height())
        layout = self.canvas.layout_now()
        spare = max(0, min(round(layout.board.frame.top()), (self.height() - 400) // 2))
        self.side.setGeometry(left + board + _GAP, spare, side, self.height() - 2 * spare)

    def sizeHint(self) -> QSize:
        return QSize(800, 640)

    def minimumSizeHint(self) -> QSize:
        return QSize(520, 380)
