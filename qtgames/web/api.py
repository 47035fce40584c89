"""The part of the public Python interface that brings in browsers."""

from qtgames.client.api import Session, membership_of
from qtgames.web.gateway import invite


async def invite_browser(session: Session) -> str:
    """A link that lets browsers join, until this member leaves. Their traffic is not encrypted."""
    if not isinstance(session, Session):
        raise TypeError(f"session must be a Session, not {type(session).__name__}")
    link = (await invite(membership_of(session))).link
    assert link is not None
    return link.url
