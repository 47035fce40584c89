"""File > History: past games with their results, under the record that they add up to."""

import asyncio
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QLineEdit, QProgressBar, QTabWidget

from qtgames.client.history.past_games import PastGame
from qtgames.client.history.reader import Reading, read_history
from qtgames.client.history.standings import Standings, people, standings_of
from qtgames.client.review.game_review import has_review
from qtgames.client.unfinished import unfinished_games
from qtgames.common.i18n import _, ngettext, pgettext
from qtgames.common.names import folded
from qtgames.games.catalogue import all_games, title
from qtgames.storage import history
from qtgames.ui.menus.history.lists import Column, LongList
from qtgames.ui.menus.history.record import Figures, OpponentList
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import STRETCH, caption, label, row
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import moment

_VIEW, _CONTINUE, _REVIEW = 1, 2, 3


def _players(game: PastGame) -> str:
    return ", ".join(one.name for one in game.digest.players)


def _game_list() -> LongList[PastGame]:
    return LongList(
        _("Past games"),
        lambda game: game.id,
        Column(_("Game"), 15, lambda g: title(g.digest.game), lambda g: picture(g.digest.game)),
        Column(_("When"), 13, lambda game: moment(game.digest.saved_ms), muted=True),
        Column(_("Session"), 18, lambda game: game.digest.session),
        Column(_("Players"), 23, _players),
        Column(_("Result"), 31, lambda game: game.digest.result),
    )


class HistoryDialog(dialogs.Form):
    def __init__(self, parent: Window, player: str) -> None:
        self.person, self.kind, self.search = QComboBox(), QComboBox(), QLineEdit()
        self.figures, self.tabs = Figures(), QTabWidget()
        self.games, self.opponents = _game_list(), OpponentList()
        self.note, self.progress = label(muted=True, wrap=True), QProgressBar(textVisible=False)
        choices = row(
            *(caption(_("&Record of:"), self.person), self.person),
            *(caption(_("Ga&me:"), self.kind), self.kind),
            STRETCH,
            *(caption(_("&Find:"), self.search), (self.search, 1)),
        )
        parts = choices, self.figures, (self.tabs, 1), row((self.note, 3), (self.progress, 1))
        super().__init__(parent, _("History"), *parts, buttons=dialogs.Standard.Close)
        self.jobs = Jobs(self)
        self._player = player
        self._reading = Reading([], done=0, total=1, unreadable=0)
        self._standings: Standings | None = None
        self._reader: asyncio.Task[None] | None = None
        self._counter: asyncio.Task[None] | None = None
        self._set_up_choices()
        self._set_up_lists()
        self.resize(QSize(900, 620).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        self._show_games()
        self.games.setFocus()

    def _set_up_choices(self) -> None:
        self.person.addItem(self._player)
        self.person.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.person.setMinimumContentsLength(12)
        self.kind.addItem(_("All games"), "")
        for game, entry in all_games().items():
            self.kind.addItem(picture(game), entry.title, game)
        self.search.setPlaceholderText(_("A name"))
        self.progress.setFixedHeight(8)
        self.progress.setAccessibleName(_("Reading the history"))
        self.person.currentTextChanged.connect(self._on_person_chosen)
        self.kind.currentIndexChanged.connect(self._show_everything)
        self.search.textChanged.connect(self._show_games)
        self.search.textChanged.connect(self._show_opponents)

    def _set_up_lists(self) -> None:
        self.tabs.addTab(self.games, _("&Games"))
        self.tabs.addTab(self.opponents, _("O&pponents"))
        self.tabs.setAccessibleName(_("History"))
        self.tabs.tabBar().setAccessibleName(_("Games or opponents"))
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setDrawBase(False)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.view = self.buttons.addButton(pgettext("button", "&View"), role)
        self.review = self.buttons.addButton(_("Revie&w"), role)
        self.resume = self.buttons.addButton(_("C&ontinue"), role)
        self.delete = self.buttons.addButton(_("&Delete"), role)
        self.view.setDefault(True)
        self.view.clicked.connect(lambda: self.done(_VIEW))
        self.review.clicked.connect(lambda: self.done(_REVIEW))
        self.resume.clicked.connect(lambda: self.done(_CONTINUE))
        self.delete.clicked.connect(lambda: self.jobs.run(self._delete_chosen))
        self.games.doubleClicked.connect(lambda: self.view.click())
        self.games.selectionModel().selectionChanged.connect(lambda: self._refresh())
        self.tabs.currentChanged.connect(lambda: self._refresh())

    def read(self) -> None:
        if self._reader is not None:
            self._reader.cancel()
        self._reader = self.jobs.run(lambda: read_history(self._on_read))

    def _on_read(self, reading: Reading) -> None:
        self._reading = reading
        self._show_everything()

    def _on_person_chosen(self, name: str) -> None:
        self._player = name
        self._recount()

    def _show_everything(self) -> None:
        self._show_games()
        self._recount()

    def _show_games(self) -> None:
        games: Sequence[PastGame] = self._reading.games
        if kind := self.kind.currentData():
            games = [game for game in games if game.digest.game == kind]
        if text := self._sought:
            games = [g for g in games if text in f"{g.digest.session}\n{_players(g)}".casefold()]
        self.games.show_items(games)
        self._refresh()

    def _show_opponents(self) -> None:
        everyone, text = self._standings.opponents if self._standings else [], self._sought
        self.opponents.show_items([one for one in everyone if text in one.name.casefold()])
        self._refresh()

    @property
    def _sought(self) -> str:
        return self.search.text().strip().casefold()

    def _recount(self) -> None:
        if self._counter is not None:
            self._counter.cancel()
        if self._reading.complete:
            self._counter = self.jobs.run(self._count)
        else:
            self._show_standings(None)

    async def _count(self) -> None:
        games, kind = self._reading.games, self.kind.currentData()
        names = await asyncio.to_thread(people, games) or [self._player]
        spellings: Mapping[str, str] = {folded(name): name for name in names}
        person = spellings.get(folded(self._player), names[0])
        standings = await asyncio.to_thread(standings_of, person, games, kind)
        with QSignalBlocker(self.person):
            if names != [self.person.itemText(n) for n in range(self.person.count())]:
                self.person.clear()
                self.person.addItems(names)
            self.person.setCurrentIndex(names.index(person))
        self._show_standings(standings)

    def _show_standings(self, standings: Standings | None) -> None:
        self._standings = standings
        self.figures.show_standings(standings)
        self._show_opponents()

    async def _delete_chosen(self) -> None:
        if (game := self.games.chosen) is None:
            return
        await dialogs.choose(self, _("Delete this game for good?"), _("&Delete"), safe=True)
        # More of its files may have been read while the question was open.
        files = next((one.files for one in self._reading.games if one.id == game.id), game.files)
        try:
            await asyncio.to_thread(history.forget, files)
        finally:
            self.read()

    def _refresh(self) -> None:
        chosen = self.games.chosen if self.tabs.currentWidget() is self.games else None
        self.view.setEnabled(chosen is not None)
        self.review.setEnabled(chosen is not None and has_review(chosen.digest.game))
        self.delete.setEnabled(chosen is not None)
        self.resume.setEnabled(chosen is not None and chosen.digest.can_continue)
        self.progress.setVisible(not self._reading.complete)
        self.progress.setMaximum(self._reading.total)
        self.progress.setValue(self._reading.done)
        self.note.setText(self._advice())

    def _advice(self) -> str:
        reading = self._reading
        if not reading.complete:
            return _("Reading your games. Your record appears when all have been read.")
        if self.tabs.currentWidget() is self.opponents:
            return _(
                "Each finished game with turns counts once. Games that you watched, or that were "
                "set aside, do not."
            )
        if reading.unreadable:
            return ngettext(
                "{count} file is left out: it is damaged, or needs a plug-in or a newer qtgames.",
                "{count} files are left out: they are damaged, or need a plug-in or a newer "
                "qtgames.",
                reading.unreadable,
            ).format(count=reading.unreadable)
        if not reading.games:
            return _("Games appear here as you play them.")
        count = len(self.games.items)
        return ngettext("{count:,} game", "{count:,} games", count).format(count=count)


async def show_history(navigator: Navigator, parent: Window) -> None:
    dialog = HistoryDialog(parent, navigator.typed_name.strip())
    jobs = dialog.jobs
    dialog.read()
    try:
        wish, game = await dialogs.shown(dialog), dialog.games.chosen
    finally:
        await jobs.aclose()
    navigator.history_changed()
    if game is not None and wish in (_VIEW, _REVIEW):
        path = history.folder() / game.files[0]
        await navigator.open_file(path, game.digest.session, review=wish == _REVIEW)
    elif game is not None and wish == _CONTINUE:
        for unfinished in unfinished_games():
            seats = [(unfinished.instance, seat.key) for seat in unfinished.seats]
            if (game.digest.instance, game.digest.owner_key) in seats:
                await navigator.resume(parent, unfinished)
