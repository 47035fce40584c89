"""Nobody gets the computer's help during their own game with people."""

from collections.abc import Iterable
from typing import Any

from qtgames.client.membership import Membership
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import load_game, title
from qtgames.games.values import Phase
from qtgames.storage import history


def plays_people(member: Membership) -> bool:
    return member.is_playing and not member.gone and _has_people(member.game, member.copy.state)


def require_fair(game: str, state: Any, members: Iterable[Membership] = ()) -> None:
    """``members`` are those at this computer's open tables.

    A record can be made to say anything, so while they play people no game of that kind will do.
    """
    if any(member.game.id == game and plays_people(member) for member in members):
        text = _("The computer cannot help while you are playing {game} with people.")
        raise Refused(text.format(game=title(game)))
    if state.phase is not Phase.PLAYING:
        return
    rules = load_game(game)
    for _path, saved in history.unfinished():
        going_on = saved.copy.state
        if (
            saved.copy.game == game
            and _has_people(rules, going_on)
            and _same(rules, going_on, state)
        ):
            text = _(
                "Your game “{session}” is not over, so the computer cannot help with it. "
                "Finish it, or choose Do Not Continue This Game in the lobby."
            )
            raise Refused(text.format(session=saved.copy.name))


def _has_people(rules: AnyGame, state: Any) -> bool:
    return sum(not player.bot for player in rules.playing(state)) > 1


def _same(rules: AnyGame, one: Any, other: Any) -> bool:
    """The same players, and one game leads to the other."""
    ours, theirs = ([(line.player, line.text) for line in rules.moves(s)] for s in (one, other))
    names = [{player.name for player in state.players} for state in (one, other)]
    return names[0] == names[1] and ours[: len(theirs)] == theirs[: len(ours)]
