"""Prints, as JSON, every public name of whichever qtgames it finds, and how each is called."""

import dis
import enum
import inspect
import json

import qtgames
from qtgames import plugin

WITH_QT = "Board", "DuelBoard", "Geometry", "GridBoard"
MADE_BY_QTGAMES = "Lobby", "Session", "View"
"""Nobody else calls these classes, so their constructors are private."""


def describe_module(module, names):
    for name in names:
        path, value = f"{module.__name__}.{name}", getattr(module, name)
        if inspect.isclass(value):
            yield from describe_class(path, value)
        else:
            yield path, describe(value)


def describe_class(path, cls):
    own = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == "qtgames"]
    public = {*qtgames.__all__, *plugin.__all__, *WITH_QT}
    bases = [base.__name__ for base in cls.__mro__ if base not in own or base.__name__ in public]
    facts = {"bases": bases, "abstract": sorted(getattr(cls, "__abstractmethods__", ()))}
    if cls.__name__ not in MADE_BY_QTGAMES and not issubclass(cls, enum.Enum | Exception):
        facts |= describe(cls)
    yield path, facts
    for name in sorted({name for base in own for name in members(base)}):
        if not name.startswith("_"):
            yield f"{path}.{name}", describe(getattr(cls, name, None))


def members(cls):
    yield from vars(cls)
    yield from inspect.get_annotations(cls)
    if inspect.isfunction(constructor := vars(cls).get("__init__")):
        steps = dis.get_instructions(constructor)
        yield from (step.argval for step in steps if step.opname == "STORE_ATTR")


def describe(value):
    if isinstance(value, enum.Enum):
        return {"value": value.value}
    if not (inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)):
        return {}
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # A class of Qt's, with no constructor of its own.
        return {}
    return {
        "awaited": inspect.iscoroutinefunction(value),
        "parameters": [[one.name, one.kind.name, default_of(one)] for one in parameters],
    }


def default_of(parameter):
    if parameter.default is parameter.empty:
        return None
    plain = isinstance(parameter.default, str | int | float | None)
    return repr(parameter.default) if plain else "..."


if __name__ == "__main__":
    found = dict(describe_module(qtgames, [*qtgames.__all__, "__version__"]))
    found.update(describe_module(plugin, [*plugin.__all__, *WITH_QT]))
    print(json.dumps(found))
