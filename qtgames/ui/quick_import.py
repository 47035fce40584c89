"""Importing PySide6 without three chores of shiboken's, which took a quarter of every start.

The shortcuts lean on how shiboken starts, which is the same from 6.8 to 6.12. Where it differs
they do nothing, and the start is only slower.
"""

import builtins
import marshal
import re
import sys
import zlib
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

from qtgames.common.errors import BadFile
from qtgames.common.limits import MIB
from qtgames.storage.files import home, read_file, write_file

_Compiled = dict[tuple[str, bytes], CodeType]
"""By the file's name and its whole source, so that another version's code is never run."""

_SHIBOKEN = "shibokensupport"
_compile, _compile_pattern = builtins.compile, re.compile


def import_pyside() -> None:
    """shiboken holds its Python modules as source, and compiles them anew in every process."""
    path = home() / "cache" / f"shiboken.{sys.implementation.cache_tag}.bin"
    kept = _read(path)
    used: _Compiled = {}

    def compile_once(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        if not (isinstance(source, bytes) and str(filename).startswith(_SHIBOKEN)):
            return _compile(source, filename, *rest, **options)
        _stop_reading_sources()
        code = kept.get((filename, source)) or _compile(source, filename, *rest, **options)
        used[filename, source] = code
        return code

    builtins.compile, re.compile = compile_once, _compile_pattern_later
    try:
        import_module("PySide6")
    finally:
        builtins.compile, re.compile = _compile, _compile_pattern
    if used.keys() - kept.keys():
        body = marshal.dumps(used)
        with suppress(BadFile):
            write_file(path, _header(body) + body, private=True)


def _stop_reading_sources() -> None:
    """shiboken reads and keeps the source of every module imported after it, to see if it uses Qt.

    Taking them all to do so is as good: that only shields them from another's ``__feature__``.
    """
    if feature := sys.modules.get(f"{_SHIBOKEN}.feature"):
        vars(feature)["_mod_uses_pyside"] = lambda _module: True


def _compile_pattern_later(pattern: Any, flags: Any = 0) -> Any:
    """shiboken has huge patterns, which it needs only to describe a function's signature."""
    if sys._getframe(1).f_code.co_filename.startswith(_SHIBOKEN):
        return _LazyPattern(pattern, flags)
    return _compile_pattern(pattern, flags)


class _LazyPattern:
    """``split`` and ``finditer`` are spelled out, since shiboken takes them at once to keep."""

    def __init__(self, pattern: str, flags: int) -> None:
        self._given = pattern, flags

    def split(self, *arguments: Any, **options: Any) -> Any:
        return re.compile(*self._given).split(*arguments, **options)

    def finditer(self, *arguments: Any, **options: Any) -> Any:
        return re.compile(*self._given).finditer(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # ``abc`` probes whatever a class holds.
            raise AttributeError(name)
        return getattr(re.compile(*self._given), name)


def _read(path: Path) -> _Compiled:
    try:
        data = read_file(path, 4 * MIB)
    except BadFile:
        return {}
    size = len(_header(b""))
    compiled: _Compiled = marshal.loads(data[size:]) if data[:size] == _header(data[size:]) else {}
    return compiled


def _header(body: bytes) -> bytes:
    """Damaged bytecode, or another Python's, could crash the process."""
    return MAGIC_NUMBER + zlib.crc32(body).to_bytes(4) + bytes([sys.flags.optimize])
