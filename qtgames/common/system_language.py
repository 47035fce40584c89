"""The languages that the person has asked the system for, best first."""

import os
import sys

from qtgames.common.i18n import environment_languages

_LANGUAGE_NAMES = 8
_UTF8 = 0x08000100


def system_languages() -> list[str]:
    """Windows and macOS keep the choice outside the environment. ``LANGUAGE`` overrides it."""
    if os.environ.get("LANGUAGE") or sys.platform not in ("win32", "darwin"):
        return environment_languages()
    try:
        return (_of_windows if sys.platform == "win32" else _of_macos)() or environment_languages()
    except (OSError, AttributeError):
        return environment_languages()


def _of_windows() -> list[str]:
    import ctypes

    count, size = ctypes.c_ulong(), ctypes.c_ulong(1024)
    names = ctypes.create_unicode_buffer(size.value)
    ask = ctypes.windll.kernel32.GetUserPreferredUILanguages  # type: ignore[attr-defined]
    if not ask(_LANGUAGE_NAMES, ctypes.byref(count), names, ctypes.byref(size)):
        return []
    return [name for name in "".join(names[: size.value]).split("\0") if name]


def _of_macos() -> list[str]:
    from ctypes import CDLL, c_bool, c_char_p, c_long, c_uint32, c_void_p, create_string_buffer

    core = CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
    for name, result, arguments in (
        ("CFLocaleCopyPreferredLanguages", c_void_p, []),
        ("CFArrayGetCount", c_long, [c_void_p]),
        ("CFArrayGetValueAtIndex", c_void_p, [c_void_p, c_long]),
        ("CFStringGetCString", c_bool, [c_void_p, c_char_p, c_long, c_uint32]),
        ("CFRelease", None, [c_void_p]),
    ):
        getattr(core, name).restype, getattr(core, name).argtypes = result, arguments
    if not (array := core.CFLocaleCopyPreferredLanguages()):
        return []
    text, names = create_string_buffer(64), []
    for place in range(core.CFArrayGetCount(array)):
        if core.CFStringGetCString(core.CFArrayGetValueAtIndex(array, place), text, 64, _UTF8):
            names.append(text.value.decode())
    core.CFRelease(array)
    return names
