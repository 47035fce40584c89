"""The ways from the lobby to a table. Each is a job: it may ask, wait, and raise an ``Error``."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtWidgets import QWidget

from qtgames.client.venue import Venue
from qtgames.common.errors import ServerKeyChanged, WrongPassword
from qtgames.common.i18n import _
from qtgames.common.names import unused_name
from qtgames.games.catalogue import entry, title
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address, parse_address
from qtgames.transports.base import Feature
from qtgames.transports.listing import Listing
from qtgames.ui import dialogs
from qtgames.ui.lobby.places import Place

if TYPE_CHECKING:
    from qtgames.client.membership import Membership
    from qtgames.storage.saves import SavedGame
    from qtgames.ui.desktop import Desktop

T = TypeVar("T")

LOCAL = Address("local")


def password_from_environment() -> str:
    return os.environ.get("QTGAMES_PASSWORD", "")


class Entering:
    def __init__(self, desktop: Desktop, parent: QWidget) -> None:
        self._desktop = desktop
        self._parent = parent

    async def reach(self, place: Place, text: str, work: Callable[[Venue], Awaitable[T]]) -> T:
        """Do something at a place, showing progress, and offering to accept a changed key."""

        async def whole() -> T:
            return await work(await place.ready())

        countdown_s = load_settings().timeout_s if place.address.host else None
        while True:
            try:
                return await dialogs.with_progress(
                    self._parent, text, whole(), countdown_s=countdown_s
                )
            except ServerKeyChanged as error:
                from qtgames.transports.server.dialler import forget_key

                await dialogs.choose(self._parent, str(error), _("&Trust the New Key"), safe=True)
                forget_key(place.address)

    async def connect(self, place: Place) -> Venue:
        async def caught_up(venue: Venue) -> Venue:
            await venue.transport.catch_up()
            return venue

        return await self.reach(
            place, _("Connecting to {place}\u2026").format(place=place.title), caught_up
        )

    async def create(
        self, place: Place, name: str, game: str, password: str, options: Mapping[str, Any]
    ) -> Membership:
        player = self._desktop.player
        return await self._enter(
            place,
            _("Making \u201c{session}\u201d\u2026").format(session=name),
            lambda venue: venue.create(name, player, game=game, password=password, options=options),
        )

    async def play_computer(self, game: str, level: str, options: Mapping[str, Any]) -> None:
        from qtgames.session.actions import Start

        place = self._desktop.place(LOCAL)
        taken = (listing.name for listing in await (await place.ready()).sessions())
        member = await self.create(place, unused_name(_("Computer"), taken), game, "", options)
        for _bot in range(entry(game).opponents + 1 - len(member.copy.seated)):
            await member.add_bot(level)
        if member.game.can_begin(member.copy.state, len(member.copy.seated)):
            await member.ask(Start())

    async def join(
        self, place: Place, session: Listing | str, password: str, *, watch: bool
    ) -> None:
        player = self._desktop.player
        name = session if isinstance(session, str) else session.name
        await self._enter(
            place,
            _("Joining \u201c{session}\u201d\u2026").format(session=name),
            lambda venue: venue.join(session, player, password=password, watch=watch),
        )

    async def join_chosen(
        self, place: Place, listing: Listing, password: str, *, watch: bool
    ) -> None:
        from qtgames.storage import history

        if listing.secure and not password:
            text = _("\u201c{session}\u201d is secure. Type its password, then try again.")
            raise WrongPassword(text.format(session=listing.name))
        # A player who comes back to an unfinished game finds it full, but has a seat.
        kept = (entry.saved.player for entry in history.unfinished(listing.instance))
        if not watch and not listing.free_seats and self._desktop.player not in kept:
            question = _("\u201c{session}\u201d has no free seat. Watch this game of {game}?")
            text = question.format(session=listing.name, game=title(listing.game))
            await dialogs.choose(self._parent, text, _("&Watch"))
            watch = True
        await self.join(place, listing, password, watch=watch)

    async def follow_invitation(
        self, place: Place, session: str, password: str, *, watch: bool = False
    ) -> None:
        try:
            await self.join(place, session, password, watch=watch)
        except WrongPassword:
            await self.join(place, session, await self.ask_password(session), watch=watch)

    async def join_the_only_session(self, place: Place) -> None:
        """For an address that is one match and has no lobby, as on the classic protocols."""
        (listing,) = await (await place.ready()).sessions()
        player = self._desktop.player
        await self._enter(
            place,
            _("Connecting to {place}\u2026").format(place=place.title),
            lambda venue: venue.join(listing, player, password=""),
        )

    async def resume(self, seats: tuple[SavedGame, ...]) -> None:
        latest = max(seats, key=lambda saved: saved.copy.progress)
        password = await self.ask_password(latest.copy.name) if latest.secure else ""
        place = self._desktop.place(
            self._desktop.with_login(parse_address(latest.address)), typed=False
        )
        text = _("Opening \u201c{session}\u201d\u2026").format(session=latest.copy.name)
        first = await self.reach(place, text, lambda venue: venue.resume(latest, password=password))
        venue = await place.ready()
        party = self._desktop.open_table(venue, first).party
        for saved in seats:
            if saved is not latest:
                party.add(await venue.resume(saved, password=password))

    async def rejoin(self, listing: Listing, members: Sequence[Membership]) -> None:
        """Take those who played at this screen to another session, under the same names."""

        def join(member: Membership, venue: Venue) -> Awaitable[Membership]:
            watch = member.view.me not in member.view.seats
            return venue.join(listing, member.me.name, password=member.password, watch=watch)

        place = self._desktop.place(self._desktop.with_login(members[0].address), typed=False)
        text = _("Joining \u201c{session}\u201d\u2026").format(session=listing.name)
        first = await self.reach(place, text, partial(join, members[0]))
        venue = await place.ready()
        party = self._desktop.open_table(venue, first).party
        for member in members[1:]:
            party.add(await join(member, venue))

    async def has_lobby(self, place: Place) -> bool:
        return Feature.CREATE in (await self.connect(place)).transport.features

    async def ask_password(self, session: str) -> str:
        note = _("\u201c{session}\u201d is a secure session.").format(session=session)
        return await dialogs.ask_text(
            self._parent, "qtgames", _("&Password:"), note=note, secret=True
        )

    async def _enter(
        self, place: Place, text: str, way: Callable[[Venue], Awaitable[Membership]]
    ) -> Membership:
        member = await self.reach(place, text, way)
        self._desktop.open_table(await place.ready(), member)
        return member
