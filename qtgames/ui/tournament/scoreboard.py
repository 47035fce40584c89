"""What both windows show: a heading, one round's games, the standings and the crosstable."""

from collections.abc import Container
from string import Template

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QTabWidget, QWidget

from qtgames.client import tournament_texts as texts
from qtgames.client.tournaments import TournamentListing
from qtgames.common.i18n import _, pgettext
from qtgames.tournament.sheets import Sheet, crosstable, standings_sheet
from qtgames.tournament.standings import Standing, standings
from qtgames.tournament.state import Slot
from qtgames.tournament.wording import tie_break_rule
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    ElidedLabel,
    column,
    label,
    row,
    scaled,
    splitter,
)
from qtgames.ui.tournament.sheet_view import Line, SheetView

_PICTURE = QSize(52, 52)
_SHEET = Template("""
QFrame#card { background: $raised; border: 1px solid $border; border-radius: 12px; }
QFrame#card QTreeView { background: transparent; border: 1px solid transparent; }
QFrame#card QTreeView:focus { border-color: $accent; }
QFrame#card QHeaderView, QFrame#card QHeaderView::section { background: transparent; }
QFrame#ending QPushButton { padding: 6px 16px; }
QFrame#ending QCheckBox { color: $on_felt; }
QFrame#ending QPushButton:disabled { background: transparent; border-color: $faint; color: $faint; }
""")


class Scoreboard(QWidget):
    """A window adds its own buttons to the rows whose names end in ``buttons``."""

    game_activated = Signal(object)
    """With its ``Slot``."""
    choice_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.listing: TournamentListing | None = None
        self._me = ""
        self._crosstable = Sheet((), ())
        self._picture, self.title, self.summary = label(), ElidedLabel(), ElidedLabel()
        self.title.setObjectName("result")
        self.title.setFont(scaled(self.font(), 1.6, bold=True))
        self.status, self.problem = label(wrap=True), label(wrap=True)
        self.status.setFont(scaled(self.font(), 1.1))
        self.problem.setProperty("refusal", True)
        self.problem.hide()
        self.round = QComboBox()
        self.round.setAccessibleName(_("Round"))
        self.round.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.games = SheetView(pgettext("that are played", "Games"), wide=(1, 3))
        self.standings = SheetView(_("Standings"), wide=(1,), needed=3)
        self.crosstable = SheetView(_("Crosstable"))
        self.note = ElidedLabel()
        """About the chosen game."""
        self.note.setObjectName("muted")
        self.tabs = QTabWidget()
        self.tabs.setObjectName("side")
        for named in (self.tabs, self.tabs.tabBar()):
            named.setAccessibleName(_("Panels"))
        self.tabs.addTab(self.standings, _("Stan&dings"))
        self.tabs.addTab(self.crosstable, _("&Crosstable"))
        self.tie_breaks = label(muted=True, wrap=True)
        self.tie_breaks.setFont(scaled(self.font(), 0.85))
        self.heading_buttons, self.game_buttons = row(), row(STRETCH)
        self.under_standings, self.entrant_buttons = column(self.tie_breaks), row(STRETCH)
        self._lay_out()
        self._follow_theme()
        theme().changed.connect(self._follow_theme)
        self.round.currentIndexChanged.connect(lambda: self._show_games())
        self.games.activated.connect(lambda: self._activate(self.chosen_game))
        self.crosstable.activated.connect(self._activate_cell)
        self.games.itemSelectionChanged.connect(self._show_note)
        self.tabs.currentChanged.connect(lambda: self.choice_changed.emit())
        for view in (self.games, self.standings, self.crosstable):
            view.itemSelectionChanged.connect(self.choice_changed)

    def _lay_out(self) -> None:
        words = column(row((self.title, 1)), self.summary, self.status, spacing=1)
        heading = QFrame()
        heading.setObjectName("ending")
        heading.setLayout(
            row(self._picture, (words, 1), self.heading_buttons, margin=12, spacing=14)
        )
        cards = QFrame(), QFrame()
        top = row(self.round, (self.note, 1))
        games = top, (self.games, 1), self.game_buttons
        cards[0].setLayout(column(*games, margin=10, spacing=6))
        ranks = (self.tabs, 1), self.under_standings, self.entrant_buttons
        cards[1].setLayout(column(*ranks, margin=10, spacing=6))
        for card in cards:
            card.setObjectName("card")
        self._games_card, parts = cards[0], ((cards[0], 440), (cards[1], 560))
        self.splitter = splitter("halves", Qt.Orientation.Horizontal, *parts)
        self.setLayout(column(heading, self.problem, (self.splitter, 1), margin=10))

    @property
    def chosen_game(self) -> Slot | None:
        return slot if isinstance(slot := self.games.chosen, Slot) else None

    @property
    def chosen_entrant(self) -> str | None:
        view = self.crosstable if self.tabs.currentIndex() else self.standings
        return name if isinstance(name := view.chosen, str) else None

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def show_listing(self, listing: TournamentListing, me: str = "") -> None:
        before, self.listing, self._me = self.listing, listing, me
        tournament = listing.tournament
        icon = picture(tournament.game)
        self._picture.setPixmap(icon.pixmap(_PICTURE, self.devicePixelRatio()))
        self.title.setText(tournament.name)
        self.summary.setText(texts.summary(listing))
        self.status.setText(texts.status(listing, me))
        self.tie_breaks.setText(tie_break_rule(tournament.system))
        rows, self._crosstable = standings(tournament), crosstable(tournament)
        self._show_sheet(self.standings, standings_sheet(tournament), rows, points=2)
        last = len(self._crosstable.headings) - 1
        self._show_sheet(self.crosstable, self._crosstable, rows, points=last)
        count = len(tournament.rounds)
        if before is None or (before.id, len(before.tournament.rounds)) != (listing.id, count):
            self.round.clear()
            self.round.addItems([_("Round {round}").format(round=n + 1) for n in range(count)])
            self.round.setCurrentIndex(count - 1)
        self._games_card.setVisible(bool(count))
        self.tie_breaks.setVisible(bool(count))
        self._show_games()
        self.choice_changed.emit()

    def _show_sheet(
        self, view: SheetView, sheet: Sheet, rows: list[Standing], *, points: int
    ) -> None:
        lines: list[Line] = []
        for standing, cells in zip(rows, sheet.rows, strict=True):
            number, _name, *rest = (cell.text for cell in cells)
            if not any(one.meetings for one in rows):
                number, rest = str(len(lines) + 1), [""] * len(rest)
            everything = range(len(cells))
            strong: Container[int] = everything if standing.name == self._me else (points,)
            details = range(points + 1, len(cells))
            lines.append(
                Line(
                    standing.name,
                    (number, texts.entrant_text(standing.entrant), *rest),
                    {1: standing.name},
                    strong,
                    everything if standing.withdrawn else (0, *details),
                )
            )
        view.show_lines(sheet.headings, lines)

    def _show_games(self) -> None:
        lines = []
        for game in self._rows():
            middle = game.score
            if game.table is not None:
                going = game.table.begun and not game.table.awaited
                middle = _("playing") if going else _("waiting")
            elif game.note and game.second:
                middle += "*"
            lines.append(
                Line(
                    game.slot,
                    (str(game.slot.table), game.first, middle, game.second or game.note),
                    {1: game.first, 3: game.second},
                    range(4) if self._me and self._me in (game.first, game.second) else (),
                    (0, *[2] * (not game.score), *[3] * (not game.second)),
                )
            )
        self.games.show_lines(("#", _("Moves first"), _("Result"), _("Moves second")), lines)
        if self.chosen_game is None and lines:
            self.games.choose(lines[0].key)
        self._show_note()

    def _rows(self) -> list[texts.RoundRow]:
        number = self.round.currentIndex() + 1
        return texts.round_rows(self.listing, number) if self.listing and number else []

    def _show_note(self) -> None:
        rows = [game for game in self._rows() if game.note and game.second]
        chosen = next((game.note for game in rows if game.slot == self.chosen_game), "")
        starred = any(game.score for game in rows)
        self.note.setText(chosen or (_("* Choose the game to see why.") if starred else ""))

    def _activate(self, slot: Slot | None) -> None:
        if slot is not None:
            self.game_activated.emit(slot)

    def _activate_cell(self, index: QModelIndex) -> None:
        """Of two games between one pair, it is the one that the row's entrant opened."""
        cells = self._crosstable.rows[index.row()]
        if self.listing is not None and (slots := cells[index.column()].slots):
            games = {slot: self.listing.tournament.pairing(slot) for slot in slots}
            opened = (s for s, game in games.items() if game and game.first == cells[1].text)
            slot = next(opened, slots[0])
            self.round.setCurrentIndex(slot.round - 1)
            self.games.choose(slot)
            self._activate(slot)

    def _follow_theme(self) -> None:
        self.setStyleSheet(_SHEET.substitute(theme().colours._asdict()))
