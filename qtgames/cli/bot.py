"""``qtgames bot``: a computer player with no window. It stays while anyone else is there."""

import asyncio
import logging
import os
import time
from argparse import Namespace
from contextlib import suppress

from qtgames.cli.running import run_until_stopped
from qtgames.client.connection import LobbyConnection
from qtgames.client.membership import Membership
from qtgames.client.update import Update
from qtgames.common.asyncio_helpers import Alarm
from qtgames.common.errors import Error, IllegalMove, NoSuchSession, Refused
from qtgames.common.i18n import _
from qtgames.games.catalogue import all_games
from qtgames.transports.address import parse_invitation
from qtgames.transports.classic.channel import MatchOver
from qtgames.transports.classic.match import CONTINUE, GO_FIRST, GO_SECOND
from qtgames.transports.listing import Listing

log = logging.getLogger(__name__)

_ALONE_S = 10.0
"""Long enough to sit out a change of referee, or a restart."""
_BETWEEN_GAMES_S = 3.0


def run(arguments: Namespace) -> int:
    return run_until_stopped(_play(arguments), arguments.verbose)


async def _play(arguments: Namespace) -> int:
    address, invited = parse_invitation(arguments.address)
    password = os.environ.get("QTGAMES_PASSWORD", "")
    async with LobbyConnection(address) as connection:
        session = arguments.join or invited or await _any_with_a_seat(connection, password)
        membership = await connection.join(
            session, arguments.name or _("Computer"), password=password
        )
        if membership.traits.negotiates_games:
            print(_("Playing at {address}.").format(address=address), flush=True)
            membership.tasks.start(membership.bots.play_own_seat(arguments.level))
            print(await _play_classic(membership))
            return 0
        view, name = membership.view, membership.copy.name
        if view.me not in view.seats:
            raise Refused(_("“{session}” has no free seat.").format(session=name))
        print(_("Playing in “{session}” as {me}.").format(session=name, me=view.me), flush=True)
        membership.tasks.start(membership.bots.play_own_seat(arguments.level))
        membership.tasks.start(_start_games(membership))
        await _keep_company(membership)
        if membership.error is not None:
            raise membership.error
    return 0


async def _any_with_a_seat(connection: LobbyConnection, password: str) -> Listing:
    for listing in await connection.sessions():
        playable = listing.game in all_games() and all_games()[listing.game].bot
        if playable and listing.free_seats and listing.secure == bool(password):
            return listing
    raise NoSuchSession(_("No session with a free seat was found. Name one with --join."))


async def _keep_company(membership: Membership) -> None:
    """Return when the membership ends, or when there is nobody left to play with."""
    done = asyncio.Event()
    lonely = Alarm(done.set)
    was_alone = False

    def on_update(update: Update) -> None:
        nonlocal was_alone
        if membership.gone:
            done.set()
        elif update.step is not None:
            log.info("%s", membership.view.status)
            alone = sum(member.level is None for member in membership.copy.listed) == 1
            if alone != was_alone:
                lonely.set(time.monotonic() + _ALONE_S if alone else None)
            was_alone = alone

    membership.watch(on_update)
    await done.wait()
    lonely.set(None)


async def _start_games(membership: Membership) -> None:
    """Only the host can start a game, and that falls to the bot when others leave and return."""

    def due() -> bool:
        return membership.is_host and len(membership.copy.seated) > 1 and membership.can_start

    changed = membership.changes.upcoming()
    while True:
        await changed.wait()
        changed = membership.changes.upcoming()
        if due():
            await asyncio.sleep(_BETWEEN_GAMES_S)
            with suppress(Refused):  # Something changed meanwhile.
                if due():
                    await membership.start()


async def _play_classic(membership: Membership) -> str:
    """Agree to every next game, taking turns to open. Returns how the other side ended it."""
    while not isinstance(status := membership.status, MatchOver):
        if membership.error is not None:
            raise membership.error
        changed = membership.changes.upcoming()
        opened_last = membership.view.seats[0] == membership.view.me
        wanted = CONTINUE, GO_SECOND if opened_last else GO_FIRST
        for choice in status.choices:
            if choice in wanted and membership.view.over:
                with suppress(IllegalMove):  # The other side ended the match just then.
                    await membership.play(choice.move)
        await changed.wait()
    if status.failed:
        raise Error(status.banner)
    return status.banner
