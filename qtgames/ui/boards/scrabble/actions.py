"""The buttons and Game-menu items of Scrabble, and what each does."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules.judging import most_swappable, unknown_words
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.values import Phase
from qtgames.ui import dialogs
from qtgames.ui.widgets import action

if TYPE_CHECKING:
    from qtgames.ui.boards.scrabble.board import ScrabbleBoard


class Actions:
    def __init__(self, board: ScrabbleBoard) -> None:
        self._board, self._desk, self._lexicon = board, board.desk, board.lexicon
        make = self._make
        self.shuffle = make(_("Shu&ffle"), self._shuffle, "Ctrl+U", _("Mix the tiles in the rack"))
        self.undo = make(_("&Undo"), self._undo, "Ctrl+Z", _("Return this turn's tiles"))
        self.swap = make(_("&Swap"), self._swap, "Ctrl+G", _("Choose tiles to change"))
        self.pass_ = make(_("Pass"), self._pass, "Ctrl+Shift+P", _("Give up this turn"))
        self.done = make(_("&Done"), self.finish_turn, "Ctrl+Return", _("Make this move"))
        self.done.setProperty("primary", True)
        # Elsewhere these keys mean "send", and must not play from the chat.
        self.done.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        board.addAction(self.done)
        self.clear = make(_("C&lear Board"), partial(board.moved.emit, "clear"))
        self.sort = make(_("Sort Rac&k"), lambda: self._desk.hand.sort(), "Ctrl+Shift+U")
        self.look_up = make(_("Look Up a Word"), self._look_up, "Ctrl+F")
        self.own_list = make(
            _("Use a Word List\u2026"), lambda: board.job_wanted.emit(self._use_list)
        )
        self.built_in = make(_("Use the Built-in Dictionary"), self._drop_list)
        board.buttons += [self.shuffle, self.undo, self.swap, self.pass_, self.done, self.clear]
        board.commands += [self.sort, self.look_up, self.own_list, self.built_in]

    def _make(self, text: str, do: Callable[[], object], keys: str = "", tip: str = "") -> QAction:
        made = action(self._board, text, partial(self._board.edit, do), keys)
        made.setAutoRepeat(False)
        if tip:
            shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(f"{tip} ({shown})")
        return made

    def refresh(self, *, hosting: bool) -> None:
        desk, over = self._desk, self._desk.state.phase is Phase.OVER
        swapping = desk.swapping is not None
        for one, visible, enabled in (
            (self.shuffle, not over, desk.can_arrange),
            (self.undo, not over, swapping or (desk.can_draft and bool(desk.draft))),
            (self.swap, not over, desk.can_move and most_swappable(desk.state) > 0),
            (self.pass_, not over, desk.can_move),
            (self.done, not over, desk.can_move and bool(desk.swapping or desk.draft)),
            (self.clear, over, hosting),
            (self.sort, not over, desk.can_arrange),
            (self.own_list, True, hosting),
            (self.built_in, self._lexicon.in_force, hosting),
        ):
            one.setVisible(visible)
            one.setEnabled(enabled)

    def finish_turn(self) -> None:
        desk = self._desk
        if not desk.can_move:
            if desk.can_draft and desk.draft:
                raise IllegalMove(
                    _("The game is paused.") if desk.paused else _("It is not your turn.")
                )
        elif desk.swapping:
            desk.hand.given_up = tuple(desk.swapping)
            self._send("swap " + "".join(sorted(tile.kind for tile in desk.swapping)))
        elif desk.draft:
            try:
                self._send(self._play())
            except IllegalMove:
                desk.take_up()
                raise

    def _play(self) -> str:
        desk, lexicon = self._desk, self._lexicon
        words, move = desk.scored().spellings, write_play(desk.board, desk.draft)
        if not (lexicon.in_force and len(desk.state.active) == 1):
            return move
        # Nobody judges for a lone player, so their own list is consulted here.
        if bad := unknown_words(words, lexicon.words):
            text = ngettext("{words} is not in {name}.", "{words} are not in {name}.", len(bad))
            raise IllegalMove(text.format(words=", ".join(bad), name=lexicon.name))
        return f"accept {move}"

    def _send(self, move: str) -> None:
        self._desk.sent = move
        self._board.moved.emit(move)
        self._board.setFocus()

    def _shuffle(self) -> None:
        self._desk.hand.shuffle(Random())

    def _undo(self) -> None:
        self._desk.swapping = None
        self._desk.take_up()

    def _swap(self) -> None:
        """Pressed again with tiles chosen, it makes the swap."""
        desk = self._desk
        if desk.swapping:
            self.finish_turn()
        else:
            desk.take_up()
            desk.caret, desk.swapping = None, set() if desk.swapping is None else None
            self._board.setFocus()

    def _pass(self) -> None:
        desk, moment = self._desk, self._desk.moment

        def give_up() -> None:
            if desk.moment == moment and desk.can_move:  # The clock runs on behind a question.
                self._undo()
                self._send("pass")

        async def ask() -> None:
            await dialogs.choose(self._board, _("Pass, and not play these tiles?"), _("&Pass"))
            self._board.edit(give_up)

        if desk.draft:
            self._board.job_wanted.emit(ask)
        else:
            give_up()

    def _look_up(self) -> None:
        self._board.side.query.setFocus()
        self._board.side.query.selectAll()

    async def _use_list(self) -> None:
        board, lexicon = self._board, self._lexicon
        await lexicon.choose(board)
        if self._desk.state.options.judge != "host":
            board.options_chosen.emit({"judge": "host"})
        count = len(lexicon.words)
        text = ngettext("{name} judges: {count} word.", "{name} judges: {count} words.", count)
        board.said.emit(text.format(name=lexicon.name, count=f"{count:,}"))
        board.refresh()

    def _drop_list(self) -> None:
        self._lexicon.forget()
        self._board.options_chosen.emit({"judge": "dictionary"})
