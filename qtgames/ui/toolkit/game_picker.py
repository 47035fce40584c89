"""Some games to pick from, over the chosen one's usual options."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from PySide6.QtWidgets import QWidget

from qtgames.client.options_draft import OptionsDraft
from qtgames.common.i18n import _
from qtgames.games.catalogue import GameEntry, entry
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.game_cards import Cards
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.options_form import OptionsDialog, OptionsForm, usual_draft
from qtgames.ui.toolkit.widgets import STRETCH, button, column, label, row, scrolling

_MOST_ROWS = 2


class GamePicker(QWidget):
    def __init__(self, jobs: Jobs, games: Mapping[str, GameEntry]) -> None:
        super().__init__()
        self.cards = Cards(games, "")
        self._blurb, self._area = label(muted=True, wrap=True), scrolling()
        self._more = button(_("Mo&re\u2026"), lambda: jobs.run(self._ask_for_more))
        self._more.setAccessibleName(_("More options"))
        self._area.setMinimumHeight(_MOST_ROWS * (self._more.sizeHint().height() + 8))
        options = row((self._area, 1), column(self._more, STRETCH))
        self.setLayout(column(self.cards, self._blurb, (options, 1), spacing=10))
        self.cards.picked.connect(self._show_game)
        self._show_game(self.cards.game)

    def checked_options(self) -> Mapping[str, Any]:
        """Raises the reason if they clash."""
        self.draft.checked()
        return self.draft.values

    def _show_game(self, game: str) -> None:
        self._blurb.setText(entry(game).blurb)
        self._show_options(usual_draft(game))

    def _show_options(self, draft: OptionsDraft) -> None:
        self.draft, form = draft, OptionsForm(draft, brief=True, explained=False)
        self._area.setWidget(form)
        self._more.setEnabled(draft.rows != draft.front_rows)
        for first, second in pairwise([self.cards.cards[draft.game], *form.inputs, self._more]):
            self.setTabOrder(first, second)

    async def _ask_for_more(self) -> None:
        draft = OptionsDraft(self.draft.game, self.draft.checked())
        await dialogs.accepted(OptionsDialog(self.window(), draft))
        self._show_options(draft)
