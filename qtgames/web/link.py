"""The address that brings a browser here."""

from typing import NamedTuple

LONGEST_CODE = 12
"""A code has six digits. One typed with too few or too many is a wrong code, to be mended."""


class Link(NamedTuple):
    url: str
    """For a QR code."""
    short: str
    """For typing."""


def link_to(host: str, port: int, *, secret: str = "", code: str = "", tls: bool = False) -> Link:
    """The secret follows a ``#``, so that it is in no request and no log."""
    place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    url = f"{'https' if tls else 'http'}://{place}/" + (f"#{secret}" if secret else "")
    return Link(url, ("https://" if tls else "") + place + (f"/{code}" if code else ""))
