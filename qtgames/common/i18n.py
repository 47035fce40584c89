"""Translation. A process has one language, and a browser's guest is answered in their own.

The environment's language is loaded on import, so ``_`` also works in module-level constants. Those
stay in the process's language: pass one through ``again`` where a guest may read it.
"""

import gettext
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from qtgames.common.assets import RESOURCES

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "nl": "Nederlands",
    "pl": "Polski",
}
"""Those that come with qtgames, each under its own name."""


class Language(NamedTuple):
    code: str
    path: str | None
    """Of its catalogue."""
    catalogue: gettext.NullTranslations


ENGLISH = Language("en", None, gettext.NullTranslations())


def language_for(wanted: Iterable[str]) -> Language:
    """The first that there is of some codes, such as ``de_AT.UTF-8`` or ``pt-BR``."""
    folders = [*filter(None, [os.environ.get("TEXTDOMAINDIR")]), str(RESOURCES / "locale")]
    for full in (one.replace("-", "_").partition(".")[0].partition("@")[0] for one in wanted):
        short = full.partition("_")[0].lower()
        for code in (code for code in (full, short) if code.isidentifier() and len(code) < 16):
            for folder in folders:
                path = os.path.join(folder, code, "LC_MESSAGES", "qtgames.mo")  # noqa: PTH118
                if os.path.isfile(path):  # noqa: PTH113
                    return _loaded(code, path)
        if short in ("en", "c", "posix"):
            break
    return ENGLISH


@cache
def _loaded(code: str, path: str) -> Language:
    with open(path, "rb") as file:  # noqa: PTH123
        return Language(code, path, gettext.GNUTranslations(file))


def environment_languages() -> list[str]:
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next((value.split(":") for value in values if value), [])


_own = language_for(environment_languages())
_guests: ContextVar[Language | None] = ContextVar("language", default=None)


def use_language(wanted: Iterable[str]) -> None:
    """For the whole process. Call it before importing whatever has words in its constants."""
    global _own
    _own = language_for(wanted)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Also for the tasks that are started meanwhile."""
    token = _guests.set(language)
    try:
        yield
    finally:
        _guests.reset(token)


def current_language() -> Language:
    guests = _guests.get()
    return _own if guests is None or guests is _own or _importing() else guests


def _importing() -> bool:
    """A guest may be the first to need a module, whose constants everyone will then read."""
    frame = sys._getframe().f_back
    while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


class Text(str):
    """A sentence with ``{fields}``, which remembers its parts so that it can be worded anew."""

    singular: str
    """In English and unfilled, as the catalogue knows it."""
    plural: str = ""
    number: int = 1
    fields: dict[str, object]

    def format(self, *unnamed: object, **fields: object) -> "Text":
        sentence = (
            self if _guests.get() is None else _look_up(self.singular, self.plural, self.number)
        )
        text = Text(str.format(sentence, *unnamed, **fields))
        vars(text).update(vars(self), fields=fields)
        return text


_originals: dict[str, str] = {}


def _look_up(singular: str, plural: str = "", number: int = 1) -> str:
    catalogue = current_language().catalogue
    return catalogue.ngettext(singular, plural, number) if plural else catalogue.gettext(singular)


def _(singular: str) -> str:
    translated = current_language().catalogue.gettext(singular)
    if "{" not in singular:  # It stays a plain str, the only kind that msgspec takes.
        _originals[translated] = singular
        return translated
    text = Text(translated)
    text.singular, text.fields = singular, {}
    return text


def ngettext(singular: str, plural: str, number: int) -> str:
    text = Text(_look_up(singular, plural, number))
    text.singular, text.plural, text.number, text.fields = singular, plural, number, {}
    return text


def pgettext(context: str, singular: str) -> str:
    """For a label whose English has another sense elsewhere."""
    return current_language().catalogue.pgettext(context, singular)


def again(constant: str) -> str:
    """Words that were translated earlier, in the language of whoever is being answered now."""
    if _guests.get() is None:
        return constant
    if isinstance(constant, Text):
        return constant.format(**constant.fields) if constant.fields else constant
    return _look_up(english) if (english := original(constant)) else constant


def phrase(words: object) -> object:
    """Words of ours that fill a field, so that a reader elsewhere gets them anew with the rest.

    Any other plain text in a field, such as a player's name, stays as it is.
    """
    if type(words) is not str or (english := original(words)) is None:
        return words
    text = Text(words)
    text.singular, text.fields = english, {}
    return text


def original(sentence: str) -> str | None:
    """The English of a sentence without fields, if it came from ``_``."""
    return _originals.get(sentence)


def translation(singular: str, plural: str, number: int) -> str | None:
    """For English that came from elsewhere. None if this language has nothing for it."""
    found = _look_up(singular, plural, number)
    return None if not singular or found in (singular, plural) else found
