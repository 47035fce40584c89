"""The buttons and Game-menu items of Scrabble, and what each does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.common.i18n import _
from qtgames.games.values import Phase
from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Job
from qtgames.ui.toolkit.widgets import action


class ScrabbleActions:
    def __init__(
        self,
        board: Board,
        editor: PlayEditor,
        *,
        edit: Callable[[Callable[[], object]], None],
        look_up: Callable[[], None],
        show_words: Job,
    ) -> None:
        """``edit`` makes a change and shows it, or says why it cannot be made."""
        self._board, self._editor, self._edit = board, editor, edit
        make = self._make
        self.shuffle = make(_("Shu&ffle"), editor.shuffle, "Ctrl+U", _("Mix the tiles in the rack"))
        self.undo = make(_("&Undo"), editor.undo, "Ctrl+Z", _("Return this turn's tiles"))
        self.swap = make(_("&Swap"), self._swap, "Ctrl+G", _("Choose tiles to change"))
        self.pass_ = make(_("Pass"), self._pass, "Ctrl+Shift+P", _("Give up this turn"))
        self.done = make(_("&Done"), self.finish_turn, "Ctrl+Return", _("Make this move"))
        self.done.setProperty("primary", True)
        # Elsewhere these keys mean "send", and must not play from the chat.
        self.done.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        board.addAction(self.done)
        self.clear = make(_("Clear &Board"), partial(board.moved.emit, "clear"))
        self.sort = make(_("Sort Rac&k"), editor.sort, "Ctrl+Shift+U")
        self.look_up = make(_("Look Up a Word"), look_up, "Ctrl+F")
        self.word_list = make(_("&Word List\u2026"), partial(board.job_wanted.emit, show_words))
        self.challenge = make(_("&Challenge"), self._challenge, "Ctrl+D", _("Doubt the last play"))
        board.buttons += [self.challenge, self.shuffle, self.undo, self.swap, self.pass_]
        board.buttons += [self.done, self.clear]
        board.commands += [self.sort, self.look_up, self.word_list]

    def _make(self, text: str, do: Callable[[], object], keys: str = "", tip: str = "") -> QAction:
        made = action(self._board, text, partial(self._edit, do), keys)
        made.setAutoRepeat(False)
        if tip:
            shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(f"{tip} ({shown})")
        return made

    def refresh(self, *, hosting: bool, secret: bool) -> None:
        editor, over = self._editor, self._editor.state.phase is Phase.OVER
        for one, visible, enabled in (
            (self.shuffle, not over, editor.can_arrange),
            (self.undo, not over, editor.can_undo),
            (self.swap, not over, editor.can_swap),
            (self.pass_, not over, editor.can_move),
            (self.done, not over, editor.can_finish),
            (self.clear, over, hosting),
            (self.sort, not over, editor.can_arrange),
            (self.challenge, editor.state.words_are_secret, editor.can_challenge),
            (self.look_up, True, not secret),
        ):
            one.setVisible(visible)
            one.setEnabled(enabled)

    def finish_turn(self) -> None:
        if move := self._editor.finish_turn():
            self._send(move)

    def _send(self, move: str) -> None:
        self._board.moved.emit(move)
        self._board.setFocus()

    def _swap(self) -> None:
        """Pressed again with tiles chosen, it makes the swap."""
        editor = self._editor
        if editor.swapping:
            self.finish_turn()
        else:
            editor.toggle_swapping()
            self._board.setFocus()

    def _pass(self) -> None:
        editor, moment = self._editor, self._editor.moment

        def give_up(*, keep: bool = False) -> None:
            if editor.moment == moment and editor.can_move:  # The clock runs on behind a question.
                self._send(editor.pass_turn(keep=keep))

        async def ask() -> None:
            question = _("Pass, and not play these tiles?") if editor.draft else ""
            if warning := editor.pass_warning:
                choices = _("&Keep Tiles"), _("Change &Tiles")
                text = "\n\n".join(filter(None, (question, warning)))
                keep = await dialogs.choose(self._board, text, *choices) == 0
            else:
                await dialogs.choose(self._board, question, _("&Pass"))
                keep = False
            self._edit(partial(give_up, keep=keep))

        if editor.draft or editor.pass_warning:
            self._board.job_wanted.emit(ask)
        else:
            give_up()

    def _challenge(self) -> None:
        self._send(self._editor.challenge())
