"""Where each language's words come from, and the rules that part them from names and symbols.

``share`` is ``/usr/share``, or that folder of the unpacked Debian packages.
"""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from spylls.hunspell.data.aff import Affix, Prefix
from word_families import Family, Speller, frequency


class Source(NamedTuple):
    words: set[str]
    """As they are written. Whatever has a capital, or what the tiles cannot spell, goes later."""
    families: Iterable[Family]
    """Of the words that may be everyday ones."""
    names: set[str]
    """In lower case. A word that is also a name seems more common than it is."""


def english(share: Path) -> Source:
    """SCOWL files its words by level: the lower, the better known."""

    def up_to(level: int, *kinds: str) -> set[str]:
        paths = (path for path in (share / "dict/scowl").iterdir() if path.stem.endswith(kinds))
        wanted = (path for path in paths if int(path.suffix[1:]) <= level)
        return {_unaccented(word) for path in wanted for word in _lines(path)}

    plain = up_to(50, "words")
    families = [Family(word, _english_forms(word) & plain) for word in up_to(35, "words")]
    names = _names(up_to(70, "upper", "proper-names")) - up_to(20, "words")
    return Source(up_to(80, "words"), families, names)


def _english_forms(word: str) -> set[str]:
    if len(word) < 4:  # CAR is no guide to CARED, nor BUS to BUSS.
        return {word, word + "s"}
    stem = re.sub("(?<![aeiou])y$", "i", word).removesuffix("e")
    doubled = word + word[-1]
    endings = {stem + "es", stem + "ed", doubled + "ed", doubled + "ing"}
    return {word, word + "s", word.removesuffix("e") + "ing", *endings}


def german(share: Path) -> Source:
    """Nouns have capitals, as names do, so each needs evidence that it is a common noun.

    Wiktionary says which it is. For a word that Wiktionary lacks, the evidence is that igerman98
    gives it a plural or a feminine, or that it is built of known words as nouns are.
    """
    families, names, first_and_place_names = _wiktionary_nouns()
    written, speller = _lines(share / "dict/ngerman"), Speller(share / "hunspell/de_DE")
    nouns = _forms(families)
    for entry in speller.entries:
        head = entry.stem.lower()
        declined = not entry.flags.isdisjoint(_GERMAN_PLURAL_AND_FEMININE_FLAGS)
        if entry.stem.islower():
            families += speller.families(entry)
        elif entry.stem.istitle() and head not in names and (declined or head in nouns):
            forms = _lowered(_forms(speller.families(entry)) & written)
            families.append(Family(head, forms))
            nouns |= forms
    known = nouns | set(filter(str.islower, written))

    def is_built(word: str) -> bool:
        if word in names or word.removesuffix("s") in names:
            return False
        if re.search("(ung|heit|keit|erei)(en)?$|tums?$", word):
            return True
        if word.endswith("ns") and word[:-1] + "d" in known:  # A verb as a noun: des Lesens.
            return True
        return any(
            word[cut:] in nouns and not known.isdisjoint(_joined_forms(word[:cut]))
            for cut in range(2, len(word) - 2)
        )

    built = set(filter(is_built, _lowered(filter(str.istitle, written)) - known))
    return Source(known | built, families, first_and_place_names)


_GERMAN_PLURAL_AND_FEMININE_FLAGS = "EFNPRpq"


def _joined_forms(start: str) -> tuple[str, ...]:
    """The words that may begin a compound this way, as ARBEIT does ARBEITS- and LESEN, LESE-."""
    return start, start.removesuffix("s"), start + "n", start + "en", start + "e"


def _wiktionary_nouns() -> tuple[list[Family], set[str], set[str]]:
    """The common nouns, all the names, and the names of people and places that text is full of."""
    nouns, names, frequent = [], set(), set()
    table = resources.files("german_nouns") / "nouns.csv"
    with table.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            head, kinds = row.pop("lemma"), set(row.pop("pos").split(","))
            forms = {form for case, form in row.items() if not case.startswith("genus")}
            if not kinds <= {"Substantiv", "adjektivische Deklination", "Zahlklassifikator"}:
                names.add(head.lower())
                if kinds & {"Vorname", "Toponym"}:
                    frequent.add(head.lower())
            elif head.istitle() and any(forms):
                nouns.append(Family(head.lower(), _lowered(filter(str.istitle, {head, *forms}))))
    return nouns, names, frequent


def french(share: Path) -> Source:
    """Grammalecte tags each entry with its part of speech, and symbols with the flag ``||``."""

    def wanted(affix: Affix) -> bool:
        return not isinstance(affix, Prefix) or affix.add in _FRENCH_UNIT_PREFIXES

    speller = Speller(share / "hunspell/fr", wanted)
    families = [
        family
        for entry in speller.entries
        if "||" not in entry.flags and _FRENCH_NON_WORDS.isdisjoint(entry.data.get("po", ()))
        for family in speller.families(entry)
    ]
    return Source(_forms(families), families, _names(entry.stem for entry in speller.entries))


_FRENCH_UNIT_PREFIXES = {"", "giga", "méga", "kilo", "hecto", "déca", "déci", "centi", "milli"}
_FRENCH_NON_WORDS = {"npr", "prn", "patr", "nbro", "pfx", "sfx", "err", "div", "sign"}


def spanish(share: Path) -> Source:
    """A verb with pronouns attached, such as DÁMELO, is not a word in Scrabble.

    The affixes that attach them have the flags beyond ASCII, but for the SE of an infinitive or a
    gerund. Irregular verbs have theirs spelt out, as entries with no flags, and so have the verbs
    that are only used with SE.
    """
    speller = Speller(share / "hunspell/es_ES", lambda affix: affix.flag.isascii())
    families = []
    for entry in speller.entries:
        if entry.flags or not _ENCLITIC.fullmatch(_unaccented(entry.stem)):
            families += map(_without_enclitics, speller.families(entry))
        elif entry.stem.endswith("rse"):
            families.append(Family(entry.stem[:-2], {entry.stem[:-2]}))
    return Source(_forms(families), families, _names(entry.stem for entry in speller.entries))


def _without_enclitics(family: Family) -> Family:
    head, forms = family
    if not head.endswith("r"):
        return family
    return Family(
        head, {form for form in forms if not _REFLEXIVE.fullmatch(form.removeprefix(head))}
    )


_REFLEXIVE = re.compile("(.*[áé]ndo)?se")
_ENCLITIC = re.compile(
    r"""( .*(ar|er|ir|ndo)
        | (ab|alz|am|and|arm|at|d|ech|entr|est|jue?g|odi|unt|us) (ad?|en?|emos?)
        | (abr|dec|hac|hag|huel|irg|o|oig|ol|oy|sirv|un|valg|vay) (an?|ed?|id?|amos?)
        | di | haz | advierta | corta | era
        ) (me|te|se|nos|(?<!d)os|l[aeo]s?){1,2}""",
    re.VERBOSE,
)


def dutch(share: Path) -> Source:
    """The list has every form. The speller only says which forms belong together."""

    def ordinary(word: str) -> str:
        return word.replace("\N{LATIN SMALL LIGATURE IJ}", "ij")

    speller = Speller(share / "hunspell/nl")
    families = (
        Family(ordinary(head), set(map(ordinary, forms))) for head, forms in speller.all_families()
    )
    names = _names(entry.stem for entry in speller.entries)
    return Source(_lines(share / "dict/dutch"), families, names)


def polish(share: Path) -> Source:
    """SJP lists abbreviations without their stops, and each word of foreign phrases.

    Those are entries that take no affixes in its speller, but so are irregular forms. Such an entry
    stays if it is not more common in another language, and is long, ends as an inflection does, or
    is the bare stem of a noun or a verb.
    """
    words, speller = _lines(share / "dict/polish"), Speller(share / "hunspell/pl_PL")
    bare = {entry.stem for entry in speller.entries if not entry.flags}
    inflected = (entry for entry in speller.entries if entry.flags and entry.stem.islower())
    families = [family for entry in inflected for family in speller.families(entry)]
    for family in families:
        bare -= family.forms

    def is_polish(word: str) -> bool:
        stems = {word, word.replace("ó", "o"), re.sub("i?e(?=.$)", "", word)}
        if any(stem + ending in words for stem in stems for ending in ("ami", "my")):
            return True
        abroad = max(frequency(word, language) for language in ("en", "de", "fr", "es", "it"))
        return abroad <= frequency(word, "pl") and bool(_POLISH_LOOKING.search(word))

    foreign = {word for word in bare if word.islower() and not is_polish(word)}
    return Source(words - foreign, families, _names(entry.stem for entry in speller.entries))


_POLISH_LOOKING = re.compile("([aeiouyąęćłjńśźż]|[aeioy]m|ów|ch|sz|ąc|ek|ąd|.{7})$")


def _lines(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").splitlines())


def _forms(families: Iterable[Family]) -> set[str]:
    return {form for family in families for form in family.forms}


def _lowered(words: Iterable[str]) -> set[str]:
    return {word.lower() for word in words}


def _names(words: Iterable[str]) -> set[str]:
    return _lowered(filter(str.istitle, words))


def _unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


SOURCES: dict[str, Callable[[Path], Source]] = {
    "en": english,
    "de": german,
    "fr": french,
    "es": spanish,
    "nl": dutch,
    "pl": polish,
}
