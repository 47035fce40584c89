"""What a lobby says of a server's owner."""

from qtgames.common.i18n import _
from qtgames.transports.base import ServerNotices


def terms_text(notices: ServerNotices) -> str:
    if not notices.owner:
        return ""
    if notices.owner_only:
        sentence = _("{owner} makes the sessions, sees who is here and can watch any table.")
    else:
        sentence = _("{owner} owns this server, sees who is here and can watch any table.")
    return sentence.format(owner=notices.owner)


def announced_text(notices: ServerNotices) -> str:
    from qtgames.transports.server.notices import announcement_text

    return notices.announcement and announcement_text(notices.owner, notices.announcement)
