"""What the banner over the board says, most pressing first, and what it offers to do about it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from qtgames.client.membership import Membership
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry
from qtgames.session.messages import Choice
from qtgames.transports.p2p.transport import PeerTransport
from qtgames.ui.table.banner import Offer
from qtgames.ui.widgets import action, literal

if TYPE_CHECKING:
    from qtgames.ui.table.window import TableWindow


def outage(window: TableWindow) -> str:
    """Why no peer can be reached. To the session itself, it looks as if they had all left."""
    venue = window.party.venue
    if not isinstance(venue.transport, PeerTransport):
        return ""
    return next((one.trouble for one in window.desktop.places.values() if one.venue is venue), "")


def banner(window: TableWindow, *, out_of_step: bool) -> tuple[str, list[Offer]]:
    party = window.party
    first = party.first
    status, copy = first.status, first.copy
    if first.gone:
        return str(first.error or ""), [Offer(_("Back to &Lobby"), window.menus.back.trigger)]
    if reason := outage(window):
        return _("{reason} Still trying\u2026").format(reason=reason), []
    if status.banner:
        return status.banner, _answers(window, first, status.choices)
    if status.unreachable:
        known = [one.name for key in status.unreachable if (one := copy.member(key))]
        text = _("Cannot reach {names}, whom the others are playing with. Still trying\u2026")
        return text.format(names=", ".join(known) or _("the referee")), []
    if out_of_step:
        return _("Reconnecting\u2026"), []
    if (original := first.way_back.listing) is not None:
        return _("The original game is in reach again. This one stays under Continue."), [
            Offer(_("Go &Back to It"), partial(window.desktop.go_back, window, original)),
            Offer(_("&Stay Here"), first.way_back.decline),
        ]
    if absent := first.view.away:
        text = (
            _(
                "Waiting for {names}. Unless they have left, you are the one who is cut off: check "
                "this computer's network."
            )
            if first.replica.cut_off
            else _("Waiting for {names}")
        )
        return text.format(names=", ".join(absent)), _ways_on(
            window, absent
        ) if party.decider else []
    if copy.held:
        return _("Paused"), [Offer(_("&Resume"), window.menus.pause.trigger)] * bool(party.host)
    for member in party.members:
        if question := window.board.question(member.view):
            return question.text, _answers(window, member, question.choices)
    return "", []


def _answers(window: TableWindow, member: Membership, choices: tuple[Choice, ...]) -> list[Offer]:
    return [
        Offer(choice.label, partial(window.attempt, partial(member.play, choice.move)))
        for choice in choices
    ]


def _ways_on(window: TableWindow, absent: Sequence[str]) -> list[Offer]:
    return [
        Offer(_("Give Seat &To\u2026"), partial(_offer_seats, window, absent)),
        Offer(_("Go &On Without"), partial(_go_on_without, window, absent)),
    ]


def _go_on_without(window: TableWindow, absent: Sequence[str]) -> None:
    def without(names: Sequence[str]) -> None:
        window.attempt(partial(window.commands.go_on_without, names))

    if len(absent) == 1:
        without(absent)
        return
    menu = QMenu(window)
    menu.addActions([action(menu, literal(name), partial(without, [name])) for name in absent])
    menu.addSeparator()
    menu.addAction(action(menu, _("&All of Them"), partial(without, absent)))
    _pop_up(window, menu)


def _offer_seats(window: TableWindow, absent: Sequence[str]) -> None:
    first, whole = window.party.first, QMenu(window)
    for name in absent:
        title = literal(_("{name}'s Seat").format(name=name))
        menu = whole if len(absent) == 1 else whole.addMenu(title)
        if entry(first.game.id).bot:
            window.menus.fill_bots(menu.addMenu(_("A &Bot")), instead_of=name)
        for watcher in first.copy.listed:
            if not watcher.seated:
                job = partial(window.commands.give_seat, name, watcher.name)
                menu.addAction(action(menu, literal(watcher.name), partial(window.attempt, job)))
    _pop_up(window, whole)


def _pop_up(window: TableWindow, menu: QMenu) -> None:
    menu.aboutToHide.connect(menu.deleteLater)
    pressed = window.focusWidget()
    menu.popup(pressed.mapToGlobal(pressed.rect().bottomLeft()) if pressed else QCursor.pos())
