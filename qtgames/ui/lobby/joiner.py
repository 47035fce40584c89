"""The ways from the lobby to a table. Each is a job: it may ask, wait, and raise an ``Error``."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtWidgets import QWidget

from qtgames.client.connection import LobbyConnection
from qtgames.client.new_session import computer_game_name, has_sides
from qtgames.client.sources import LOCAL, SessionSource, address_title
from qtgames.client.unfinished import has_kept_seat
from qtgames.client.values import Listing, parse_address
from qtgames.common.errors import ClassPasswordNeeded, Refused, ServerKeyChanged, WrongPassword
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.games.catalogue import title
from qtgames.storage.settings import load_settings
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs

if TYPE_CHECKING:
    from qtgames.client.membership import Membership
    from qtgames.storage.saves import SavedGame

T = TypeVar("T")


def password_from_environment() -> str:
    return os.environ.get("QTGAMES_PASSWORD", "")


def _not_empty(password: str) -> None:
    if not password:
        raise Refused(_("Type the password."))


class Joiner:
    def __init__(self, navigator: Navigator, parent: QWidget) -> None:
        self._navigator = navigator
        self._sources = navigator.sources
        self._parent = parent

    @property
    def _player(self) -> str:
        return player_name(self._navigator.typed_name)

    async def _run_at(
        self, source: SessionSource, text: str, work: Callable[[LobbyConnection], Awaitable[T]]
    ) -> T:
        """Work at a source, showing progress and asking about a changed key or class password."""

        async def whole() -> T:
            return await work(await source.ready())

        countdown_s = load_settings().timeout_s if source.address.host else None
        while True:
            try:
                return await dialogs.with_progress(
                    self._parent, text, whole(), countdown_s=countdown_s
                )
            except ServerKeyChanged as error:
                await dialogs.choose(self._parent, str(error), _("&Trust the New Key"), safe=True)
                source.trust_new_key()
            except ClassPasswordNeeded:
                if source.address.scheme != "qtgames":
                    raise
                await self._ask_class_password(source, str(source.address))

    async def unlock(self, source: SessionSource, server: str, typed: str) -> None:
        """Give a server its class password, which may have been ``typed`` already."""
        await self._ask_class_password(source, server, typed)
        await self.connect(source)

    async def _ask_class_password(
        self, source: SessionSource, server: str, typed: str = ""
    ) -> None:
        note = _("The server at {server} asks for it once.").format(server=address_title(server))
        while True:
            password = typed or await dialogs.ask_text(
                self._parent,
                "qtgames",
                _("&Class password:"),
                note=note,
                secret=True,
                check=_not_empty,
            )
            giving = source.give_class_password(server, password)
            try:
                return await dialogs.with_progress(self._parent, _("Checking\u2026"), giving)
            except ClassPasswordNeeded as error:
                note, typed = str(error), ""

    async def connect(self, source: SessionSource) -> LobbyConnection:
        async def caught_up(connection: LobbyConnection) -> LobbyConnection:
            await connection.catch_up()
            return connection

        return await self._run_at(
            source, _("Connecting to {place}\u2026").format(place=source.title), caught_up
        )

    async def create(
        self, source: SessionSource, name: str, game: str, password: str, options: Mapping[str, Any]
    ) -> Membership:
        player = self._player
        return await self._enter(
            source,
            _("Making \u201c{session}\u201d\u2026").format(session=name),
            lambda connection: connection.create(
                name, player, game=game, password=password, options=options
            ),
        )

    async def play_computer(
        self, game: str, level: str, options: Mapping[str, Any], *, first: bool
    ) -> None:
        source = self._sources.at(LOCAL)
        name = computer_game_name(await (await source.ready()).sessions())
        member = await self.create(source, name, game, "", options)
        await member.start_against_bots(level, first=first or not has_sides(game))

    async def join(
        self, source: SessionSource, session: Listing | str, password: str, *, watch: bool
    ) -> None:
        player = self._player
        name = session if isinstance(session, str) else session.name
        await self._enter(
            source,
            _("Joining \u201c{session}\u201d\u2026").format(session=name),
            lambda connection: connection.join(session, player, password=password, watch=watch),
        )

    async def join_chosen(
        self, source: SessionSource, listing: Listing, password: str, *, watch: bool
    ) -> None:
        if (
            not watch
            and not listing.free_seats
            and not has_kept_seat(self._player, listing.instance)
        ):
            question = _("\u201c{session}\u201d has no free seat. Watch this game of {game}?")
            text = question.format(session=listing.name, game=title(listing.game))
            await dialogs.choose(self._parent, text, _("&Watch"))
            watch = True
        join = partial(self.join, source, listing, watch=watch)
        await self._with_password(listing.name, join, password, secure=listing.secure)

    async def follow_invitation(
        self, source: SessionSource, session: str, password: str, *, watch: bool = False
    ) -> None:
        join = partial(self.join, source, session, watch=watch)
        await self._with_password(session, join, password, secure=False)

    async def join_the_only_session(self, source: SessionSource) -> None:
        """For an address that is one match and has no lobby, as on the classic protocols."""
        (listing,) = await (await source.ready()).sessions()
        player = self._player
        await self._enter(
            source,
            _("Connecting to {place}\u2026").format(place=source.title),
            lambda connection: connection.join(listing, player, password=""),
        )

    async def resume(self, seats: tuple[SavedGame, ...], password: str = "") -> None:
        latest = max(seats, key=lambda saved: saved.copy.progress)
        resume = partial(self._resume, latest, seats)
        await self._with_password(
            latest.copy.name, resume, password if latest.secure else "", secure=latest.secure
        )

    async def _resume(self, latest: SavedGame, seats: Sequence[SavedGame], password: str) -> None:
        source = self._sources.at(
            self._sources.with_login(parse_address(latest.address)), typed=False
        )
        text = _("Opening \u201c{session}\u201d\u2026").format(session=latest.copy.name)
        first = await self._run_at(
            source, text, lambda connection: connection.resume(latest, password=password)
        )
        connection = await source.ready()
        local = self._navigator.open_table(source, first)
        for saved in seats:
            if saved is not latest:
                local.add(await connection.resume(saved, password=password))

    async def rejoin(self, listing: Listing, members: Sequence[Membership]) -> None:
        """Take those who played at this screen to another session, under the same names."""
        source = self._sources.at(self._sources.with_login(members[0].address), typed=False)
        text = _("Joining \u201c{session}\u201d\u2026").format(session=listing.name)
        first = await self._run_at(
            source, text, lambda connection: connection.rejoin(listing, members[0])
        )
        connection = await source.ready()
        local = self._navigator.open_table(source, first)
        for member in members[1:]:
            local.add(await connection.rejoin(listing, member))

    async def ask_password(self, session: str, problem: str = "") -> str:
        note = problem or _("\u201c{session}\u201d is a secure session.").format(session=session)
        return await dialogs.ask_text(
            self._parent, "qtgames", _("&Password:"), note=note, secret=True, check=_not_empty
        )

    async def _with_password(
        self, session: str, enter: Callable[[str], Awaitable[None]], password: str, *, secure: bool
    ) -> None:
        """Ask for the password if it is known to be needed, and again whenever it is wrong."""
        if secure and not password:
            password = await self.ask_password(session)
        while True:
            try:
                return await enter(password)
            except WrongPassword as error:
                password = await self.ask_password(session, str(error) if password else "")

    async def _enter(
        self,
        source: SessionSource,
        text: str,
        way: Callable[[LobbyConnection], Awaitable[Membership]],
    ) -> Membership:
        member = await self._run_at(source, text, way)
        self._navigator.open_table(source, member)
        return member
