"""The command line. Each command is a module with ``run(arguments) -> status``."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from qtgames.common.errors import Error
from qtgames.common.i18n import _, use_language
from qtgames.common.system_language import system_languages
from qtgames.storage.settings import chosen_language

_ENCODING = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
"""Into a file or a pipe, Python on Windows would write a code page that lacks most names."""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=_ENCODING, errors="backslashreplace")
    use_language([chosen] if (chosen := chosen_language()) else system_languages())
    from qtgames.cli.parser import parse  # Its constants are in the language that is now in use.

    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = import_module(f"qtgames.cli.{arguments.module}").run(arguments)
        if sys.stdout is not None:
            sys.stdout.flush()
    except Error as error:
        print(f"qtgames: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whoever was reading has stopped. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if arguments.verbose:
            raise
        sentence = _("Something unexpected went wrong: {error}. --verbose shows where.")
        print("qtgames:", sentence.format(error=repr(error)), file=sys.stderr)
        return 1
    return status


def pbrain_main() -> int:
    """``pbrain-qtgames``. Gomocup managers know an engine by that prefix, and pass no command."""
    return main(["pbrain", *sys.argv[1:]])
