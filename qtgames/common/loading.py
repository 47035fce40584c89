"""Importing by name, for the tables of games, boards and transports."""

import logging
from functools import cache
from importlib import import_module
from typing import Any


def load(path: str, *, optional: bool = False) -> Any:
    """The object at ``module:attribute``. An optional one that fails is logged, and is None."""
    module, _colon, attribute = path.partition(":")
    try:
        return getattr(import_module(module), attribute)
    except Exception:
        if not optional:
            raise
        logging.getLogger(__name__).exception("The plug-in %s cannot be loaded", path)
        return None


@cache
def entry_points(group: str) -> dict[str, str]:
    """What installed packages offer in this group: a path for each name."""
    from importlib import metadata

    return {point.name: point.value for point in metadata.entry_points(group=group)}
