"""A session that holds one game of a tournament. Its server seats the players, and has no host.

Nothing that a member asks can change who plays, by which options, or how the game ends.
"""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded, unused_name
from qtgames.games.duel.rules import FORFEIT, TAKEBACK
from qtgames.games.values import RESIGN, Key, Phase
from qtgames.session import actions
from qtgames.session.changes import Listed
from qtgames.session.event_draft import EventDraft
from qtgames.session.state import Member, SessionState


def check_request(copy: SessionState, sender: Member, action: actions.Action) -> None:
    match action:
        case actions.Move() if not sender.seated:
            raise IllegalMove(_("You are watching, so you cannot move."))
        case actions.Move() if copy.state.phase is Phase.OVER:
            raise IllegalMove(_("The game is over."))
        case actions.Move(text) if text.lower().split()[:1] == [TAKEBACK]:
            raise IllegalMove(_("A move cannot be taken back in a tournament."))
        case actions.Say() if not may_chat(copy, sender.key):
            raise Refused(_("In a tournament, watchers can chat once the game is over."))
        case actions.Move() | actions.Say():
            pass
        case _:
            raise Refused(_("That cannot be done in a tournament's game."))


def may_chat(copy: SessionState, key: Key) -> bool:
    """A watcher could tell a player what to do."""
    seated = any(member.key == key for member in copy.seated)
    return not copy.fixture or seated or copy.state.phase is not Phase.PLAYING


def seat(draft: EventDraft, keys: tuple[Key | None, Key | None]) -> None:
    """Seat whichever of the fixture's players are here, under its names. With both, begin."""
    fixture = draft.copy.fixture
    if not fixture or draft.copy.state.phase is not Phase.WAITING:
        return
    players = []
    for key, name in zip(keys, fixture.names, strict=True):
        if key and (member := draft.copy.member(key)) and member.present:
            if (member.name, member.seated) != (name, True):
                _free_name(draft, name, key)
                draft.add(Listed(member := replace(member, name=name, seated=True)))
            players.append(member.player)
    if len(players) == 2:
        table = draft.table._replace(seated=tuple(players))
        state = draft.game.begin(draft.state, table)
        # A game may draw lots for who goes first.
        draft.rearrange(draft.game.reseat(replace(state, players=table.seated), table))


def _free_name(draft: EventDraft, name: str, for_key: Key) -> None:
    for other in draft.copy.members:
        if other.key != for_key and folded(other.name) == folded(name):
            taken = (member.name for member in draft.copy.members)
            draft.add(Listed(replace(other, name=unused_name(name, taken))))


def cut_short(draft: EventDraft, loser: str | None) -> None:
    """End a game whose result has been decided elsewhere."""
    game, state = draft.game, draft.state
    if state.phase is not Phase.PLAYING:
        return
    player = next((player for player in state.players if player.name == loser), None)
    if player is None:
        draft.rearrange(game.stop(state, draft.table))
        return
    try:
        draft.play(game.judge(state, draft.table, player, FORFEIT))
    except IllegalMove:  # Only some games tell a forfeit from a resignation.
        draft.play(game.judge(state, draft.table, player, RESIGN))


def in_clear(
    copy: SessionState, amend: Callable[[Callable[[EventDraft], None]], None]
) -> SessionState:
    """A finished game as it is kept, with its secrets opened by its referee's ``amend``."""
    states = [copy.state]
    amend(lambda draft: states.append(draft.game.export(copy.state, draft.table)))
    return replace(copy, state=states[-1], members=copy.seated, taken={}, running_ms=UNSET)


def table_name(tournament: str, round: int, table: int) -> str:
    title = _("Table {table}, round {round}: {tournament}")
    return str(title.format(tournament=tournament, round=round, table=table))


def shown_name(copy: SessionState) -> str:
    """A session's name. The server named a tournament's table in its own language."""
    tournament = copy.name.partition(": ")[2]
    if not (copy.fixture and tournament):
        return copy.name
    return table_name(tournament, copy.fixture.round, copy.fixture.table)
