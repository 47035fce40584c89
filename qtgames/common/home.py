"""Where the home folder is."""

import os
from pathlib import Path


def home() -> Path:
    """The one folder for settings, identity, saves and logs. It may not exist yet."""
    if chosen := os.environ.get("QTGAMES_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("qtgames", appauthor=False)
