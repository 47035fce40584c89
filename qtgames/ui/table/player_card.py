"""One person's card: what it says, and how it is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen, QPixmap, QPixmapCache
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from qtgames.client.clock_faces import ClockFace
from qtgames.client.colours import initial_of
from qtgames.client.roster import RosterEntry
from qtgames.common.i18n import _, ngettext
from qtgames.ui.boards.materials import rendered
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import scaled
from qtgames.ui.toolkit.wording import duration, level_name

_Index = QModelIndex | QPersistentModelIndex
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_GAP = 8
_CROWDED = 9
"""In heights. On a narrower card with a clock, the name needs the room of the initial."""


class Card(NamedTuple):
    person: RosterEntry
    badge: QIcon | None
    clocks: tuple[ClockFace, ...]
    """For the game, and then for this turn, where there are such."""
    brief: bool = False
    """For a room to read: the notes are only those that bear on play."""

    @property
    def figure(self) -> str:
        """The score, or in a game that has none, the wins."""
        one = self.person
        return str(one.wins or "") if one.score is None else str(one.score)

    @property
    def notes(self) -> list[str]:
        """The most telling first, since a narrow card drops the last."""
        one, penalty = self.person, sum(clock.penalty for clock in self.clocks)
        notes = {
            _("away"): not one.present,
            _("\u2212{points} for time").format(points=penalty): penalty > 0,
            _("out of the game"): one.out,
        }
        if not self.brief:
            wins = ngettext("{count} win", "{count} wins", one.wins).format(count=one.wins)
            notes |= {
                _("you"): one.at_this_screen,
                _("watching"): not one.seated,
                _("host"): one.host,
                _("{level} bot").format(level=level_name(one.level or "").lower()): bool(one.level),
                wins: one.wins > 0,
            }
        return [note for note, holds in notes.items() if holds]

    @property
    def spoken(self) -> str:
        one = self.person
        state = _("winner") if one.winner else _("to move") if one.to_move else ""
        times = (duration(clock.seconds) for clock in self.clocks)
        return ", ".join(filter(None, (one.name, self.figure, state, *times, *self.notes)))


class CardPainter(QStyledItemDelegate):
    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._view = view
        self.cards: Sequence[Card] = []
        self.roomy = True
        """A player's card has two lines."""
        self._line = view.fontMetrics().height()
        self.magnify(1)

    def magnify(self, zoom: float) -> None:
        self._zoom, line = zoom, self._line
        heights = (round(height * zoom) for height in (2 * line + 22, line + 13, line + 8))
        self.tall, self.short, self.thin = heights

    def height_of(self, card: Card) -> int:
        return self.thin if not card.person.seated else self.tall if self.roomy else self.short

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, self.height_of(self.cards[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        card, view = self.cards[index.row()], self._view
        tall = self.height_of(card) == self.tall
        area = QRectF(option.rect).adjusted(1, 1, -1, -4 if tall else -2)
        # The option's state says so too, but would load all of QStyle's enumerations.
        focused = view.hasFocus() and view.currentIndex().row() == index.row()
        picked = focused or view.selectionModel().isSelected(index)
        paint_card(painter, area, card, scaled(option.font, self._zoom), tall=tall, picked=picked)


def paint_card(
    painter: QPainter, area: QRectF, card: Card, font: QFont, *, tall: bool, picked: bool = False
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _paint_surface(painter, area, card.person, picked=picked)
    edge = max(4, area.height() * 0.14 * card.brief)
    area = area.adjusted(_GAP if tall else edge, 0, -edge if card.brief else -_GAP - 2, 0)
    if not (card.brief and card.clocks) or area.width() > _CROWDED * area.height():
        _paint_initial(painter, area, card.person, font, 0.7 if tall else 0.8)
    if card.person.seated:
        _paint_figures(painter, area, card, font, 2 if tall else 1.3)
    _paint_name(painter, area, card, font, two_lines=tall)
    painter.restore()


def paint_stacked_card(painter: QPainter, area: QRectF, card: Card, font: QFont) -> None:
    """The name has a line to itself, above the figures. All but those is kept as a picture."""
    whole, ratio = area.toAlignedRect().adjusted(-1, -1, 1, 1), painter.device().devicePixelRatioF()
    edge, half = area.height() * 0.08, area.height() * 0.44
    above = QRectF(area.left() + edge, area.top() + edge, area.width() - 2 * edge, half * 0.9)
    below = QRectF(above.left(), above.bottom(), above.width(), half * 1.1)

    def paint_person(painter: QPainter, _all: QRectF) -> None:
        painter.translate(-whole.topLeft())
        _paint_surface(painter, area, card.person, picked=False)
        _paint_initial(painter, above, card.person, font, 0.9)
        _paint_name(painter, above, card, font, two_lines=False)

    person, penalties = card.person._replace(score=None), [one.penalty for one in card.clocks]
    key = repr((person, penalties, card.brief, area.getRect(), font.key(), ratio, theme().dark))
    if not QPixmapCache.find(key, picture := QPixmap()):
        QPixmapCache.insert(key, picture := rendered(QSizeF(whole.size()), ratio, paint_person))
    painter.drawPixmap(whole.topLeft(), picture)
    painter.save()
    _paint_figures(painter, below, card, font, 1.8)
    painter.restore()


# Each of these takes what it has used off ``area``.


def _paint_surface(painter: QPainter, area: QRectF, person: RosterEntry, *, picked: bool) -> None:
    colours = theme().colours
    if person.winner:
        fill, edge = colours.notice, QPen(QColor(colours.notice_border), 2)
    elif person.to_move:
        fill, edge = colours.selected, QPen(QColor(colours.accent), 2)
    elif person.seated:
        fill, edge = colours.raised, QPen(QColor(colours.border), 1)
    else:
        fill, edge = colours.window, QPen(Qt.PenStyle.NoPen)
    if picked:
        edge = QPen(QColor(colours.text), max(1, edge.widthF()), Qt.PenStyle.DotLine)
    painter.setPen(edge)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(area, 8, 8)


def _paint_initial(
    painter: QPainter, area: QRectF, person: RosterEntry, font: QFont, share: float
) -> None:
    """Someone who is away has a hollow disc."""
    side, colour = area.height() * share, QColor(person.colour)
    disc = QRectF(area.left(), area.center().y() - side / 2, side, side)
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(colour if person.present else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(disc)
    font = scaled(font, 1, bold=True)
    font.setPixelSize(round(side * 0.54))
    painter.setFont(font)
    painter.setPen(QColor("white" if person.present else theme().colours.muted))
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, initial_of(person.name))
    area.setLeft(disc.right() + _GAP)


def _paint_figures(painter: QPainter, area: QRectF, card: Card, font: QFont, scale: float) -> None:
    colours, middle = theme().colours, Qt.AlignmentFlag.AlignCenter
    gap = min(_GAP, round(area.height() / 5)) if card.brief else _GAP

    def take(text: str, font: QFont, padding: int = 0) -> QRectF:
        painter.setFont(font)
        metrics = QFontMetrics(font)
        width, height = metrics.horizontalAdvance(text) + 2 * padding, metrics.height()
        place = QRectF(area.right() - width, area.center().y() - height / 2, width, height)
        area.setRight(place.left() - gap)
        return place

    if card.figure:
        painter.setPen(QColor(colours.text))
        painter.drawText(take(card.figure, scaled(font, scale, bold=True)), middle, card.figure)
    for clock in card.clocks:
        text, size = duration(clock.seconds), max(1, scale * 0.65) if len(card.clocks) == 1 else 1
        _paint_clock(painter, take(text, scaled(font, size, bold=True), min(5, gap)), text, clock)
    if card.badge is not None:
        side = round(min(max(22, area.height() * 0.6 * card.brief), area.height() * 0.7))
        card.badge.paint(
            painter, round(area.right() - side), round(area.center().y() - side / 2), side, side
        )
        area.setRight(area.right() - side - gap)


def _paint_clock(painter: QPainter, pill: QRectF, text: str, clock: ClockFace) -> None:
    """The one that runs is filled in."""
    colours = theme().colours
    fill, ink = colours.hover, colours.danger if clock.low else colours.text
    if clock.running:
        fill, ink = colours.danger if clock.low else colours.accent, colours.on_accent
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(pill, 5, 5)
    painter.setPen(QColor(ink))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


def _paint_name(
    painter: QPainter, area: QRectF, card: Card, font: QFont, *, two_lines: bool
) -> None:
    colours, person, notes = theme().colours, card.person, card.notes
    mark = "\u2605 " if person.winner else "\u25b8 " if person.to_move else ""
    small = QFontMetrics(font := scaled(font, 0.92))
    large = scaled(font, 1.2 if two_lines else 1.08, bold=person.seated)
    metrics, below = QFontMetrics(large), QRectF(area)
    kept = 0 if two_lines or not notes else small.horizontalAdvance(notes[0]) + _GAP + 1
    name = metrics.elidedText(
        mark + person.name, Qt.TextElideMode.ElideRight, int(area.width() - kept)
    )
    if two_lines and notes:
        top = area.center().y() - (metrics.height() + small.height()) / 2
        area = QRectF(area.left(), top, area.width(), metrics.height())
        below = QRectF(area.left(), area.bottom(), area.width(), small.height())
    else:
        below.setLeft(area.left() + metrics.horizontalAdvance(name) + _GAP)
    painter.setFont(large)
    painter.setPen(QColor(colours.text if person.present else colours.muted))
    painter.drawText(area, _LEFT, name)
    while notes and small.horizontalAdvance(" \u00b7 ".join(notes)) > below.width():
        notes.pop()
    painter.setFont(font)
    calm = person.present and not any(clock.penalty for clock in card.clocks)
    painter.setPen(QColor(colours.muted if calm else colours.danger))
    painter.drawText(below, _LEFT, " \u00b7 ".join(notes))
