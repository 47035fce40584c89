"""Importing by name, for the tables of games, boards and transports.

Whatever goes wrong in another package becomes a sentence, which is logged once and kept for the
windows to show. A failure in qtgames itself is left to raise as it is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import PurePath
from typing import Any

from qtgames.common.errors import Refused
from qtgames.common.i18n import _

_problems: list[str] = []


class BrokenPlugin(Refused):
    """Another package's code cannot be used. The text names it, and gives the cause."""


def load(path: str, *, kind: type = object) -> Any:
    """The object at ``module:attribute``, which must be an instance of ``kind``."""
    with blamed_on(path):
        module, _colon, attribute = path.partition(":")
        found = attrgetter(attribute)(import_module(module))
        if not isinstance(found, kind):
            raise TypeError(_("it is not an instance of {kind}").format(kind=kind.__name__))
        return found


@contextmanager
def blamed_on(plugin: str) -> Iterator[None]:
    try:
        yield
    except BrokenPlugin:
        raise
    except (Exception, SystemExit) as error:
        if str(plugin).startswith("qtgames."):
            raise
        _log().debug("Where %s failed", plugin, exc_info=True)
        raise BrokenPlugin(_report(plugin, cause_of(error))) from error


def cause_of(error: BaseException) -> str:
    """One line for a plug-in's author: the exception, and the last place in their code."""
    from traceback import extract_tb

    text = f"{type(error).__name__}: {error}"
    ours = PurePath(cause_of.__code__.co_filename).parent.parent
    for frame in reversed(extract_tb(error.__traceback__)):
        file = PurePath(frame.filename)
        if file.suffix == ".py" and "importlib" not in file.parts and ours not in file.parents:
            place = _("{error} ({file}, line {line})")
            return place.format(error=text, file=file.name, line=frame.lineno)
    return text


def problems() -> tuple[str, ...]:
    """A sentence for each plug-in that has failed to load so far."""
    return tuple(_problems)


def entry_points(group: str) -> dict[str, str]:
    """What installed packages and the plug-in folder offer in this group: a path for each name."""
    return _entry_points().get(group, {})


@cache
def _entry_points() -> dict[str, dict[str, str]]:
    from importlib import metadata

    from qtgames.common import plugin_folder

    for name, cause in plugin_folder.add_to_path():
        _report(name, cause)
    groups: dict[str, dict[str, str]] = {}
    for package in metadata.distributions():  # In the order of importing, so the first wins.
        try:
            for point in package.entry_points:
                if point.group.startswith("qtgames."):
                    groups.setdefault(point.group, {}).setdefault(point.name, point.value)
        except Exception as error:  # A damaged list must not hide every other package's.
            place = getattr(package, "_path", None) or package.locate_file("")
            _report(str(place), _("Its entry points are damaged: {cause}").format(cause=error))
    return groups


def _report(plugin: str, cause: str) -> str:
    text = _("The plug-in {name} cannot be loaded. {cause}").format(name=plugin, cause=cause)
    if text not in _problems:
        _problems.append(text)
        _log().warning("%s", text)
    return text


def _log() -> Any:
    import logging  # The lobby is painted sooner without it.

    return logging.getLogger(__name__)
