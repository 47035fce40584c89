"""What the banner's buttons do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from qtgames.client.banner import Banner, MoveOffer, Remedy, RemedyOffer, seat_takers
from qtgames.common.i18n import _
from qtgames.ui.table.banner import BannerButton
from qtgames.ui.table.commands import TableCommands
from qtgames.ui.table.menus import TableMenus
from qtgames.ui.toolkit.widgets import action, literal


class BannerButtons:
    def __init__(self, window: QWidget, commands: TableCommands, menus: TableMenus) -> None:
        self._window, self._commands, self._menus = window, commands, menus
        self._first = commands.local.first

    def buttons_for(self, banner: Banner) -> list[BannerButton]:
        return [BannerButton(one.label, self._handler(one)) for one in banner.offers]

    def _handler(self, offer: MoveOffer | RemedyOffer) -> Callable[[], object]:
        """It acts on what the banner says now, though the session may move on before a click."""
        first, commands = self._first, self._commands
        if isinstance(offer, MoveOffer):
            return partial(commands.attempt, partial(offer.member.play, offer.move))
        match offer.remedy:
            case Remedy.LEAVE:
                return self._menus.back.trigger
            case Remedy.RESUME:
                return self._menus.pause.trigger
            case Remedy.RETURN_TO_ORIGINAL:
                assert first.original_game.listing is not None
                return partial(commands.return_to_original, first.original_game.listing)
            case Remedy.STAY_SEPARATE:
                return first.original_game.decline
            case Remedy.GIVE_SEAT:
                return partial(self._offer_seats, first.view.away)
            case Remedy.GO_ON_WITHOUT:
                return partial(self._go_on_without, first.view.away)
            case other:
                assert_never(other)

    def _go_on_without(self, absent: Sequence[str]) -> None:
        def without(names: Sequence[str]) -> None:
            self._commands.attempt(partial(self._commands.go_on_without, names))

        if len(absent) == 1:
            without(absent)
            return
        menu = QMenu(self._window)
        menu.addActions([action(menu, literal(name), partial(without, [name])) for name in absent])
        menu.addSeparator()
        menu.addAction(action(menu, _("&All of Them"), partial(without, absent)))
        self._pop_up(menu)

    def _offer_seats(self, absent: Sequence[str]) -> None:
        commands, takers, whole = self._commands, seat_takers(self._first), QMenu(self._window)
        for name in absent:
            title = literal(_("{name}'s Seat").format(name=name))
            menu = whole if len(absent) == 1 else whole.addMenu(title)
            if takers.bot:
                self._menus.fill_bots(menu.addMenu(_("A &Bot")), instead_of=name)
            for watcher in takers.watchers:
                job = partial(commands.give_seat, name, watcher)
                menu.addAction(action(menu, literal(watcher), partial(commands.attempt, job)))
        self._pop_up(whole)

    def _pop_up(self, menu: QMenu) -> None:
        menu.aboutToHide.connect(menu.deleteLater)
        pressed = self._window.focusWidget()
        menu.popup(pressed.mapToGlobal(pressed.rect().bottomLeft()) if pressed else QCursor.pos())
