"""The changes that an event is made of, and what each does to a copy."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.reasons import Code
from qtgames.games.base import AnyGame
from qtgames.games.values import Count, Key, Name, Pace, Phase
from qtgames.session.game_clock import charged, credited
from qtgames.session.state import TALLIED_NAMES, GameState, Member, NextSession, SessionState, Stamp

REMEMBERED_REIGNS = 32
_HOSTS_EDIT = 1_000
"""What the host arranged must outweigh the roll call of a member who was cut off for a while."""


class Change:
    """The base of every change. A bare one stands for a change that this version does not know."""

    __slots__ = ()


class _TaggedChange(Struct, Change, frozen=True, tag_field="is"):
    pass


class Played(_TaggedChange, frozen=True, tag="played"):
    events: tuple[Any, ...]
    """The game's own; the codec gives them their type."""
    reign: Count
    spent_ms: Count | UnsetType = UNSET
    """Charged first, to whoever was on the clock."""


class Rearranged(_TaggedChange, frozen=True, tag="rearranged"):
    state: GameState
    reign: Count


class Listed(_TaggedChange, frozen=True, tag="listed"):
    """Add a member to the end of the roster, or update them where they stand."""

    member: Member


class Removed(_TaggedChange, frozen=True, tag="removed"):
    key: Key
    kicked: bool = False


class Switched(_TaggedChange, frozen=True, tag="switched"):
    chat: bool
    held: bool


class Said(_TaggedChange, frozen=True, tag="said"):
    sender: Name
    text: Annotated[str, Meta(max_length=limits.CHAT_CHARS)]
    to: Name | None = None
    next: NextSession | UnsetType = UNSET
    """Where the host is taking everyone. The text is for those who must go there by hand."""
    code: Code | UnsetType = UNSET


class Exported(_TaggedChange, frozen=True, tag="exported"):
    """The host saved the game, and so can read its secrets."""

    host: Name


class Loaded(_TaggedChange, frozen=True, tag="loaded"):
    """Only for the notice: the saved game itself comes as other changes."""

    host: Name


CHANGES = Played | Rearranged | Listed | Removed | Switched | Said | Exported | Loaded


def apply_change(game: AnyGame, copy: SessionState, change: Change) -> SessionState:
    match change:
        case Played(events, reign, spent_ms):
            state = charged(game, copy.state, spent_ms or 0)
            for event in events:
                state = game.apply(state, event)
            state = credited(game, copy.state, state)
            return _progressed(_tallied(game, copy, state, moved=True), state, reign)
        case Rearranged(state, reign):
            copy = replace(copy, rules=game.rules_of(state))
            return _progressed(_tallied(game, copy, state, moved=False), state, reign)
        case Listed(member):
            members = tuple(member if m.key == member.key else m for m in copy.members)
            if copy.member(member.key) is None:
                members += (member,)
            return replace(copy, members=members, edits=copy.edits + _weight(member))
        case Removed(key, kicked):
            return replace(
                copy,
                members=tuple(m for m in copy.members if m.key != key),
                kicked=tuple(sorted({*copy.kicked, key})) if kicked else copy.kicked,
                edits=copy.edits + _weight(copy.member(key)),
            )
        case Switched(chat, held):
            return replace(copy, chat=chat, held=held, edits=copy.edits + _HOSTS_EDIT)
    return copy


def _tallied(game: AnyGame, copy: SessionState, state: GameState, *, moved: bool) -> SessionState:
    """With the win that leads to ``state``. A game without turns or an end is won by a move."""
    if game.pace is Pace.FREE and state.phase is Phase.PLAYING:
        decided = moved
    else:
        ended = copy.state.phase is Phase.PLAYING and state.phase is Phase.OVER
        decided = ended and state.number == copy.state.number and len(state.players) > 1
    if game.keeps_tally or not decided or len(winners := game.summary(state).winners) != 1:
        return copy
    wins = dict(copy.wins or {})
    wins[winners[0]] = wins.pop(winners[0], 0) + 1
    return replace(copy, wins=dict(list(wins.items())[-TALLIED_NAMES:]))


def _weight(member: Member | None) -> int:
    return _HOSTS_EDIT if member is not None and member.level is not None else 1


def _progressed(copy: SessionState, state: GameState, reign: int) -> SessionState:
    people = sum(m.seated and m.present and m.level is None for m in copy.members)
    earlier = copy.lineage[:-1] if copy.stamp.reign == reign else copy.lineage
    lineage = (*earlier[1 - REMEMBERED_REIGNS :], Stamp(reign, copy.stamp.changes + 1))
    return replace(copy, state=state, progress=copy.progress + max(1, people), lineage=lineage)
