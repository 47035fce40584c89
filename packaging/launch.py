"""What the packaged application runs."""

import os
import sys

from qtgames.cli import main, pbrain_main


def restore_environment() -> None:
    """Give browsers and engines the user's libraries, not ours.

    The loader has read the variable already. A worker is told to set it up again for itself.
    """
    if sys.platform.startswith("linux"):
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def arguments() -> list[str]:
    """A file manager gives a file's name alone, when the file is dropped on the program."""
    given = sys.argv[1:]
    if len(given) == 1 and os.path.isabs(given[0]) and os.path.isfile(given[0]):  # noqa: PTH113, PTH117
        return ["--desktop", *given]
    return given


restore_environment()
is_engine = os.path.basename(sys.argv[0]).lower().startswith("pbrain")  # noqa: PTH119
sys.exit(pbrain_main() if is_engine else main(arguments()))
