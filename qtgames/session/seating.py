"""Filling seats and handing them on: to a watcher, to a bot, or from a saved game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.values import Level, Pace, Player
from qtgames.session.changes import Listed, Removed
from qtgames.session.event_draft import EventDraft
from qtgames.session.roster import check_room, claim_name
from qtgames.session.state import Member, SessionState, away, needed, unfinished
from qtgames.session.validation import playable


def find(draft: EventDraft, name: str) -> Member:
    member = draft.copy.named(name)
    if member is None:
        raise Refused(_("Nobody here is called {name}.").format(name=name))
    return member


def sit(draft: EventDraft, member: Member) -> None:
    if not member.seated:
        _require_free_seat(draft)
        draft.add(Listed(replace(member, seated=True)))


def stand(draft: EventDraft, member: Member) -> None:
    if member.key in needed(draft.game, draft.copy):
        raise Refused(_("You can stand up between games. To give this one up, resign."))
    if member.seated:
        draft.add(Listed(replace(member, seated=False, wants_rematch=False)))


def _require_free_seat(draft: EventDraft) -> None:
    if unfinished(draft.game, draft.copy):
        raise Refused(_("There is no free seat while this game lasts."))
    if not draft.free_seats:
        raise Refused(_("Every seat is taken."))


def add_bot(draft: EventDraft, level: Level, name: str, instead_of: str | None) -> None:
    if instead_of is None:
        _require_free_seat(draft)
        _new_bot(draft, level, name)
    else:
        absent = _vacate(draft, instead_of)
        _substitute(draft, absent, _new_bot(draft, level, name))


def keep_bots(draft: EventDraft, count: int) -> None:
    """Add bots, or remove the newest, until there are that many."""
    bots = [member for member in draft.copy.members if member.level is not None]
    for bot in bots[count:]:
        draft.add(Removed(bot.key))
    for _missing in range(count - len(bots)):
        add_bot(draft, (bots[-1].level if bots else None) or "medium", "", None)


def _new_bot(draft: EventDraft, level: Level, name: str) -> Member:
    check_room(draft)
    key = f"bot-{draft.rng.getrandbits(64):016x}"
    bot = Member(key, claim_name(draft, name or draft.game.bot_name), seated=True, level=level)
    draft.add(Listed(bot))
    return bot


def give_seat(draft: EventDraft, name: str, to: str | None) -> None:
    absent = _vacate(draft, name)
    if to is not None:
        heir = find(draft, to)
        if heir.seated:
            raise Refused(_("{name} already has a seat.").format(name=heir.name))
        draft.add(Listed(replace(heir, seated=True)))
        _substitute(draft, absent, heir)


def _vacate(draft: EventDraft, name: str) -> Member:
    member = find(draft, name)
    if member not in away(draft.game, draft.copy):
        raise Refused(_("{name} is not away from a seat.").format(name=member.name))
    draft.add(Listed(replace(member, seated=False)))
    return member


def _substitute(draft: EventDraft, old: Member, new: Member) -> None:
    state = draft.state
    if any(player.key == new.key for player in state.players):
        raise Refused(_("{name} has already played in this game.").format(name=new.name))
    players = tuple(new.player if player.key == old.key else player for player in state.players)
    draft.rearrange(replace(state, players=players))


def load(draft: EventDraft, saved: SessionState, renamed: Mapping[str, str]) -> None:
    if unfinished(draft.game, draft.copy):
        raise Refused(_("Stop the game in progress before loading another."))
    state: Any = saved.state
    if draft.game.pace is Pace.TURNS:
        state = replace(state, players=_reseated(draft, saved, renamed))
    draft.rearrange(draft.game.restore(draft.state, state, draft.table), loaded=True)
    if not playable(draft.game, draft.copy):
        raise Refused(_("The saved game is damaged: it cannot be played on."))


def _reseated(
    draft: EventDraft, saved: SessionState, renamed: Mapping[str, str]
) -> tuple[Player, ...]:
    """The saved game's players as they are known here, with its bots made again."""
    here = {folded(m.name): m for m in draft.copy.seated if m.level is None}
    required = draft.game.playing(saved.state) or saved.state.players
    found: dict[str, Player] = {}
    missing = []
    for player in saved.state.players:
        if not player.bot:
            if member := here.pop(folded(renamed.get(player.name, player.name)), None):
                found[player.key] = member.player
            elif player in required:
                missing.append(player.name)
    if missing or here:
        raise Refused(_mismatch(missing, [member.name for member in here.values()]))
    for member in draft.copy.members:
        if member.level is not None:
            draft.add(Removed(member.key))
    for player in required:
        if player.bot:
            was = saved.member(player.key)
            level = (was.level if was else None) or "medium"
            found[player.key] = _new_bot(draft, level, player.name).player
    return tuple(found.get(player.key, player) for player in saved.state.players)


def _mismatch(missing: list[str], extra: list[str]) -> str:
    text = _("A saved game needs the same players as when it was saved.")
    if missing:
        text = _("{before} Missing: {names}.").format(before=text, names=", ".join(missing))
    if extra:
        text = _("{before} Extra: {names}.").format(before=text, names=", ".join(extra))
    return text
