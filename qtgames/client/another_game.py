"""Taking a whole table to a new session of another game, with the same password.

The host makes the session, and names it in the old one. Everyone else then joins it.
"""

from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from typing import Any

from qtgames.client.connection import LobbyConnection
from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.update import Update
from qtgames.common import limits
from qtgames.common.names import unnumbered, unused_name
from qtgames.games.catalogue import entry, title
from qtgames.session.changes import Said
from qtgames.session.state import free_seats
from qtgames.transports.listing import Listing


async def lead_on(
    local: LocalPlayers, connection: LobbyConnection, *, game: str, options: Mapping[str, Any]
) -> list[Membership]:
    """The new memberships of those at the host's screen, the host's first."""
    old = local.acting_host
    taken = [listing.name for listing in await connection.sessions()]
    name = next_name(old.copy.name, old.game.id, game, taken)
    async with AsyncExitStack() as undo:
        host = await connection.create(
            name, old.me.name, game=game, password=old.password, options=options
        )
        undo.push_async_callback(host.leave)
        if old.view.me not in old.view.seats:
            await host.stand()
        members = [host]
        for member in local.members:
            if member is not old:
                members.append(await connection.join_beside(host, member.me.name))
                undo.push_async_callback(members[-1].leave)
        await _bring_bots(old, host, coming=_seated_elsewhere(local))
        await old.move_on(host)
        undo.pop_all()
    return members


async def follow_on(
    local: LocalPlayers, connection: LobbyConnection, *, listing: Listing
) -> list[Membership]:
    """The new memberships of those at another screen. Watchers go on watching."""
    async with AsyncExitStack() as undo:
        members = []
        for member in list(local.members):
            members.append(await connection.rejoin(listing, member))
            undo.push_async_callback(members[-1].leave)
        undo.pop_all()
    return members


def on_moving_on(member: Membership, follow: Callable[[Listing], None]) -> None:
    """Call ``follow`` with the next session when the host names one."""

    def watch(update: Update) -> None:
        for change in update.step.changes if update.step else ():
            if isinstance(change, Said) and (to := change.next):
                secure = bool(member.password)  # Never the host's to say.
                follow(Listing(to.name, to.game, secure, 1, 0, to.instance, rules=to.rules))

    member.watch(watch)


def next_name(name: str, old_game: str, new_game: str, taken: list[str]) -> str:
    """Alice's Gomoku becomes Alice's Mazewar, and Friday becomes Friday (2)."""
    stem = unnumbered(name).replace(title(old_game), title(new_game))
    return unused_name(stem, taken, limits.SESSION_NAME_CHARS)


def _seated_elsewhere(local: LocalPlayers) -> int:
    return len(set(local.others) & set(local.first.view.seats))


async def _bring_bots(old: Membership, new: Membership, *, coming: int) -> None:
    """As many as there were, in the seats that the people will leave free."""
    levels = [member.level for member in old.copy.seated if member.level is not None]
    there = sum(member.level is not None for member in new.copy.members)
    for level in levels[there:] if entry(new.game.id).bot else ():
        if free_seats(new.game, new.copy, limits.PEER_MEMBERS) > coming:
            await new.add_bot(level)
