"""Giving up a turn-based game for a program that has failed."""

import asyncio

from qtgames.client.membership import Membership
from qtgames.common.errors import Error
from qtgames.common.i18n import _, phrase
from qtgames.games.duel.rules import FORFEIT, Duel
from qtgames.games.values import RESIGN

AFTER_REFUSAL_S = 0.1


async def forfeit(member: Membership, cause: str) -> None:
    """Tell the table why, and return once the game is over."""
    sentence = _("{name} forfeits. {cause}")
    await member.announce(sentence.format(name=member.view.me, cause=phrase(cause)))
    while member.is_playing and not member.gone:
        try:
            await member.play(FORFEIT if isinstance(member.game, Duel) else RESIGN)
        except Error:  # The opponent moved just then, or the server is away.
            await asyncio.sleep(AFTER_REFUSAL_S)
