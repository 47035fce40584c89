"""Upgrading a JSON object that carries its own ``version``."""

from collections.abc import Callable, Mapping
from typing import Any

Steps = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""For each earlier version, what turns an object of it into one of the next."""


def upgraded(stored: dict[str, Any], steps: Steps) -> dict[str, Any]:
    while (version := version_of(stored)) in steps:
        stored = steps[version](stored) | {"version": version + 1}
    return stored


def version_of(stored: Mapping[str, Any]) -> int:
    """People edit these files, and may leave it out."""
    version = stored.get("version")
    return version if isinstance(version, int) else 1
