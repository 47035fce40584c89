"""How a server knows a person: by a proof that is of no use at any other server.

The proof is derived from the person's secret and the server's key, and is sent only over a link on
which the server has shown that it holds that key.
"""

import re

from qtgames.net.keys import derive, fingerprint, stretch

_PASS = re.compile("\0([0-9a-f]{64})")


def proof_for(secret: bytes, server_key: str) -> bytes:
    return derive(secret, "person", server_key)


def person_key(proof: bytes) -> str:
    """What a server stores, which cannot be turned back into the proof."""
    return fingerprint(proof)


async def stretch_class_password(password: str, server_key: str) -> bytes:
    return await stretch(password, "class password", server_key)


def owners_pass(stretched: bytes) -> str:
    """Stands in for a session's password, which its server has only in the stretched form."""
    return f"\0{stretched.hex()}"


async def stretch_session_password(password: str, game: str, session: str) -> bytes:
    if already := _PASS.fullmatch(password):
        return bytes.fromhex(already[1])
    return await stretch(password, game, session)
