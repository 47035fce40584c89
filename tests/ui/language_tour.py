"""The tour in another language. test_language.py runs it, since a language is set on import.

With QTGAMES_TEST_PICTURES set to a folder, a picture of each window is left there.
"""

import json
import os
from contextlib import chdir
from itertools import count
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from qtgames.common.i18n import current_language
from qtgames.ui.startup.application import translate_qt
from tests.ui.proofreading import clipped, painted, untranslated
from tests.ui.test_access import clashing
from tests.ui.tour import LEGS, Tour


@pytest.fixture(scope="session")
def qapp(tmp_path_factory):
    width, height = map(int, os.environ["QTGAMES_TEST_SCREEN"].split("x"))
    screen = {"name": "only", "x": 0, "y": 0, "width": width, "height": height}
    path = tmp_path_factory.mktemp("screen") / "screen.json"
    path.write_text(json.dumps({"screens": [screen]}))
    # Qt splits the argument at colons, so it cannot name a Windows drive.
    with chdir(path.parent):
        platform = f"offscreen:configfile={path.name}"
        return QApplication(["qtgames", "-style", "Fusion", "-platform", platform])


@pytest.fixture(scope="session", autouse=True)
def translated(qapp):
    assert current_language().code == os.environ["LANGUAGE"]
    translate_qt(qapp)


@pytest.mark.parametrize("leg", LEGS)
def test_nothing_is_untranslated_or_clipped(people, monkeypatch, tmp_path, leg):
    # On this computer it deals AAAEEOW, for which some of the hints are swaps.
    monkeypatch.setattr("qtgames.transports.referee_runner.SystemRandom", lambda: Random(15))
    found, numbers = set(), count()

    def look(window):
        faults = {*clipped(window), *painted(window, monkeypatch)}
        if current_language().code == "en_XA":
            found.update(faults, untranslated(window))
        else:  # Only the pseudo-language can be told from English.
            found.update(clashing(window), (one for one in faults if "not translated" not in one))
        if folder := os.environ.get("QTGAMES_TEST_PICTURES"):
            name = f"{os.environ['QTGAMES_TEST_SCREEN']}-{leg}-{next(numbers):02}.png"
            assert window.grab().save(str(Path(folder, name)))

    Tour(people, look).go(leg, tmp_path)
    assert not found, "\n".join(sorted(found))
