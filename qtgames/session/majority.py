"""Which side of a split table may decide, in a turn-based game between peers.

The *players* are the people who hold seats in the game. A *side* is the members who can reach each
other. It *has the table* if it holds more than half of the players, or exactly half with the one
who joined first, so at most one side does.
"""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.games.values import RESIGN, Key
from qtgames.session import actions
from qtgames.session.merge import leads_to
from qtgames.session.state import SessionState, away, needed, unfinished

DECISION_PROGRESS = 1_000_000
"""Added when the table decides without someone, so that it outweighs whatever they did in the
seconds before they noticed that they were cut off."""


def players(game: AnyGame, copy: SessionState) -> tuple[Key, ...]:
    """In order of joining. Between games, whoever is seated."""
    playing = needed(game, copy) if unfinished(game, copy) else None
    return tuple(
        member.key
        for member in copy.members
        if member.seated and member.level is None and not member.elsewhere
        if playing is None or member.key in playing
    )


def present(copy: SessionState) -> set[Key]:
    return {member.key for member in copy.members if member.present}


def has_table(players: Sequence[Key], side: Container[Key]) -> bool:
    here = 2 * sum(key in side for key in players)
    return not players or here > len(players) or (here == len(players) and players[0] in side)


def cut_off(game: AnyGame, copy: SessionState) -> bool:
    """A game is under way, and those present do not have the table."""
    return unfinished(game, copy) and not has_table(players(game, copy), present(copy))


def first_player_present(game: AnyGame, copy: SessionState) -> Key | None:
    """On a side that is cut off, the one who may go on separately."""
    return next((key for key in players(game, copy) if key in present(copy)), None)


def goes_on_without(action: actions.Action) -> bool:
    """Whether a side that is cut off can do this only by going on separately."""
    if isinstance(action, actions.AddBot):
        return action.instead_of is not None
    return isinstance(action, actions.GiveSeat | actions.Stop | actions.Kick)


def resigns(action: actions.Action) -> bool:
    return isinstance(action, actions.Move) and action.text.lower().split()[:1] == [RESIGN]


def is_decision(game: AnyGame, copy: SessionState, action: actions.Action) -> bool:
    """Whether what the action does depends on which side has the table."""
    if not unfinished(game, copy):
        return isinstance(action, actions.Kick)
    if resigns(action):
        return bool(away(game, copy))
    return goes_on_without(action) or isinstance(action, actions.Configure)


def overruling(game: AnyGame, mine: SessionState, theirs: SessionState) -> SessionState:
    """``mine``, made to win if it has the table and ``theirs`` went on without it.

    Only a qtgames that speaks version 1 does that. Each change adds the number of players present
    to a copy's progress, which shows whether any was made while someone was away.
    """
    table = players(game, mine)
    if theirs.progress < mine.progress or not unfinished(game, mine) or cut_off(game, mine):
        return mine
    changes = theirs.stamp.changes - mine.stamp.changes
    alone = changes > 0 and bool(table) and not present(theirs) & set(table)
    short_handed = theirs.progress - mine.progress < changes * len(table)
    unseated = not set(table) <= {player.key for player in theirs.state.players}
    if alone or short_handed or unseated or not set(theirs.kicked) <= set(mine.kicked):
        return replace(mine, progress=theirs.progress + DECISION_PROGRESS)
    return mine


def outweighing_a_watcher(
    game: AnyGame, mine: SessionState, theirs: SessionState, sender: Key
) -> SessionState:
    """``mine``, made to win if a watcher brings a move that every player has gone on without.

    Only the watcher saw it before the players were killed, so its maker was never told of it.
    """
    table = players(game, mine)
    all_here = bool(table) and set(table) <= present(mine)
    same_game = unfinished(game, mine) and theirs.state.players == mine.state.players
    if not same_game or sender in table or not all_here:
        return mine
    undecided = 0 <= theirs.progress - mine.progress < DECISION_PROGRESS // 2
    if undecided and theirs.state != mine.state and not leads_to(mine.stamp, theirs.lineage):
        return replace(mine, progress=theirs.progress + 1)
    return mine
