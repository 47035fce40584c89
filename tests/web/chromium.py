"""Real Chromium, with everything that would call home switched off."""

import os
import shutil

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}
LAPTOP = {"viewport": {"width": 1366, "height": 700}}

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.*",
]


def launch_options():
    path = os.environ.get("QTGAMES_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        assert not os.environ.get("CI"), "CI must have Chromium."
        pytest.skip(
            "These tests need Chromium: `sudo apt-get install chromium`, "
            "or set QTGAMES_CHROMIUM to its path."
        )
    return {"executable_path": path, "args": _QUIET}
