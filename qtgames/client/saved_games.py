"""Getting a saved game ready to be loaded into a session."""

import asyncio
import os
from pathlib import Path

from qtgames.client.membership import Membership
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import title
from qtgames.session.state import SessionState
from qtgames.storage.saves import read_save


async def read_for_loading(game: AnyGame, path: str | os.PathLike[str]) -> SessionState:
    saved = (await asyncio.to_thread(read_save, Path(path))).copy
    if saved.game != game.id:
        text = _("{path} is a saved game of {theirs}, and this session plays {ours}.")
        raise BadFile(text.format(path=path, theirs=title(saved.game), ours=title(game.id)))
    racks = (game.rack(saved.state, player.key) for player in game.playing(saved.state))
    if any(rack is not None and rack.reader for rack in racks):
        text = _(
            "{path} is from the history, where the racks are sealed. Its players can "
            "open it with Continue."
        )
        raise BadFile(text.format(path=path))
    return saved


def seats_to_fill(member: Membership, saved: SessionState) -> tuple[list[str], list[str]]:
    """The saved game's missing players, and the newcomers here. Both empty unless as many."""
    here = {folded(m.name): m.name for m in member.copy.seated if m.level is None}
    players = member.game.playing(saved.state) or saved.state.players
    missing = [p.name for p in players if not p.bot and not here.pop(folded(p.name), None)]
    return (missing, list(here.values())) if len(missing) == len(here) else ([], [])
