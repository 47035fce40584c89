"""Every test gets a home folder of its own, keeps its packets on this computer and is silent.

Tests run in several processes at once, so none may rely on a fixed port or on another test.
"""

import asyncio
import gc
import os
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from qtgames.common import i18n, ports
from qtgames.net import keys
from tests.ports import udp_port

os.environ["QTGAMES_INTERFACES"] = "loopback"
if "QTGAMES_TEST_SCREEN" not in os.environ:  # Else it is a tour in another language.
    os.environ["LANGUAGE"] = "en"
    i18n.use_language(["en"])
os.environ["QTGAMES_AUDIO"] = "off"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # Off screen, Qt does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
# Containers often set this, and each of some hundreds of processes would compile qtgames afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

SLOW = (
    "tests/ui/test_language.py",
    "tests/ui/test_translations.py",
    "tests/released/",
    "tests/outages/",
    "tests/web/browser/",
    "tests/transports/nats/test_faults.py",
    "tests/simulation/",
    "tests/ui/",
)
"""These start first, in this order, so that no worker is left with a long test at the end."""
SHARING_FIXTURES = (
    "tests/packaging/",
    "tests/released/",
    "tests/test_plugins.py",
    "tests/ui/test_language.py",
    "tests/web/browser/",
)
"""Each of these files stays with one worker, since its tests share something slow to make."""
ON_WINDOWS_OWN_LOOP = (
    "tests/cli/",
    "tests/contract/",
    "tests/transports/p2p/test_processes.py",
    "tests/web/browser/",
)
"""These have the loop that a script gets, which can start processes. The rest have the app's."""

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since a test spends about half of its time waiting."""
    return min(2 * (os.cpu_count() or 1) + 1, 12)


if sys.platform == "win32":

    def pytest_asyncio_loop_factories(item):
        if item.nodeid.startswith(ON_WINDOWS_OWN_LOOP):
            return {"proactor": asyncio.ProactorEventLoop}
        return {"selector": asyncio.SelectorEventLoop}


def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    for item in items:
        if item.nodeid.startswith(SHARING_FIXTURES):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOW])


def pytest_collection_finish():
    """What is loaded by now stays, so a full collection need not stop a test to look through it."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def each_password_is_stretched_once():
    """Argon2 is slow on purpose, and hundreds of tests give it the same password and salt."""
    real = keys.Argon2id

    @cache
    def remembering(**parameters):
        return SimpleNamespace(derive=cache(lambda secret: real(**parameters).derive(secret)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keys, "Argon2id", remembering)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("QTGAMES_HOME", str(folder))
    monkeypatch.setenv("QTGAMES_INTERFACES", "loopback")
    monkeypatch.delenv("QTGAMES_PASSWORD", raising=False)
    # On the usual port, a page that calls again could reach another test's table.
    monkeypatch.setattr(ports, "PHONES", 0)
    with udp_port() as port:
        monkeypatch.setenv("QTGAMES_DISCOVERY_PORT", str(port))
        yield folder
