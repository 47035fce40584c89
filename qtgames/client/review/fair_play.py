"""Nobody gets the computer's help during their own game with people."""

from collections.abc import Sequence
from typing import Any

from qtgames.client.membership import Membership
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.bot import Hint
from qtgames.games.catalogue import load_game, title
from qtgames.games.values import Phase
from qtgames.storage import history

_TELLING_MOVES = 4
"""Two games that share this many are taken for one, whatever their players are called."""


def require_fair(game: str, state: Any, members: Sequence[Membership] = ()) -> None:
    """``members`` are those at this computer's open tables.

    A record can be made to say anything, so while they play people no game of that kind will do.
    """
    rules = load_game(game)
    for member in members:
        playing = member.game is rules and member.is_playing and not member.gone
        if playing and _has_people(rules, member.copy.state):
            text = _("The computer cannot help while you are playing {game} with people.")
            raise Refused(text.format(game=title(game)))
    require_no_game_waiting(rules, state, members)


def require_no_game_waiting(rules: AnyGame, state: Any, members: Sequence[Membership]) -> None:
    """Refuses a copy of a game with people that is under Continue, and one that grew from it.

    The history may be a moment behind the tables of ``members``, so their own games are left out.
    """
    here = {member.copy.instance for member in members if not member.gone}
    for _path, saved in history.unfinished():
        copy = saved.copy
        waiting = copy.game == rules.id and copy.instance not in here
        if waiting and _has_people(rules, copy.state) and _is_from(rules, copy.state, state):
            text = _(
                "Your game “{session}” is not over, so the computer cannot help with it. "
                "Finish it, or choose Do Not Continue This Game in the lobby."
            )
            raise Refused(text.format(session=copy.name))


async def fair_hints(member: Membership) -> tuple[Hint, ...]:
    """Going on with a bot, apart from the others, is no way to get hints for the game with them."""
    require_no_game_waiting(member.game, member.copy.state, [member])
    return await member.bots.hints()


def _has_people(rules: AnyGame, state: Any) -> bool:
    return sum(not player.bot for player in rules.playing(state)) > 1


def _is_from(rules: AnyGame, waiting: Any, other: Any) -> bool:
    ours, theirs = ([line.text for line in rules.moves(state)] for state in (waiting, other))
    if other.phase is Phase.OVER and len(theirs) < len(ours):
        return False
    shared = min(len(ours), len(theirs))
    names = [{player.name for player in state.players} for state in (waiting, other)]
    telling = shared >= _TELLING_MOVES or (shared > 0 and names[0] == names[1])
    return telling and ours[:shared] == theirs[:shared]
