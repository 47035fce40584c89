"""Data that a game needs, but that is too large for its state: a word list, for one.

The options name it by its digest. The session brings it to the referee and to every member.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from msgspec import Meta

from qtgames.common.errors import IllegalMove

Digest = Annotated[str, Meta(pattern=r"\A(?:[0-9a-f]{64})?\Z")]
"""Empty for none."""

Attachments = Callable[[str], bytes | None]
"""Gives the data that has this digest, or None if it has yet to arrive."""


class AttachmentMissing(IllegalMove):
    """Raised by rules that need one which is not here. The referee then fetches it."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def no_attachments(digest: str) -> None:
    return None
