"""What follows the first paint: the rest of the lobby, and wherever the command line leads."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from qtgames.client.plugin_check import plugin_problems
from qtgames.client.sources import NEARBY
from qtgames.client.values import parse_invitation
from qtgames.common.errors import Error
from qtgames.games.catalogue import DEFAULT_GAME
from qtgames.storage.settings import load_settings
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.controller import LobbyController
from qtgames.ui.lobby.joiner import password_from_environment
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.options_form import usual_draft
from qtgames.ui.toolkit.window import Window

if TYPE_CHECKING:
    from qtgames.ui.table.window import TableWindow


class Starting(Navigator, Protocol):
    stop: asyncio.Event
    lobby: LobbyController
    tables: list[TableWindow]

    @property
    def front(self) -> Window: ...


async def take_first_steps(desktop: Starting, launch: Launch, notices: Sequence[str]) -> None:
    if nearby := desktop.sources.get(NEARBY):
        with suppress(Error):  # The list says why.
            await nearby.ready()
            if not launch.to_nearby_table:
                await asyncio.sleep(0.03)  # The first answers are drawn before the rest loads.
    if launch.to_nearby_table:
        # The answers are awaited anyway. The question is repeated in the pauses.
        for module in ("qtgames.client.membership", "qtgames.ui.table.window"):
            import_module(module)
            await asyncio.sleep(0.001)
        desktop.lobby.jobs.run(partial(_finish_skipped_lobby, desktop, notices))
    else:
        await _finish_lobby(desktop, notices)
    if launch.file is None and launch.address is None and not load_settings().name:
        desktop.lobby.welcome()
    try:
        await _follow(desktop, launch)
    finally:
        if launch.to_nearby_table and not desktop.tables and not desktop.stop.is_set():
            desktop.show_lobby()


async def _finish_skipped_lobby(desktop: Starting, notices: Sequence[str]) -> None:
    """Once the table has been painted. If that is slow to open, the lobby shows meanwhile."""
    for _try in range(25):
        if any(table.windowHandle().isExposed() for table in desktop.tables):
            break
        await asyncio.sleep(0.01)
    if not desktop.tables:
        desktop.show_lobby()
    await _finish_lobby(desktop, notices)


async def _finish_lobby(desktop: Starting, notices: Sequence[str]) -> None:
    desktop.lobby.finish_loading()
    for notice in (*notices, *plugin_problems()):
        await dialogs.tell(desktop.front, notice)


async def _follow(desktop: Starting, launch: Launch) -> None:
    """Go to the address on the command line, and to any session there."""
    if launch.address is None:
        return
    lobby, sources = desktop.lobby, desktop.sources
    address, invited = parse_invitation(launch.address)
    address = sources.with_login(address)
    try:
        if address != NEARBY:
            await lobby.go_to(address)
    finally:
        if not desktop.tables and not sources.at(address).listed:
            desktop.show_lobby()
    source, password = sources.at(address), password_from_environment()
    if desktop.tables:
        return
    if launch.new:
        game = launch.game or DEFAULT_GAME
        await lobby.joiner.create(source, launch.new, game, password, usual_draft(game).values)
    elif launch.join:
        await lobby.joiner.join(source, launch.join, password, watch=launch.watch)
    elif invited:
        await lobby.joiner.follow_invitation(source, invited, password, watch=launch.watch)
