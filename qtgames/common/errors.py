"""Every failure that reaches a person. The text of each is a sentence that they can act on."""


class Error(Exception):
    """The base of all qtgames errors."""


class WrongPassword(Error):
    """The session is secure, and that is not its password."""


class NameTaken(Error):
    """A session of that name is already listed."""


class NoSuchSession(Error):
    """No session of that name was found."""


class IllegalMove(Error):
    """The rules do not allow that move now."""


class Refused(Error):
    """The session is full, or the caller was kicked, is not the host or is over a limit."""


class Dismissed(Refused):
    """The referee ended this membership: by a kick, or by closing the session."""


class ClassPasswordNeeded(Refused):
    """The server asks for a class password, and none or a wrong one was given."""


class ServerKeyChanged(Error):
    """A server's key is not the one remembered for its address."""


class Unreachable(Error):
    """The address, or every member of the session, is out of reach."""


class Finished(Error):
    """The member's own quitting is complete. It ends a membership, and nothing went wrong."""


class BadFile(Refused):
    """A file cannot be read or written. The text gives the cause, and the line if there is one."""
