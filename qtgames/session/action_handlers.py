"""What each action does. A function here adds to the draft, or raises the reason why not."""

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _, phrase
from qtgames.common.names import chat_line
from qtgames.common.reasons import coded, relayable
from qtgames.games.catalogue import title
from qtgames.games.options import changed_options
from qtgames.games.values import RESIGN, Pace, Phase
from qtgames.session import actions, fixtures, seating
from qtgames.session.changes import Exported, Listed, Loaded, Removed, Said, Switched
from qtgames.session.event_draft import EventDraft
from qtgames.session.state import Member, NextSession, away, unfinished


def perform(draft: EventDraft, sender: Member, action: actions.Action) -> None:
    if draft.copy.fixture:
        fixtures.check_request(draft.copy, sender, action)
    match action:
        case actions.Move():
            _move(draft, sender, action)
        case actions.Say():
            _say(draft, sender, action)
        case actions.Sit():
            seating.sit(draft, sender)
        case actions.Stand():
            seating.stand(draft, sender)
        case actions.Rematch():
            _rematch(draft, sender)
        case _ if type(action) is actions.Action:
            raise Refused(_("The referee does not know that request. It may need a newer qtgames."))
        case _:
            _require_host(draft, sender)
            _command(draft, sender, action)


def _require_host(draft: EventDraft, sender: Member) -> None:
    host = draft.copy.host
    if host is not None and host.key != sender.key:
        raise Refused(_("Only the host, {name}, can do that.").format(name=host.name))


def _command(draft: EventDraft, host: Member, action: actions.Action) -> None:
    game, copy = draft.game, draft.copy
    match action:
        case actions.Start():
            draft.rearrange(game.begin(draft.state, draft.table))
        case actions.Stop():
            draft.rearrange(game.stop(draft.state, draft.table))
        case actions.SwapSides():
            if any(member.level is None and member != host for member in copy.seated):
                raise Refused(_("Sides can be chosen only against the computer."))
            draft.rearrange(game.swap_sides(draft.state))
        case actions.MoveOn(to):
            if unfinished(game, copy):
                raise Refused(_("Finish or stop this game first."))
            text, code = coded(move_on_text(to))
            draft.add(Said(host.name, chat_line(text), next=to, code=code))
        case actions.Configure(changes):
            options = changed_options(copy.state.options, changes)
            draft.rearrange(game.configure(draft.state, options, draft.table))
            if (wanted := game.house_bots(draft.copy.state)) != game.house_bots(copy.state):
                seating.keep_bots(draft, wanted)
        case actions.AddBot(level, name, instead_of):
            seating.add_bot(draft, level, name, instead_of)
        case actions.GiveSeat(name, to):
            seating.give_seat(draft, name, to)
        case actions.Kick(name):
            member = seating.find(draft, name)
            if member.key == host.key:
                raise Refused(_("You cannot remove yourself. Leave the session instead."))
            draft.add(Removed(member.key, kicked=member.level is None))
        case actions.AllowChat(on):
            draft.add(Switched(chat=on, held=copy.held))
        case actions.Hold(on):
            draft.add(Switched(chat=copy.chat, held=on))
        case actions.Save():
            state = game.export(draft.state, draft.table)
            draft.export = replace(copy, state=state, taken={}, running_ms=UNSET)
            draft.add(Exported(host.name))
        case actions.Load(saved, renamed):
            seating.load(draft, saved, renamed)
            draft.add(Loaded(host.name))


def move_on_text(to: NextSession) -> str:
    sentence = _("I am going on to {game}, in the session “{session}”.")
    return sentence.format(game=phrase(title(to.game)), session=to.name)


def _rematch(draft: EventDraft, sender: Member) -> None:
    if draft.copy.state.phase is not Phase.OVER:
        raise Refused(_("A rematch can be asked for once the game is over."))
    is_host = sender == draft.copy.host
    if not sender.wants_rematch:
        draft.add(Listed(replace(sender, wants_rematch=True)))
    game, copy = draft.game, draft.copy
    people = [member for member in copy.seated if member.level is None]
    agreed = is_host or (people and all(member.wants_rematch for member in people))
    if agreed and game.can_begin(copy.state, len(copy.seated)):
        draft.rearrange(game.begin(draft.state, draft.table))


def _move(draft: EventDraft, sender: Member, move: actions.Move) -> None:
    game = draft.game
    mover = _driven_bot(draft, sender, move.bot) if move.bot else sender
    verb = next(iter(move.text.lower().split()), "")
    if not mover.seated and not (verb in game.host_moves and mover == draft.copy.host):
        if game.pace is not Pace.FREE:
            raise IllegalMove(_("You are watching, so you cannot move."))
        seating.sit(draft, mover)
    if verb != RESIGN:
        if absent := away(game, draft.copy):
            names = ", ".join(member.name for member in absent)
            raise IllegalMove(_("The game is paused, waiting for {names}.").format(names=names))
        if draft.copy.held:
            raise IllegalMove(_("The game is paused."))
    if game.pace is Pace.TURNS and move.stamp != draft.copy.stamp:
        raise IllegalMove(_("The position changed before your move arrived. Look again."))
    draft.play(game.judge(draft.state, draft.table, mover.player, move.text))


def _driven_bot(draft: EventDraft, sender: Member, key: str) -> Member:
    _require_host(draft, sender)
    bot = draft.copy.member(key)
    if bot is None or bot.level is None:
        raise Refused(_("That computer player is no longer here."))
    return bot


def _say(draft: EventDraft, sender: Member, say: actions.Say) -> None:
    if not draft.copy.chat:
        raise Refused(_("The host has turned chat off."))
    if (to := say.to) is not None:
        reader = seating.find(draft, to)
        if not reader.present or reader.level is not None:
            raise Refused(_("{name} is not here to read that.").format(name=reader.name))
        draft.audience = (sender.key, reader.key)
        to = reader.name
    draft.add(Said(sender.name, chat_line(say.text), to, code=relayable(say.code)))
