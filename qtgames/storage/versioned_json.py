"""JSON objects that carry their own ``version``: upgrading older ones, and sparing newer ones."""

from collections.abc import Callable, Mapping
from pathlib import Path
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


def read_shared(
    path: Path, version: int, steps: Steps, read: Callable[[Path], dict[str, Any]]
) -> tuple[dict[str, Any], Path]:
    """What a file holds that several versions of qtgames may share, and where to write it back.

    A newer one's file is never written. This version starts from it, and keeps its own beside it.
    """
    stored = read(path)
    if version_of(stored) > version:
        path = path.with_suffix(f".version-{version}{path.suffix}")
        stored = read(path) or stored | {"version": version}
    return upgraded(stored, steps), path
