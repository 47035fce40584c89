"""The Scrabble board as the table sees it: it joins the play editor to what shows it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QKeyEvent

from qtgames.client.scrabble import narration
from qtgames.client.scrabble.blanks import marked_plays
from qtgames.client.scrabble.breakdown import breakdown_of, hint_points
from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.keyboard import KeyboardEntry
from qtgames.client.scrabble.questions import question_for, ruling_for
from qtgames.client.scrabble.table_words import TableWords
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.scrabble.rules.board import letter_at
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.tile_sets import plain
from qtgames.games.squares import Square
from qtgames.games.values import Phase
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.scrabble import keys
from qtgames.ui.boards.scrabble.actions import ScrabbleActions
from qtgames.ui.boards.scrabble.blank import BlankDialog
from qtgames.ui.boards.scrabble.canvas import Canvas
from qtgames.ui.boards.scrabble.display import ScrabbleDisplay
from qtgames.ui.boards.scrabble.layout import widest_at
from qtgames.ui.boards.scrabble.side_panel import SidePanel
from qtgames.ui.boards.scrabble.tiles_tab import TilesTab
from qtgames.ui.boards.scrabble.words_dialog import WordsDialog
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import column


class ScrabbleBoard(Board):
    has_takeback = True
    hosts_moves = GAME.host_moves
    extra_room = QSize(40, 80)
    shows_refusals = False  # It rewords them first.

    def __init__(self) -> None:
        super().__init__()
        self.editor = PlayEditor()
        self._entry = KeyboardEntry(self.editor)
        self._composed = keys.ComposedText(self, self._type)
        self.canvas = Canvas(self.editor, lambda square: self._words.definitions_at(square), self)
        self.side, self.tiles = SidePanel(self), TilesTab(self)
        self.tiles.hide()
        self.side_panel, self.side_tabs = self.side, {_("Tiles"): self.tiles}
        self.setLayout(column(self.canvas))
        self.moves = ScrabbleActions(
            self, self.editor, edit=self.edit, look_up=self._look_up, show_words=self._show_words
        )
        self._asking: BlankDialog | None = None
        self._refused = ""
        """The move that was just turned down, until anything else is done."""
        self.canvas.asked_about.connect(self._look_up)
        self.tiles.options_chosen.connect(self.options_chosen)
        self.side.news.allowed.connect(self._allow_refused)
        self.canvas.edited.connect(self._edited)
        self.canvas.released.connect(self.edit)
        self.tiles.left.connect(self.setFocus)
        self.side.left.connect(self.setFocus)
        self.side.judging.answered.connect(self.moved)
        self.side.hints.chosen.connect(lambda move: self.edit(partial(self.editor.try_out, move)))
        self.side.hints.taken.connect(lambda: self.edit(self.moves.finish_turn))

    @classmethod
    def display(cls) -> Board:
        return ScrabbleDisplay()

    @property
    def _hosting(self) -> bool:
        return self.live and self.view is not None and self.view.hosting

    @property
    def _words(self) -> TableWords:
        assert self.view is not None
        return TableWords(self.view, hosting=self._hosting)

    # From the game

    def view_changed(self, before: View | None, view: View) -> None:
        editor = self.editor
        moment, board, drafted = editor.moment, editor.board, editor.draft
        ruled = ruling_for(editor.state, editor.seat)
        editor.follow(view, live=self.live, shared=self.shared, ranks=self.personal.rack_order)
        play = editor.state.pending or editor.state.last_play
        if before is not None and play is not None:
            new = (at for at in play.draft if not letter_at(board, at) and at not in drafted)
            self.canvas.drop_in(list(new))
        if editor.moment != moment:
            self._refused = ""
            if self.side.hints.isAncestorOf(self.window().focusWidget()):
                self.setFocus()
            self.side.hints.show_hints((), ())
        self.refresh()
        if editor.moment != moment:
            last = GAME.moves(editor.state)[-1:]
            said = [f"{line.player}: {line.text}, {line.points or 0}." for line in last]
            if (ruling := ruling_for(editor.state, editor.seat)) and ruling != ruled:
                said.insert(0, f"{ruling.title}. {ruling.text}")
            status = view.status.rstrip(".") + "."
            self.announce(" ".join([*said, status, narration.spoken_rack(editor)]).strip())

    def refused(self, move: str, reason: str) -> None:
        reason = self.editor.refused(move, reason)
        self._refused = move
        self.refresh()
        self.objected.emit(reason)
        self.announce(reason)

    def listed_move(self, text: str) -> str:
        return marked_plays(text)

    def squares_of(self, view: View, move: str) -> Sequence[tuple[QRectF, str]]:
        try:
            draft = parse_play(view.state.board, move)
        except IllegalMove:
            return ()
        squares, corner = self.canvas.layout_now().board, self.canvas.pos()
        return [(squares.rect(at).translated(corner), plain(tile)) for at, tile in draft.items()]

    def widest_at(self, height: int) -> int:
        return widest_at(height)

    def show_hints(self, hints: Sequence[Hint]) -> None:
        editor = self.editor
        if editor.covered:
            self.objected.emit(_("Show your tiles first."))
        elif hints:
            points = (hint_points(editor.state, hint.move) for hint in hints)
            self.side.hints.show_hints(hints, ["" if one is None else str(one) for one in points])
            self.refresh()
            self.panel_wanted.emit(self.side)
            self.side.hints.plays.setFocus()
            super().show_hints([hints[0]._replace(text=marked_plays(hints[0].text))])

    def question(self, view: View) -> Question | None:
        return question_for(view)

    def restyle(self) -> None:
        self.side.breakdown.update()
        self.tiles.update()
        self.update()

    def refresh(self) -> None:
        """Bring everything on show into line with the editor."""
        editor, state, side = self.editor, self.editor.state, self.side
        words, tiles, hosting = self._words, state.options.tiles, self._hosting
        self.moves.refresh(hosting=hosting, secret=words.secret)
        self._composed.listen_to(self, tiles)
        judged = state.pending if hosting else None
        if judged is None and side.judging.isAncestorOf(self.window().focusWidget()):
            self.setFocus()
        if judged is not None and side.judging.isHidden():
            self.panel_wanted.emit(side)
        side.judging.show_play(judged)
        if offer := self._refused and words.offer_for_refused(self._refused):
            side.news.show_news(offer.label, can_allow=True)
        else:
            side.news.show_news(*ruling_for(state, editor.seat) or ())
        drafting = bool(editor.draft) or editor.swapping is not None
        side.show_breakdown(breakdown_of(editor, words), drafting=drafting)
        bag_count = len(tiles.full) if state.phase is Phase.WAITING else state.bag_count
        self.tiles.counts.show_counts(tiles, bag_count, state.unseen(editor.visible_tiles))
        self.tiles.keys.setVisible(editor.playing)
        self.tiles.show_words(words, tiles)
        if editor.playing and editor.rack.order:
            self.personal.rack_order = editor.rack.ranks
        watching = self.live and state.phase is Phase.PLAYING and not editor.playing
        self.canvas.notice = _("You are watching") if watching else ""
        self.canvas.pointer.check()
        self.canvas.update()
        if self._asking is not None and not editor.needs_letter:
            self._asking.reject()

    # From the person

    def edit(self, change: Callable[[], object]) -> None:
        """Make a change in the editor and show it, or say why it cannot be made."""
        self.said.emit("")
        self._refused = ""
        try:
            change()
        except IllegalMove as error:
            self.refresh()
            self.objected.emit(str(error))
            self.announce(str(error))
        else:
            self._edited()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keys.MODIFIERS:
            event.ignore()
        elif event.key() not in keys.ENTER:
            self.edit(lambda: event.setAccepted(keys.press(self.editor, self._entry, event)))
        elif self.side.judging.isVisible():
            self.side.judging.words.setFocus()
        elif not event.isAutoRepeat():
            self.edit(self.moves.finish_turn)

    def _type(self, text: str, blank: bool) -> None:
        self.edit(partial(self._entry.type, text, blank=blank))

    def _look_up(self, square: Square | None = None) -> None:
        """The word on that square, or at the caret. A second time, the word that crosses it."""
        words, caret = self._words, self.editor.caret
        if words.secret:
            self.objected.emit(_("In a game with challenges, no word can be looked up."))
            return
        square = square or (caret.square if caret else None)
        there = words.words_at(square) if square else []
        self.panel_wanted.emit(self.tiles)
        self.tiles.ask(next((word for word in there if word != self.tiles.query.text()), ""))

    def _allow_refused(self) -> None:
        """The play is laid out again, and Done then makes it."""
        if offer := self._words.offer_for_refused(self._refused):
            self.options_chosen.emit(offer.changes)
            self.edit(partial(self.editor.try_out, self._refused))
            self.setFocus()

    async def _show_words(self) -> None:
        assert self.view is not None
        dialog = WordsDialog(self, self.view, self._words, hosting=self._hosting)
        await dialogs.accepted(dialog)
        if changes := dialog.changes:
            self.options_chosen.emit(changes)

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
            self._asking = BlankDialog(self, editor.state.options.tiles)
            self.job_wanted.emit(partial(self._name_blank, self._asking))

    async def _name_blank(self, dialog: BlankDialog) -> None:
        try:
            await dialogs.shown(dialog)
        finally:
            self._asking = None
        self.editor.name_blank(dialog.letter)
        self._edited()

    def sizeHint(self) -> QSize:
        return QSize(580, 640)

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 310)
