"""File > History: past games with their results."""

import asyncio

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialogButtonBox, QTreeWidgetItem

from qtgames.client.unfinished import unfinished_games
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game, title
from qtgames.games.values import Pace, Phase
from qtgames.storage import history
from qtgames.storage.saves import SavedGame
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import MUTED, Rows, label
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import moment

_VIEW, _CONTINUE = 1, 2


def result_of(saved: SavedGame) -> str:
    game, state = load_game(saved.copy.game), saved.copy.state
    if history.can_continue(saved):
        return _("Unfinished")
    if saved.replaced and state.phase is not Phase.OVER:
        return _("Set aside: {status}").format(status=game.summary(state).status)
    summary = game.summary(state)
    alone = game.pace is Pace.REALTIME and len(state.players) < 2  # Its status invites others in.
    if not summary.winners and (game.pace is Pace.FREE or alone):
        return _("No winner")
    return summary.status


class HistoryDialog(dialogs.Form):
    def __init__(self, parent: Window) -> None:
        self.games = Rows(_("Past games"), columns=5, wide=4)
        self.note = label(_("Games appear here as you play them."), muted=True)
        super().__init__(
            parent, _("History"), (self.games, 1), self.note, buttons=dialogs.Standard.Close
        )
        self.entries: list[history.HistoryEntry] = []
        self.games.setHeaderHidden(False)
        self.games.setHeaderLabels([_("Game"), _("When"), _("Session"), _("Players"), _("Result")])
        self.games.header().setMaximumSectionSize(200)
        self.games.setIconSize(QSize(22, 22))
        self.games.setUniformRowHeights(True)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.view = self.buttons.addButton(_("&View"), role)
        self.resume = self.buttons.addButton(_("C&ontinue"), role)
        self.delete = self.buttons.addButton(_("&Delete"), role)
        self.view.setDefault(True)
        self.view.clicked.connect(lambda: self.done(_VIEW))
        self.resume.clicked.connect(lambda: self.done(_CONTINUE))
        self.games.itemDoubleClicked.connect(lambda: self.view.click())
        self.games.itemSelectionChanged.connect(self._refresh)
        self.resize(QSize(860, 460).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        self._refresh()

    @property
    def chosen(self) -> history.HistoryEntry | None:
        items = self.games.selectedItems()
        return self.entries[self.games.indexOfTopLevelItem(items[0])] if items else None

    async def fill(self) -> None:
        """A little at a time, since there may be thousands."""
        seen = set()
        for count, entry in enumerate(history.entries(), 1):
            saved, copy = entry.saved, entry.saved.copy
            game = load_game(copy.game)
            # Each person at this computer keeps a file of the game; one row will do.
            identity = copy.instance, copy.state.number, copy.stamp, saved.replaced
            played = game.moves(copy.state) or any(game.summary(copy.state).scores.values())
            if identity not in seen and (played or history.can_continue(saved)):
                seen.add(identity)
                self._add(entry)
            if count % 25 == 0:
                await asyncio.sleep(0.001)

    def _add(self, entry: history.HistoryEntry) -> None:
        copy = entry.saved.copy
        players = ", ".join(one.name for one in copy.state.players or copy.seated)
        cells = [title(copy.game), moment(entry.saved.saved_ms), copy.name, players]
        item = QTreeWidgetItem(self.games, [*cells, result_of(entry.saved)])
        item.setIcon(0, picture(copy.game))
        item.setData(1, MUTED, True)
        self.entries.append(entry)
        if len(self.entries) == 1:
            self.games.setCurrentItem(item)
            self.note.hide()

    async def delete_chosen(self) -> None:
        if (entry := self.chosen) is not None:
            await dialogs.choose(self, _("Delete this game for good?"), _("&Delete"), safe=True)
            history.forget_game(entry)
            place = self.entries.index(entry)
            self.games.clearSelection()
            del self.entries[place]
            self.games.takeTopLevelItem(place)

    def _refresh(self) -> None:
        chosen = self.chosen
        self.view.setEnabled(chosen is not None)
        self.delete.setEnabled(chosen is not None)
        self.resume.setEnabled(chosen is not None and history.can_continue(chosen.saved))


async def show_history(navigator: Navigator, parent: Window) -> None:
    dialog = HistoryDialog(parent)
    jobs = Jobs(dialog)
    dialog.delete.clicked.connect(lambda: jobs.run(dialog.delete_chosen))
    jobs.run(dialog.fill)
    try:
        wish, entry = await dialogs.shown(dialog), dialog.chosen
    finally:
        await jobs.aclose()
    navigator.history_changed()
    if entry is not None and wish == _VIEW:
        await navigator.open_file(entry.path, entry.saved.copy.name)
    elif entry is not None and wish == _CONTINUE:
        for game in unfinished_games():
            seats = [(game.instance, seat.key) for seat in game.seats]
            if (entry.saved.copy.instance, entry.saved.key) in seats:
                await navigator.resume(parent, game)
