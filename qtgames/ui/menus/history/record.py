"""A person's record: the figures in large type, and a row for each opponent."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QFrame, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from qtgames.client.history.standings import Opponent, Standings, Tally
from qtgames.common.i18n import _, ngettext
from qtgames.ui.menus.history.lists import Column, Index, LongList
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import ElidedLabel, column, label, row, scaled
from qtgames.ui.toolkit.wording import LEVEL_NAMES, moment

_NOTHING = "\u2014"
_BAR_COLUMN = 5


def _number(count: int) -> str:
    return f"{count:,}"


class Figure(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("figure")
        self.value, self.meaning = ElidedLabel(), label(muted=True, wrap=True)
        self.value.setFont(scaled(self.value.font(), 1.7, bold=True))
        for part in (self.value, self.meaning):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.value, self.meaning, margin=6, spacing=0))

    def show_value(self, meaning: str, value: str) -> None:
        self.meaning.setText(meaning)
        self.value.setText(value)
        self.setAccessibleName(_("{meaning}: {value}").format(meaning=meaning, value=value))


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.won, self.lost, self.drawn, self.average, self.word = (Figure() for _each in range(5))
        tally = (self.won, 2), (self.lost, 2), (self.drawn, 2)
        self.setLayout(row(*tally, (self.average, 4), (self.word, 4)))
        self.show_standings(None)

    def show_standings(self, standings: Standings | None) -> None:
        """None while the history is being read, since a part of it would give wrong figures."""
        known = standings or Standings()
        for figure, meaning, count in (
            (self.won, _("Won"), known.tally.won),
            (self.lost, _("Lost"), known.tally.lost),
            (self.drawn, _("Drawn"), known.tally.drawn),
        ):
            figure.show_value(meaning, _number(count) if standings else _NOTHING)
        games, points = len(known.scores), known.best_points
        self.average.setVisible(games > 0)
        self.word.setVisible(bool(known.best_word))
        text = ngettext("Scrabble average, {count} game", "Scrabble average, {count} games", games)
        self.average.show_value(
            text.format(count=_number(games)), _number(round(known.average or 0))
        )
        text = ngettext("Best word, {points} point", "Best word, {points} points", points)
        self.word.show_value(text.format(points=points), known.best_word)


def _name(opponent: Opponent) -> str:
    if opponent.level not in LEVEL_NAMES:
        return opponent.name
    return _("{name} ({level})").format(name=opponent.name, level=LEVEL_NAMES[opponent.level])


def _share(tally: Tally) -> str:
    return _("{percent}%").format(percent=round(100 * tally.won / tally.games))


class OpponentList(LongList[Opponent]):
    def __init__(self) -> None:
        super().__init__(
            _("Opponents"),
            lambda one: (one.name, one.level),
            Column(_("Opponent"), 24, _name),
            Column(_("Won"), 9, lambda one: _number(one.tally.won)),
            Column(_("Lost"), 9, lambda one: _number(one.tally.lost)),
            Column(_("Drawn"), 10, lambda one: _number(one.tally.drawn)),
            Column(_("Win rate"), 12, lambda one: _share(one.tally)),
            Column("", 20, lambda _one: ""),
            Column(_("Last game"), 16, lambda one: moment(one.last_ms), muted=True),
        )
        self.setItemDelegateForColumn(_BAR_COLUMN, _Bars(self))


class _Bars(QStyledItemDelegate):
    """Wins, draws and losses, from left to right."""

    def __init__(self, opponents: OpponentList) -> None:
        super().__init__(opponents)
        self._opponents = opponents

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        tally, colours = self._opponents.items[index.row()].tally, theme().colours
        cell = QRectF(option.rect)
        bar, outline = QRectF(cell.x(), cell.center().y() - 4, cell.width() - 18, 8), QPainterPath()
        outline.addRoundedRect(bar, 4, 4)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        for count, colour in (
            (tally.games, colours.danger),
            (tally.won + tally.drawn, colours.faint),
            (tally.won, colours.accent),
        ):
            painter.fillRect(
                bar.adjusted(0, 0, bar.width() * (count / tally.games - 1), 0), QColor(colour)
            )
        painter.restore()
