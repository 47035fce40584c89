"""The words of a table: whose turn it is, where the session is, and the connection."""

from qtgames.client.local_players import LocalPlayers
from qtgames.client.sources import address_title
from qtgames.client.view import View
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import joined
from qtgames.transports.base import Feature


def is_my_turn(view: View) -> bool:
    """The game waits for this member's move, and not for a verdict on it or for someone away."""
    being_judged = getattr(view.state, "pending", None)
    return view.turn == view.me and not view.paused and not being_judged


def status_text(view: View, *, shared: bool = False) -> str:
    """``view.status``, told to this member. On a ``shared`` screen, "you" could be anyone."""
    if view.away:
        return _("Paused while waiting for {names}").format(names=joined(view.away))
    if view.paused:
        return _("Paused")
    if view.hosting and view.status == _("The host will start the game."):
        return _("Press Start when everyone is here.")
    if shared or not is_my_turn(view) or getattr(view.state, "takeback", None) is not None:
        return view.status
    if getattr(view.state, "gone_out", None) is not None:
        return _("Challenge the last play, or let it stand.")
    routine = (_("{name} to move"), _("{name} to play"), _("{name} to choose a colour"))
    if any(view.status == one.format(name=view.me) for one in routine):
        return _("Your turn")
    return _("Your turn. {status}").format(status=view.status)


def looking_back_text(view: View, made: int, moves: int) -> str:
    """For a member who has an earlier position on show."""
    text = (
        _("Move {made} of {moves}. It is your turn")
        if is_my_turn(view)
        else _("Move {made} of {moves}")
    )
    return text.format(made=made, moves=moves)


def where_text(local: LocalPlayers) -> str:
    member = local.active
    if member.password:
        safety = _("secure")
    else:
        safety = _("open") if Feature.PASSWORD in member.features else _("not encrypted")
    return f"{address_title(str(member.address))} \u00b7 {safety}"


def head_count_text(local: LocalPlayers) -> str:
    heads = sum(one.present for one in local.active.copy.members)
    return ngettext("{count} here", "{count} here", heads).format(count=heads)


def role_text(local: LocalPlayers) -> str:
    if local.host is not None:
        return _("Host")
    view = local.active.view
    return _("Player") if view.me in view.seats else _("Watcher")


def connection_text(local: LocalPlayers) -> str:
    member = local.active
    if member.gone:
        return _("Ended")
    if local.outage or not member.in_step:
        return _("Reconnecting")
    return _("Cut off") if member.cut_off else _("Connected")
