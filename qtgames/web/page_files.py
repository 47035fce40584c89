"""The page's own files, which are all that is ever served. They are read once, and compressed."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from qtgames.common.assets import RESOURCES

# Not from ``mimetypes``: some Windows computers say that a script is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/\r?$)", re.MULTILINE)


def without_comments(source: bytes) -> bytes:
    """Only those on lines of their own, a quarter of what is sent. Lines keep their numbers."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class PageFile(NamedTuple):
    type: str
    plain: bytes
    gzipped: bytes
    tag: str

    @classmethod
    def of(cls, type: str, data: bytes) -> "PageFile":
        if type in (_TYPES[".js"], _TYPES[".css"]):
            data = without_comments(data)
        return cls(type, data, gzip.compress(data, mtime=0), f'"{sha256(data).hexdigest()[:20]}"')


@cache
def page_files() -> dict[str, PageFile]:
    """By the path of each one's address."""
    from qtgames.games.catalogue import BUILT_IN

    folder = RESOURCES / "web"
    paths: dict[str, Path] = {
        f"/{path.relative_to(folder).as_posix()}": path
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    for icon in ("qtgames", "game", *BUILT_IN):
        paths[f"/icons/{icon}.svg"] = RESOURCES / "icons" / f"{icon}.svg"
    paths["/"] = paths.pop("/index.html")
    return {url: PageFile.of(_TYPES[path.suffix], path.read_bytes()) for url, path in paths.items()}
