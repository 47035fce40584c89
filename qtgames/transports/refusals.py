"""The refusals that every transport words alike."""

from qtgames.common.errors import NameTaken, NoSuchSession, Refused, WrongPassword
from qtgames.common.i18n import _
from qtgames.transports.base import Feature


def name_taken(name: str) -> NameTaken:
    return NameTaken(
        _("There is already a session called “{name}”. Join it, or pick another name.").format(
            name=name
        )
    )


def no_such_session(name: str) -> NoSuchSession:
    return NoSuchSession(_("No session called “{name}” was found.").format(name=name))


def not_secure(name: str) -> NoSuchSession:
    sentence = _(
        "No secure session called “{name}” was found. There is an open one, which anyone can "
        "have made. To join that, give no password."
    )
    return NoSuchSession(sentence.format(name=name))


def wrong_password(name: str) -> WrongPassword:
    return WrongPassword(_("That is not the password for “{name}”.").format(name=name))


def too_many_guesses() -> Refused:
    return Refused(_("This session has had too many wrong passwords. Wait a moment and try again."))


def other_version(*, theirs_is_newer: bool) -> Refused:
    if theirs_is_newer:
        return Refused(_("The other side has a newer qtgames. Update it on this computer."))
    return Refused(_("The other side has an older qtgames. It needs to be updated there."))


def require(feature: Feature, features: frozenset[Feature]) -> None:
    if feature not in features:
        raise Refused(
            {
                Feature.CREATE: _("Sessions cannot be created at this address."),
                Feature.CHAT: _("This protocol has no chat."),
                Feature.WATCH: _("This protocol has no watchers."),
                Feature.PASSWORD: _("This protocol has no passwords."),
                Feature.TAKEBACK: _("This protocol has no take-backs."),
                Feature.BOTS: _("No bot can be added on this protocol."),
            }[feature]
        )
