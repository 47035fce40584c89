"""Where the bundled resources are. ``importlib.resources`` would add 10 ms to every start."""

from importlib import import_module
from pathlib import Path

RESOURCES = Path(import_module("qtgames.resources").__path__[0])
