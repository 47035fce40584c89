"""The words of a status bar: where the session is, this member's role, and the connection."""

from qtgames.client.local_players import LocalPlayers
from qtgames.client.sources import address_title
from qtgames.common.i18n import _, ngettext
from qtgames.transports.base import Feature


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
