"""The viewer's commands, the menus that hold them, and when each is on offer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from qtgames.client.replay import RecordPlayback
from qtgames.client.review.game_review import GameReview, has_review
from qtgames.client.review.trial import Trial
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry, load_game
from qtgames.games.values import Pace, Phase
from qtgames.storage.settings import load_settings
from qtgames.ui.boards.base import Board
from qtgames.ui.menus.shared import SharedMenus
from qtgames.ui.toolkit.widgets import action, literal
from qtgames.ui.toolkit.window import Window

_Command = Callable[[], object]


class ViewerCommands(NamedTuple):
    """What the window does for each."""

    review: Callable[[str], object]
    """Takes an engine's command, or nothing for the built-in one."""
    cancel: _Command
    next_mistake: _Command
    show_me: _Command
    try_moves: _Command
    end_trial: _Command
    play_on: _Command
    export: _Command
    show_lobby: _Command


class ViewerMenus:
    def __init__(self, window: Window, game: str, do: ViewerCommands) -> None:
        self._game = game
        self.review = action(window, _("&Review"), partial(do.review, ""), "Ctrl+R")
        self.cancel = action(window, _("&Cancel Review"), do.cancel)
        self.cancel.setIconText(_("Cancel"))
        self.next_mistake = action(window, _("Next &Mistake"), do.next_mistake, "Ctrl+Right")
        self.show_me = action(window, _("&Show Me"), do.show_me, "Ctrl+T")
        self.try_moves = action(window, _("&Try Moves"), do.try_moves, "Ctrl+Shift+T")
        self.end_trial = action(window, _("&Back to Game"), do.end_trial, "Ctrl+Backspace")
        self.play_on = action(window, _("Play From &Here"), do.play_on)
        self.buttons = self.review, self.next_mistake, self.show_me, self.try_moves, self.play_on
        for primary in (self.review, self.next_mistake, self.end_trial):
            primary.setProperty("primary", True)
        self._export = action(window, _("&Export Record\u2026"), do.export, "Ctrl+E")
        self._export.setVisible(bool(entry(game).records))
        self._lobby = action(window, _("Show &Lobby"), do.show_lobby, "Ctrl+L")
        self._engines = QMenu(_("Review &With"), window)
        self._review_with = do.review

    def _list_engines(self) -> None:
        self._engines.clear()
        engines = load_settings().engines if entry(self._game).engine_bot else {}
        for name, command in engines.items():
            chosen = partial(self._review_with, command)
            self._engines.addAction(action(self._engines, literal(name), chosen))
        self._engines.menuAction().setVisible(bool(engines))

    def fill(self, menus: SharedMenus, steps: Iterable[QAction], board: Board) -> None:
        menus.fill_file([self._export], [self._lobby])
        game = menus.add(_("&Game"))
        game.aboutToShow.connect(self._list_engines)
        self._list_engines()
        for group in (
            steps,
            (self.review, self._engines.menuAction(), self.cancel, self.next_mistake),
            (self.show_me, self.try_moves, *board.buttons, self.end_trial, self.play_on),
            board.actions(),
        ):
            game.addActions(list(group))
            game.addSeparator()
        menus.fill_settings()
        menus.fill_help(self._game)

    def refresh(
        self,
        replay: RecordPlayback,
        review: GameReview | None,
        trial: Trial | None,
        *,
        running: bool,
        on_error: bool,
    ) -> None:
        """``on_error`` says that the move on show is a mistake or a blunder."""
        to_review = has_review(self._game) and len(replay) > 1 and not (review and review.complete)
        turns = load_game(self._game).pace is Pace.TURNS
        playable = turns and any(one.phase is Phase.PLAYING for one in replay.states)
        has_errors = review is not None and review.next_error(0) is not None
        going_on = trial is None or trial.state.phase is Phase.PLAYING
        for command, visible, enabled in (
            (self.review, to_review and not running, True),
            (self.cancel, running, True),
            (self.next_mistake, review is not None, has_errors),
            (self.show_me, review is not None, on_error),
            (self.try_moves, playable, trial is None),
            (self.end_trial, trial is not None, True),
            (self.play_on, playable and bool(entry(self._game).bot), going_on),
        ):
            command.setVisible(visible)
            command.setEnabled(visible and enabled)
