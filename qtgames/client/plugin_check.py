"""Trying every plug-in, so that a broken one is reported before anyone sits down to play."""

from contextlib import suppress

from qtgames.common.loading import BrokenPlugin, entry_points, load, problems
from qtgames.games.catalogue import BUILT_IN, all_games
from qtgames.transports.address import TRANSPORTS


def plugin_problems() -> tuple[str, ...]:
    """A sentence for each fault. This imports boards, so it is for a process with windows."""
    added = [entry for game, entry in all_games().items() if game not in BUILT_IN]
    paths = [path for entry in added for path in (entry.board, entry.bot) if path]
    schemes = entry_points("qtgames.transports")
    for path in (*paths, *(schemes[scheme] for scheme in schemes if scheme not in TRANSPORTS)):
        with suppress(BrokenPlugin):
            load(path)
    return problems()
