"""Taking a whole table to a new session of another game, with the same password.

The host makes the session, and names it in the old one. Everyone else then joins it.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from random import Random
from typing import Any

from qtgames.client.connection import LobbyConnection
from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.transcript import Notice
from qtgames.client.update import Update
from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import unnumbered, unused_name
from qtgames.games.catalogue import entry, load_game, title
from qtgames.games.options import default_options
from qtgames.games.values import Key, Pace
from qtgames.session.changes import Said
from qtgames.session.state import Member, SessionState, free_seats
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
        for member in members:
            member.came_in_order = _in_order(old)
        await _bring_bots(old, host, coming=_seated_elsewhere(local))
        await old.move_on(host)
        undo.pop_all()
    return members


async def follow_on(
    local: LocalPlayers, connection: LobbyConnection, *, listing: Listing, seated: Sequence[Key]
) -> list[Membership]:
    """The new memberships of those at another screen.

    The ``seated`` ask for a seat, and so does anyone who had to go without, if one will be left.
    """
    async with AsyncExitStack() as undo:
        members = []
        for old in list(local.members):
            new = await connection.rejoin(listing, old, seat=old.me.key in seated)
            undo.push_async_callback(new.leave)
            members.append(new)
            new.came_in_order = order = _in_order(old)
            if old.wants_seat:
                watchers = [name for name in order if name not in old.view.seats]
                if old.view.me in watchers[: _capacity(listing.game) - len(seated)]:
                    with suppress(Refused):
                        await new.sit()
            wanted = old.wants_seat or old.view.me in old.view.seats
            if wanted and new.view.me not in new.view.seats:
                _wait_for_seat(new)
        undo.pop_all()
    return members


def first_for_seats(copy: SessionState, game_id: str, earlier: Sequence[str] = ()) -> list[Key]:
    """The people seated here for whom that game has room, in the order in which they came.

    ``earlier`` is that order as of the last game.
    """
    return [one.key for one in _people(copy, earlier) if one.seated][: _capacity(game_id)]


def _capacity(game_id: str) -> int:
    game = load_game(game_id)
    return game.capacity(game.setup(default_options(game), Random())) or limits.SERVER_MEMBERS


def _people(copy: SessionState, earlier: Sequence[str]) -> list[Member]:
    """The host, who will make the next session, and then the others as they came."""
    places = {name: place for place, name in enumerate(earlier)}
    people = [one for one in copy.members if one.present and one.level is None]
    return people[:1] + sorted(people[1:], key=lambda one: places.get(one.name, len(places)))


def _in_order(member: Membership) -> tuple[str, ...]:
    return tuple(one.name for one in _people(member.copy, member.came_in_order))


def _wait_for_seat(member: Membership) -> None:
    name, member.wants_seat = member.view.me, True
    text = _("There are not enough seats for everyone, so {name} is watching.").format(name=name)
    member.tell(Notice(text, important=True))

    def watch(_update: Update) -> None:
        if any(one.key == member.me.key for one in member.copy.seated):
            stop()
            member.wants_seat = False
            member.tell(Notice(_("{name} is playing again.").format(name=name), ends=text))

    stop = member.watch(watch)


def on_moving_on(member: Membership, follow: Callable[[Listing], None]) -> None:
    """Call ``follow`` with the next session when the host names one."""

    def watch(update: Update) -> None:
        for change in update.step.changes if update.step else ():
            if isinstance(change, Said) and (to := change.next):
                secure = bool(member.password)  # Never the host's to say.
                listing = Listing(to.name, to.game, secure, 1, 0, to.instance, rules=to.rules)
                follow(replace(listing, address=member.server))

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
    if old.game.pace is Pace.REALTIME:  # Robots only make up the numbers.
        people = len(old.copy.seated) - len(levels)
        levels = levels[: max(0, entry(new.game.id).opponents + 1 - people)]
    there = sum(member.level is not None for member in new.copy.members)
    for level in levels[there:] if entry(new.game.id).bot else ():
        if free_seats(new.game, new.copy, limits.PEER_MEMBERS) > coming:
            await new.add_bot(level)
