"""Qt tests are plain functions: the loop runs whenever ``qtbot`` waits."""

import asyncio
import gc
import logging
import sys

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QCursor, QFont

from qtgames.ui.startup.event_loop import new_loop
from qtgames.ui.startup.garbage_collection import collecting_on_this_thread
from qtgames.ui.toolkit.theme import theme
from tests.ui.people import People

if sys.platform == "win32":  # Off screen, Qt asks for fonts by names that only Linux knows.
    QFont.insertSubstitutions("monospace", ["Consolas", "DejaVu Sans Mono"])
    QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "DejaVu Sans"])


@pytest.fixture(autouse=True, scope="module")
def no_windows_left_for_another_thread_to_collect():
    yield
    gc.collect()


@pytest.fixture
def loop(qapp, qtbot, caplog):
    qapp.setQuitOnLastWindowClosed(False)
    theme().set_mode("light")
    QLocale.setDefault(QLocale.c())  # Or Scrabble would be in the language of this computer.
    # A click just where an earlier test left the pointer would pass for half of a double click.
    QCursor.setPos(0, 0)
    loop = new_loop(qapp)
    asyncio._set_running_loop(loop)
    try:
        with collecting_on_this_thread():
            yield loop
            qtbot.waitUntil(lambda: not asyncio.all_tasks(loop), timeout=30_000)
            qtbot.wait(1)
    finally:
        asyncio._set_running_loop(None)
        loop.close()
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def people(loop, qtbot):
    everyone = People(loop, qtbot)
    yield everyone
    everyone.go_home()
