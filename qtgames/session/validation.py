"""Whether a copy from elsewhere can be played on.

A copy can be well typed and still ruinous: once merged it is sent to everyone, and nothing ever
replaces a copy that wins.
"""

from random import Random

import msgspec

from qtgames.common import limits
from qtgames.games.base import AnyGame
from qtgames.session import roster
from qtgames.session.codec import encode
from qtgames.session.event_draft import EventDraft
from qtgames.session.game_clock import Stopwatch
from qtgames.session.state import SessionState

_MOST_BYTES = limits.MESSAGE_BYTES * 3 // 4
_MOST_MEMBERS = 2 * limits.SERVER_MEMBERS
HIGHEST_COUNT = 2**53 - 2**40
"""A counter above this could soon outgrow what a message may carry."""


def playable(game: AnyGame, copy: SessionState) -> bool:
    if not len({member.key for member in copy.members}) == len(copy.members) <= _MOST_MEMBERS:
        return False
    if len(encode(copy)) > _MOST_BYTES or _near_overflow(copy):
        return False
    try:
        trial = EventDraft(game, copy, 0, _MOST_MEMBERS, {}, Random(0))
        roster.call_roll(trial, ())
        roster.settle(trial)
        for describe in (game.summary, game.board, game.moves, game.deadline):
            describe(copy.state)
        Stopwatch(game).follow(copy.state, running=False)
    except Exception:
        return False
    return True


def _near_overflow(copy: SessionState) -> bool:
    parts = [msgspec.to_builtins(copy)]
    while parts:
        part = parts.pop()
        if isinstance(part, dict):
            parts += part.values()
        elif isinstance(part, list | tuple):
            parts += part
        elif isinstance(part, int) and HIGHEST_COUNT < part <= 2**53 + 1:
            return True
    return False
