"""What the command line asked the windows to do."""

from pathlib import Path
from typing import NamedTuple


class Launch(NamedTuple):
    name: str | None = None
    address: str | None = None
    """An address or an invitation. Without one: nearby sessions and the remembered servers."""
    new: str | None = None
    game: str | None = None
    join: str | None = None
    watch: bool = False
    file: Path | None = None
    from_desktop: bool = False
    """There is no terminal, so a file that cannot be read needs a dialog."""
    verbose: bool = False

    @property
    def to_nearby_table(self) -> bool:
        """That is usually quick, so the lobby would only flash by."""
        return self.address == "p2p" and bool(self.new or self.join)
