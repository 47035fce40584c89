"""The buttons and Game-menu items of Scrabble, and what each does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.word_list_judge import WordListJudge
from qtgames.common.i18n import _, ngettext
from qtgames.games.values import Phase
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.scrabble.tiles_tab import TilesTab
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import action


class ScrabbleActions:
    def __init__(
        self,
        board: Board,
        editor: PlayEditor,
        judge: WordListJudge,
        tiles: TilesTab,
        *,
        edit: Callable[[Callable[[], object]], None],
        redraw: Callable[[], None],
    ) -> None:
        """``edit`` makes a change and shows it, or says why it cannot be made."""
        self._board, self._editor, self._judge, self._tiles = board, editor, judge, tiles
        self._edit, self._redraw = edit, redraw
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
        self.clear = make(_("C&lear Board"), partial(board.moved.emit, "clear"))
        self.sort = make(_("Sort Rac&k"), editor.sort, "Ctrl+Shift+U")
        self.look_up = make(_("Look Up a Word"), self._look_up, "Ctrl+F")
        self.own_list = make(
            _("Use a Word List\u2026"), lambda: board.job_wanted.emit(self._use_list)
        )
        self.built_in = make(_("Use the Built-in Dictionary"), self._drop_list)
        board.buttons += [self.shuffle, self.undo, self.swap, self.pass_, self.done, self.clear]
        board.commands += [self.sort, self.look_up, self.own_list, self.built_in]

    def _make(self, text: str, do: Callable[[], object], keys: str = "", tip: str = "") -> QAction:
        made = action(self._board, text, partial(self._edit, do), keys)
        made.setAutoRepeat(False)
        if tip:
            shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(f"{tip} ({shown})")
        return made

    def refresh(self, *, hosting: bool) -> None:
        editor, over = self._editor, self._editor.state.phase is Phase.OVER
        for one, visible, enabled in (
            (self.shuffle, not over, editor.can_arrange),
            (self.undo, not over, editor.can_undo),
            (self.swap, not over, editor.can_swap),
            (self.pass_, not over, editor.can_move),
            (self.done, not over, editor.can_finish),
            (self.clear, over, hosting),
            (self.sort, not over, editor.can_arrange),
            (self.own_list, True, hosting),
            (self.built_in, self._judge.in_force, hosting),
        ):
            one.setVisible(visible)
            one.setEnabled(enabled)

    def finish_turn(self) -> None:
        if move := self._editor.finish_turn(self._judge.vet):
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

    def _look_up(self) -> None:
        self._board.panel_wanted.emit(self._tiles)
        self._tiles.query.setFocus()
        self._tiles.query.selectAll()

    async def _use_list(self) -> None:
        board, judge = self._board, self._judge
        kinds = {_("Word lists"): [".txt", ".dic", ".csv", ".tsv", ".lst"]}
        path = await dialogs.ask_file(board, _("Use a Word List"), kinds)
        reading = _("Reading {name}\u2026").format(name=path.name)
        await dialogs.with_progress(board, reading, judge.load(path))
        if self._editor.state.options.judge != "host":
            board.options_chosen.emit({"judge": "host"})
        count = len(judge.words)
        text = ngettext("{name} judges: {count} word.", "{name} judges: {count} words.", count)
        board.said.emit(text.format(name=judge.name, count=f"{count:,}"))
        self._redraw()

    def _drop_list(self) -> None:
        self._judge.forget()
        self._board.options_chosen.emit({"judge": "dictionary"})
