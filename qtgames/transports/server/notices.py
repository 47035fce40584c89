"""What a member is told of a server's owner."""

from qtgames.common.i18n import _
from qtgames.common.names import printable


def oversight_text(owner: str) -> str:
    return _(
        "{owner} owns this server, sees who is here, and can watch any table, even a secure one. "
        "Watching shows no racks and no private chat, though the server handles both."
    ).format(owner=owner)


def announcement_text(owner: str, text: str) -> str:
    sentence = _("{owner} announces: {text}") if owner else _("The server announces: {text}")
    return sentence.format(owner=owner, text=printable(text))
