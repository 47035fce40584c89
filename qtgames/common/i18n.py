"""The one gettext catalogue. It loads on import, so ``_`` also works in module-level constants."""

import gettext
import os

from qtgames.common.assets import RESOURCES

_folders = filter(None, (os.environ.get("TEXTDOMAINDIR"), str(RESOURCES / "locale")))
CATALOGUE = next(filter(None, (gettext.find("qtgames", folder) for folder in _folders)), None)
"""The path of the translation in use, if there is one."""

if CATALOGUE is None:
    _catalogue = gettext.NullTranslations()
else:
    with open(CATALOGUE, "rb") as _file:  # noqa: PTH123
        _catalogue = gettext.GNUTranslations(_file)


class Text(str):
    """A sentence with ``{fields}``, which remembers its parts so that it can be worded anew."""

    singular: str
    """In English and unfilled, as the catalogue knows it."""
    plural: str = ""
    number: int = 1
    fields: dict[str, object]

    def format(self, *unnamed: object, **fields: object) -> "Text":
        text = Text(super().format(*unnamed, **fields))
        vars(text).update(vars(self), fields=fields)
        return text


_originals: dict[str, str] = {}


def _(singular: str) -> str:
    translated = _catalogue.gettext(singular)
    if "{" not in singular:  # It stays a plain str, the only kind that msgspec takes.
        _originals[translated] = singular
        return translated
    text = Text(translated)
    text.singular, text.fields = singular, {}
    return text


def ngettext(singular: str, plural: str, number: int) -> str:
    text = Text(_catalogue.ngettext(singular, plural, number))
    text.singular, text.plural, text.number, text.fields = singular, plural, number, {}
    return text


def original(sentence: str) -> str | None:
    """The English of a sentence without fields, if it came from ``_``."""
    return _originals.get(sentence)


def translation(singular: str, plural: str, number: int) -> str | None:
    """For English that came from elsewhere. None if this language has nothing for it."""
    found = (
        _catalogue.ngettext(singular, plural, number) if plural else _catalogue.gettext(singular)
    )
    return None if not singular or found in (singular, plural) else found
