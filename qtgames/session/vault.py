"""Secrets in the state are sealed under their reader's seat key."""

from collections.abc import Mapping
from random import Random

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from qtgames.games.values import PADDING, Key, Player, Sealed

_NONCE_BYTES = 12


def unseal(sealed: Sealed, seat_key: bytes | None) -> str | None:
    try:
        if not sealed.reader:
            return sealed.box.decode()
        if seat_key is None:
            return None
        nonce, box = sealed.box[:_NONCE_BYTES], sealed.box[_NONCE_BYTES:]
        return ChaCha20Poly1305(seat_key).decrypt(nonce, box, None).decode().rstrip(PADDING)
    except (InvalidTag, ValueError):
        return None


class SeatVault:
    """The ``Vault`` of a referee who was handed these seat keys."""

    def __init__(self, seat_keys: Mapping[Key, bytes], host: Key, rng: Random) -> None:
        self._seat_keys = seat_keys
        self._host = host
        self._rng = rng

    def reader(self, player: Player) -> Key:
        return self._host if player.bot else player.key

    def seal(self, player: Player, text: str) -> Sealed | None:
        reader = self.reader(player)
        if reader not in self._seat_keys:
            return None
        nonce = self._rng.randbytes(_NONCE_BYTES)
        box = ChaCha20Poly1305(self._seat_keys[reader]).encrypt(nonce, text.encode(), None)
        return Sealed(reader, nonce + box)

    def open(self, sealed: Sealed) -> str | None:
        return unseal(sealed, self._seat_keys.get(sealed.reader))
