"""A browser's language, and the page's own words in it."""

import json
from functools import cache
from pathlib import Path

from qtgames.common.i18n import Language, language_for
from qtgames.web.page_files import PageFile, page_files

CATALOGUE = "/catalogue.js"
_MOST_LANGUAGES = 10


def language_of(accepted: str) -> Language:
    """From ``Accept-Language``, in which browsers list the best first."""
    codes = (one.partition(";")[0].strip() for one in accepted.split(",")[:_MOST_LANGUAGES])
    return language_for(codes)


@cache
def catalogue_in(language: Language) -> PageFile:
    english = page_files()[CATALOGUE]
    if language.path is None or not (path := Path(language.path).with_name("page.json")).exists():
        return english
    catalogue = {
        "language": language.code.replace("_", "-"),
        "words": json.loads(path.read_bytes()),
    }
    return PageFile.of(english.type, f"export default {json.dumps(catalogue)};\n".encode())
