"""The commands that open a window. This is the only one that imports Qt."""

import gc
from argparse import Namespace
from pathlib import Path

from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.ui import missing_libraries
from qtgames.ui.launch import Launch
from qtgames.ui.quick_enums import make_enums_quickly
from qtgames.ui.quick_import import import_pyside


def run(arguments: Namespace) -> int:
    gc.disable()  # Collecting would only slow the start. Afterwards ``garbage_collection`` does it.
    try:
        make_enums_quickly()
        import_pyside()
        from qtgames.ui.startup import app
    except ImportError as error:
        cause = _("Qt cannot be loaded: {cause}.").format(cause=error)
        raise Error(missing_libraries() or cause) from None
    a = arguments
    if a.desktop:
        return app.run(Launch(file=Path(a.desktop), from_desktop=True, verbose=a.verbose))
    if a.file is not None:
        return app.run(Launch(file=Path(a.file), verbose=a.verbose))
    return app.run(Launch(a.name, a.connect, a.new, a.game, a.join, a.watch, verbose=a.verbose))
