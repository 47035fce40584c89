"""What a window may ask of the application. ``Desktop`` does it, and no window imports that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from qtgames.client.local_players import LocalPlayers
    from qtgames.client.membership import Membership
    from qtgames.client.sources import SessionSource, SessionSources
    from qtgames.client.tournaments import TournamentListing
    from qtgames.client.unfinished import UnfinishedGame
    from qtgames.client.values import Address, Listing
    from qtgames.games.record import Record
    from qtgames.ui.toolkit.window import Window


class Navigator(Protocol):
    sources: SessionSources

    @property
    def typed_name(self) -> str:
        """What the lobby's Playing as holds, which may not be a valid name."""

    def show_lobby(self) -> None: ...

    def connect_to(self, address: Address) -> None:
        """Show the lobby and open an address there, to be remembered for next time."""

    def offer_source(self, source: SessionSource) -> None:
        """List it in the lobby, and offer to make new sessions there."""

    async def drop_source(self, source: SessionSource) -> None:
        """Take it out of the lobby, and close it unless a table is using it."""

    def address_for_friends(self, address: Address) -> Address:
        """This computer reaches its own server at an address that is no use to anyone else."""

    def open_table(self, source: SessionSource, member: Membership) -> LocalPlayers: ...

    def show_table(self, instance: str) -> bool:
        """Bring that session's table to the front. False if none is open."""

    def replace_table(self, old: LocalPlayers, new: LocalPlayers) -> None:
        """Leave the old one, if it is still open, and put the new one where it was."""

    async def open_tournament(
        self, source: SessionSource, listing: TournamentListing, *, enter: bool
    ) -> None: ...

    async def organise_tournaments(self) -> None:
        """Those of this computer's server. If it has none, begin by making one."""

    async def resume(self, parent: Window, game: UnfinishedGame) -> None: ...

    def return_to_original(self, local: LocalPlayers, original: Listing) -> None:
        """Leave a game that went on separately, for the one that it left behind."""

    async def another_game(
        self, parent: Window, local: LocalPlayers, game: str, options: Mapping[str, Any]
    ) -> None:
        """The host's. Takes everyone at the table to a new session of that game."""

    async def open_file(self, path: Path, name: str = "", *, review: bool = False) -> None: ...

    def view(self, name: str, game: str, records: Sequence[Record], *, review: bool) -> None:
        """In a window of its own."""

    async def play_from(self, game: str, state: Any, side: str) -> None:
        """Against the computer, in the seat of the player of that name."""

    def members(self) -> list[Membership]:
        """Those at every open table."""

    async def run_server(self) -> None: ...

    def history_changed(self) -> None: ...

    def preferences_changed(self, *, new_name: str | None) -> None: ...

    def ask_to_quit(self) -> None: ...
