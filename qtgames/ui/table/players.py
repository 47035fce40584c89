"""Who is here: a card for each person."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QTreeWidgetItem

from qtgames.client.clock_faces import NO_CLOCKS, ClockFaces
from qtgames.client.roster import RosterEntry
from qtgames.common.i18n import _
from qtgames.ui.table.player_card import Card, CardPainter
from qtgames.ui.toolkit.widgets import Rows

_ALWAYS_SHOWN = 4
_WATCHERS_SHOWN = 2.5
"""Half a row shows that there are more to scroll to."""
_LARGE_WINDOW = 850
_SHARE = 0.3
"""Of the window's height. Cards that would take more are cut to one line each."""


class PlayerList(Rows):
    def __init__(self) -> None:
        super().__init__(_("Players"), columns=1, wide=0)
        self.setObjectName("players")
        self._painter = CardPainter(self)
        self.setItemDelegate(self._painter)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._room = self._wanted = 0

    @property
    def cards(self) -> Sequence[Card]:
        return self._painter.cards

    @property
    def chosen(self) -> str | None:
        items = self.selectedItems()
        return items[0].text(0) if items else None

    def show_players(
        self,
        roster: Sequence[RosterEntry],
        badge: Callable[[str], QIcon | None],
        clocks: ClockFaces = NO_CLOCKS,
    ) -> None:
        old = self.cards
        cards = [
            Card(one, badge(one.name), clocks.of(one.name, to_move=one.to_move)) for one in roster
        ]
        if cards == old:
            return
        self._painter.cards = cards
        if _places(cards) != _places(old):
            self._make_rows()
            old = []
        for index, card in enumerate(cards):
            item = self.topLevelItem(index)
            if item is not None and old[index : index + 1] != [card]:
                # Not through viewport(), for which PySide would load every kind of widget.
                self.update(self.indexFromItem(item))
                item.setData(0, Qt.ItemDataRole.AccessibleTextRole, card.spoken)
                if card.person.to_move and not (old and old[index].person.to_move):
                    self.scrollToItem(item)

    def fit(self, window_height: int) -> None:
        self._room = window_height
        painter, seated = self._painter, sum(card.person.seated for card in self.cards)
        painter.magnify(1.25 if window_height >= _LARGE_WINDOW else 1)
        painter.roomy = seated * painter.tall <= window_height * _SHARE
        heights = [painter.height_of(card) for card in self.cards]
        watchers = min(len(heights) - seated, _WATCHERS_SHOWN) * painter.thin
        self._wanted = round(sum(heights[:seated]) + watchers)
        self.setMinimumHeight(min(self._wanted, _ALWAYS_SHOWN * painter.short))
        self.scheduleDelayedItemsLayout()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(200, self._wanted)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def _make_rows(self) -> None:
        chosen = self.chosen
        self.blockSignals(True)
        self.clear()
        for card in self.cards:
            QTreeWidgetItem(self, [card.person.name]).setSelected(card.person.name == chosen)
        self.blockSignals(False)
        self.fit(self._room)


def _places(cards: Sequence[Card]) -> list[tuple[str, bool]]:
    return [(card.person.name, card.person.seated) for card in cards]
