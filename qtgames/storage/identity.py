"""Who a player is in a session: keys derived from this installation's secret and their name.

Typing someone's name therefore does not take their seat, and restarting does not lose one's own.
"""

import logging
import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.common.names import folded, numbered
from qtgames.games.values import Key
from qtgames.net.keys import derive, key_of
from qtgames.session.branches import family
from qtgames.storage.files import home, read_file, set_aside, write_file
from qtgames.storage.locks import taking_turns, try_lock

log = logging.getLogger(__name__)

_SECRET_BYTES = 32


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    key: Key
    private_key: bytes = field(repr=False)
    seat_key: bytes = field(repr=False)
    """Version 1 used this for every session of one name. It now only opens what that sealed."""
    secret: bytes = field(default=b"", repr=False)
    """What the keys were derived from, and by which a server knows the person."""

    def seat_key_for(self, instance: str, password: str) -> bytes:
        """Anyone can claim an instance's id, so a secure session's key needs its password too."""
        text = unicodedata.normalize("NFC", password)
        return derive(self.private_key, "seat key", family(instance), text)

    def password_check(self, password: str) -> str:
        text = unicodedata.normalize("NFC", password)
        return derive(self.private_key, "password check", text)[:2].hex()


def derive_identity(secret: bytes, game: str, session: str, name: str) -> Identity:
    private_key = derive(secret, "member key", game, session, folded(name))
    seat_key = derive(secret, "seat key", game, session, folded(name))
    return Identity(name, key_of(private_key), private_key, seat_key, secret)


@contextmanager
def claim_identity(game: str, session: str, name: str, secret: bytes = b"") -> Iterator[Identity]:
    """Alice's identity, or Alice (2)'s while another window on this computer is using that."""
    secret = secret or install_secret()
    for candidate in numbered(name):
        identity = derive_identity(secret, game, session, candidate)
        if lock := try_lock(identity.key):
            try:
                yield identity
            finally:
                lock.release()
            return


def guest_secret(guest: str) -> bytes:
    """What stands in for the installation's secret for someone who plays from a browser."""
    return derive(install_secret(), "guest", guest)


def install_secret() -> bytes:
    path = home() / "identity"
    with taking_turns("identity"):
        if path.exists():
            with suppress(ValueError):
                secret = bytes.fromhex(read_file(path, MIB).decode("utf-8-sig"))
                if len(secret) == _SECRET_BYTES:
                    return secret
            log.warning(
                _(
                    "The identity file was damaged and is now {path}. Until it is put right, "
                    "unfinished games will not know this computer."
                ).format(path=set_aside(path))
            )
        secret = os.urandom(_SECRET_BYTES)
        write_file(path, f"{secret.hex()}\n".encode(), private=True)
        return secret
