"""Why the system refused something, in the same few words on every system.

``os.strerror`` knows none of Winsock's codes, and asyncio puts an address where the reason was.
"""

import errno
import os
import sys

from qtgames.common.i18n import _

_WINSOCK_CODES = range(10_000, 12_000)
_WINDOWS_FILE_IN_USE = (32, 33)
_WINDOWS_DISK_FULL = (39, 112)


def cause_of(error: BaseException) -> str:
    """A phrase with no full stop, for a sentence's ``{cause}``. It may be empty."""
    return (_known(error) or _systems_words(error) or str(error)).strip().rstrip(".")


def is_port_in_use(error: OSError) -> bool:
    return _name(error) == "EADDRINUSE"


def cannot_listen(host: str, port: int, error: OSError) -> str:
    if is_port_in_use(error):
        sentence = _("Port {port} is in use. Stop what is using it, or choose another.")
    else:
        sentence = _("Cannot listen at {host} on port {port}: {cause}.")
    return sentence.format(host=host, port=port, cause=cause_of(error))


def _name(error: BaseException) -> str:
    """The code's POSIX name. The errors of TLS and of name look-ups have numbers of their own."""
    if not isinstance(error, OSError) or type(error).__module__ != "builtins":
        return ""
    windows_code = getattr(error, "winerror", None)
    if windows_code in _WINDOWS_FILE_IN_USE:
        return "EBUSY"
    if windows_code in _WINDOWS_DISK_FULL:
        return "ENOSPC"
    return errno.errorcode.get(error.errno or 0, "").removeprefix("WSA")


def _known(error: BaseException) -> str | None:
    return {
        "EACCES": _("Permission denied"),
        "EADDRINUSE": _("Address already in use"),
        "EADDRNOTAVAIL": _("This computer has no such address"),
        "EBUSY": _("Another program is using it"),
        "ECONNABORTED": _("The connection was broken off"),
        "ECONNREFUSED": _("Connection refused"),
        "ECONNRESET": _("The connection was broken off"),
        "EHOSTDOWN": _("No route to host"),
        "EHOSTUNREACH": _("No route to host"),
        "EMFILE": _("Too many open files"),
        "ENETDOWN": _("Network is unreachable"),
        "ENETUNREACH": _("Network is unreachable"),
        "ENOENT": _("No such file or directory"),
        "ENOEXEC": _("It is not a program for this computer"),
        "ENOSPC": _("No space left on device"),
        "ETIMEDOUT": _("No answer"),
    }.get(_name(error))


def _systems_words(error: BaseException) -> str | None:
    if not isinstance(error, OSError):
        return None
    if getattr(error, "winerror", None) or not error.errno or not _name(error):
        return error.strerror
    if sys.platform == "win32" and error.errno in _WINSOCK_CODES:
        import ctypes

        return f"{ctypes.FormatError(error.errno).strip().rstrip('.')} ({_name(error)})"
    return os.strerror(error.errno)
