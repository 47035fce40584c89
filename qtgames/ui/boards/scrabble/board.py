"""The Scrabble board as the table sees it: it joins the desk to what shows it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent

from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.scrabble.rules.board import evaluate, letter_at
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.judging import verdict
from qtgames.games.scrabble.rules.notation import PLAY, parse_play
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import BLANK, FULL_SET
from qtgames.games.values import Phase
from qtgames.session.messages import Choice
from qtgames.ui import dialogs
from qtgames.ui.boards.base import Board, Question
from qtgames.ui.boards.scrabble import keys, typist
from qtgames.ui.boards.scrabble.actions import Actions
from qtgames.ui.boards.scrabble.blank import BlankDialog
from qtgames.ui.boards.scrabble.canvas import Canvas
from qtgames.ui.boards.scrabble.desk import Desk
from qtgames.ui.boards.scrabble.layout import ASPECT
from qtgames.ui.boards.scrabble.lexicon import Lexicon
from qtgames.ui.boards.scrabble.sheet import sheet_of
from qtgames.ui.boards.scrabble.side import Side

_GAP = 8
_SIDE_WIDTHS = (172, 250)
_RETRY_MS = 500


class ScrabbleBoard(Board):
    has_takeback = True
    hosts_moves = GAME.host_moves
    extra_room = QSize(160, 80)

    def __init__(self) -> None:
        super().__init__()
        self.desk, self.lexicon = Desk(), Lexicon()
        self.canvas, self.side = Canvas(self.desk, self), Side(self.lexicon, self)
        self.moves = Actions(self)
        self._asking: BlankDialog | None = None
        self._answered: object = None
        self._verdict_due = QTimer(self, singleShot=True)
        self._verdict_due.timeout.connect(self._give_verdict)
        self.canvas.edited.connect(self._edited)
        self.canvas.objected.connect(self.objected)
        self.side.left.connect(self.setFocus)
        self.side.jury.answered.connect(self.moved)
        self.side.hints.chosen.connect(lambda move: self.edit(partial(self._try_out, move)))
        self.side.hints.taken.connect(lambda: self.edit(self.moves.finish_turn))

    # From the game

    def view_changed(self, before: View | None, view: View) -> None:
        desk = self.desk
        moment, board, drafted = desk.moment, desk.board, desk.draft
        desk.follow(view, live=self.live, shared=self.shared)
        play = desk.state.pending or desk.state.last_play
        if before is not None and play is not None:
            new = (at for at in play.draft if not letter_at(board, at) and at not in drafted)
            self.canvas.drop_in(list(new))
        if desk.moment != moment:
            if self.side.hints.isAncestorOf(self.focusWidget()):
                self.setFocus()
            self.side.hints.show_hints((), ())
        self.refresh()
        if desk.moment != moment:
            last = GAME.moves(desk.state)[-1:]
            said = [f"{line.player}: {line.text}, {line.points or 0}." for line in last]
            status = view.status.rstrip(".") + "."
            self.announce(" ".join([*said, status, typist.spoken_rack(desk)]).strip())

    def refused(self, move: str, reason: str) -> None:
        if move == self.desk.sent:
            self.desk.sent = ""
            if not self.desk.paused:
                self.desk.take_up()
        self._answered = None
        self._verdict_due.start(_RETRY_MS)
        self.refresh()
        self.announce(reason)

    def show_clock(self, left_s: float | None) -> None:
        whose = (self.view.turn if self.view else None) or ""
        limit_s = self.desk.state.options.turn_seconds
        self.side.countdown.show_time(whose, left_s if self.live else None, limit_s)

    def show_hints(self, hints: Sequence[Hint]) -> None:
        desk = self.desk
        if desk.covered:
            self.objected.emit(_("Show your tiles first."))
        elif hints:
            board, values = desk.state.board, desk.state.options.values
            points = [
                str(evaluate(board, parse_play(board, hint.move), values).points)
                if PLAY.fullmatch(hint.move)
                else ""
                for hint in hints
            ]
            self.side.hints.show_hints(hints, points)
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
        self.side.sheet.show_sheet(self.side.sheet.sheet)
        self.update()

    def refresh(self) -> None:
        """Bring everything on show into line with the desk."""
        desk, state, side = self.desk, self.desk.state, self.side
        hosting = self.live and self.view is not None and self.view.hosting
        self.lexicon.follow(state, hosting=hosting)
        self.moves.refresh(hosting=hosting)
        judged = state.pending if hosting and not self.lexicon.in_force else None
        if judged is None and side.jury.isAncestorOf(self.focusWidget()):
            self.setFocus()
        side.jury.show_play(judged)
        side.sheet.offer_help(desk.playing)
        side.sheet.setVisible(judged is None and not side.hints.isVisibleTo(side))
        sheet = sheet_of(desk, self.lexicon.judging(state) if desk.draft else None)
        if sheet != side.sheet.sheet:
            side.sheet.show_sheet(sheet)
        waiting = state.phase is Phase.WAITING
        side.stock.setVisible(state.phase is not Phase.OVER or state.ending != "out")
        side.stock.show_stock(
            len(FULL_SET) if waiting else state.bag_count, state.unseen(desk.rack)
        )
        side.look_up()
        watching = self.live and state.phase is Phase.PLAYING and not desk.playing
        self.canvas.notice = _("You are watching") if watching else ""
        self.canvas.pointer.check()
        self.canvas.update()
        if self.lexicon.in_force and state.pending and not self._verdict_due.isActive():
            self._verdict_due.start(0)
        if self._asking is not None and BLANK not in desk.draft.values():
            self._asking.reject()

    def _give_verdict(self) -> None:
        desk = self.desk
        move = verdict(desk.state, self.lexicon.words) if self.lexicon.in_force else None
        if move is not None and not desk.paused and self._answered != desk.moment:
            self._answered = desk.moment
            self.moved.emit(move)

    # From the person

    def edit(self, change: Callable[[], object]) -> None:
        """Make a change at the desk and show it, or say why it cannot be made."""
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
            self.edit(lambda: event.setAccepted(keys.press(self.desk, event)))
        elif self.side.jury.isVisible():
            self.side.jury.words.setFocus()
        elif not event.isAutoRepeat():
            self.edit(self.moves.finish_turn)

    def _edited(self) -> None:
        desk = self.desk
        self.refresh()
        sheet = self.side.sheet.sheet.spoken if desk.draft or desk.swapping is not None else ""
        caret = typist.spoken_caret(desk)
        text = " ".join(filter(None, [caret and f"{caret}.", sheet, typist.spoken_rack(desk)]))
        if text != self.accessibleDescription():
            self.announce(text)
        if BLANK in desk.draft.values() and self._asking is None:
            self._asking = BlankDialog(self)
            self.job_wanted.emit(partial(self._name_blank, self._asking))

    async def _name_blank(self, dialog: BlankDialog) -> None:
        hand = self.desk.hand
        try:
            await dialogs.shown(dialog)
        finally:
            self._asking = None
        for square, laid in list(hand.laid.items()):
            if laid.letter == BLANK and dialog.letter:
                hand.lay(laid.tile, square, dialog.letter)
            elif laid.letter == BLANK:
                hand.recall([square])
        self._edited()

    def _try_out(self, move: str) -> None:
        """Lay a hint out as the draft, or choose its tiles for a swap."""
        desk = self.desk
        if desk.can_move:
            desk.caret = desk.swapping = None
            desk.hand.lay_out(parse_play(desk.board, move) if PLAY.fullmatch(move) else {})
            if move.startswith("swap "):
                desk.swapping = set()
                for kind in move.removeprefix("swap "):
                    typist.pick_for_swap(desk, kind)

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
