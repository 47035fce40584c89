"""A session as a lobby shows it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    game: str
    secure: bool
    members: int
    free_seats: int
    instance: str = field(default="", repr=False)
    """Tells apart secure sessions that share a name. Like what follows, it is not public."""
    protocol: int = field(default=1, repr=False)
    rules: int = field(default=1, repr=False)
    address: str = field(default="", repr=False)
    """The server that it is on; empty for a session among peers."""
    players: tuple[str, ...] = field(default=(), kw_only=True)
    """The names of the seated; empty for a secure session."""
