"""The scripts in packaging/, which is no package: a library has that name."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[2]


def script(name):
    with patch.object(sys, "path", [*sys.path, str(ROOT / "packaging")]):  # They import each other.
        return SimpleNamespace(**runpy.run_path(str(ROOT / "packaging" / f"{name}.py")))
