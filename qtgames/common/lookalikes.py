"""Whether one name could be passed off as another."""

import re
import unicodedata
from functools import lru_cache

from qtgames.common.names import folded, unnumbered

_LATIN_VARIANT = re.compile(r"LATIN .*?LETTER (?:SMALL CAPITAL |DOTLESS |SCRIPT )?(\w)(?: WITH.*)?")
_ALIKE_IN_ASCII = str.maketrans("i1|0", "lllo")


def look_alike(one: str, other: str) -> bool:
    """They differ at most by case, accents, punctuation, a number in brackets or similar shapes."""
    one, other = unnumbered(one), unnumbered(other)
    return folded(one) == folded(other) or _shape(one) == _shape(other) != ""


@lru_cache(maxsize=256)
def _shape(name: str) -> str:
    letters = "".join(map(_ascii_twin, unicodedata.normalize("NFKD", name)))
    kept = "".join(filter(str.isalnum, letters.casefold().translate(_ALIKE_IN_ASCII)))
    return kept.replace("rn", "m").replace("vv", "w")


def _ascii_twin(character: str) -> str:
    if character.isascii():
        return character
    description = unicodedata.name(character, "")
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or description.endswith("FILLER"):
        return ""
    if variant := _LATIN_VARIANT.fullmatch(description):
        return variant[1]
    # Unicode's table of confusable characters is large, and most names never need it.
    from confusable_homoglyphs.confusables import confusables_data

    for form in (character, character.upper(), character.lower()):
        for twin in confusables_data.get(form, ()):
            if twin["c"].isascii():
                return str(twin["c"])
    return character
