"""Build resources/words/LANGUAGE/ from Debian's spelling lists. docs/word-lists.md has the steps.

    python packaging/build_words.py [LANGUAGE ...]

word_sources.py reads each source. words/LANGUAGE.toml holds the model-labelled corrections:

| Key | Holds |
|---|---|
| ``notice`` | Who made the source, and on what terms |
| ``licences`` | Files under ``/usr/share`` that follow the notice |
| ``all.two_tiles`` | Every word of two tiles, in place of the source's |
| ``all.add``, ``all.drop`` | Words that the source lacks, and entries that are not words |
| ``everyday.frequency`` | How common an everyday word is at the least, on the Zipf scale |
| ``everyday.two_tiles``, ``.add``, ``.drop`` | Likewise, but a word brings its inflections |
| ``blocked.rot13`` | Patterns, in ROT13, for the words that bots and hints must not spell |

A pattern must match the whole of a word, in lower case and with only the accents that tiles have.
"""

import argparse
import codecs
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from word_families import frequency
from word_sources import SOURCES, Source

from qtgames.games.scrabble.tile_sets import LANGUAGES, TILE_SETS, TileSet, plain
from qtgames.games.scrabble.words.dawg import LONGEST_WORD, pack
from qtgames.games.scrabble.words.dictionary import FOLDER, notice

RECIPES = Path(__file__).parent / "words"
VOWEL = re.compile("[AEIOUYÄÖÜĄĘÓ]")

SHORT_WORD_MARGIN = 0.5
"""A word of three letters must be this much more common, since abbreviations swell its count."""
INFLECTION_MARGIN = 1.3
"""An inflection of an everyday word may be this much rarer."""
FOREIGN_LEAD = -0.7
"""The least lead over its frequency abroad, or a word owes its count to foreign phrases."""
NAME_LEAD = 1.5
"""The least lead for a word that is also a name. Names are as common abroad as at home."""

Table = dict[str, Any]


def spelt(words: Iterable[str], tiles: TileSet) -> set[str]:
    """The tiles of each word that fits the board and has no capital."""
    text = tiles.fold("\n".join(filter(str.islower, words)))
    return set(re.findall(f"^[{tiles.letters}]{{2,{LONGEST_WORD}}}$", text, re.MULTILINE))


def corrected(words: set[str], recipe: Table, tiles: TileSet) -> set[str]:
    if "two_tiles" in recipe:
        words = {word for word in words if len(word) > 2}
        words |= spelt(recipe["two_tiles"].split(), tiles)
    return words | spelt(recipe["add"].split(), tiles)


def all_words(source: Source, recipe: Table, tiles: TileSet) -> set[str]:
    words = spelt(source.words - set(recipe["drop"].split()), tiles)
    if tiles.code != "en":  # SCOWL files its abbreviations apart, and CWM is a word.
        words = set(filter(VOWEL.search, words))
    return corrected(words, recipe, tiles)


def everyday_words(source: Source, recipe: Table, tiles: TileSet) -> set[str]:
    """The common words, and those of their inflections that are in use."""
    language, least = tiles.code, recipe["frequency"]
    abroad = ("de", "fr", "pl") if language == "en" else ("en",)
    dropped, added = set(recipe["drop"].split()), set(recipe["add"].split())

    def is_common(word: str, margin: float) -> bool:
        own = frequency(word, language)
        if own < least + margin + (SHORT_WORD_MARGIN if len(word) <= 3 else 0):
            return False
        lead = own - min(frequency(word, other) for other in abroad)
        return lead >= (NAME_LEAD if word in source.names else FOREIGN_LEAD)

    found = set()
    for head, forms in source.families:
        own = frequency(head, language)
        if head in dropped or not (own or head in added):
            continue
        # ROSE is a name too, but ROSES shows that the word is known.
        vouched = own >= least and any(is_common(form, 0) for form in forms - {head})
        if head in added or is_common(head, 0) or (vouched and head in source.names):
            found |= {
                form for form in forms if frequency(form, language) >= least - INFLECTION_MARGIN
            }
    # Irregular forms, and the forms of a verb whose infinitive is seldom used.
    found |= {word for word in source.words if is_common(word, SHORT_WORD_MARGIN)}
    return corrected(spelt(found, tiles) - spelt(dropped, tiles), recipe, tiles)


def blocked_words(words: set[str], recipe: Table) -> set[str]:
    offensive = re.compile("|".join(codecs.decode(recipe["rot13"], "rot13").split()))
    return {word for word in words if offensive.fullmatch(plain(word).lower())}


def write_notice(language: str, recipe: Table, share: Path) -> None:
    texts = [RECIPES / "everyday-notice.txt", *(share / name for name in recipe["licences"])]
    parts = [recipe["notice"].encode(), *(path.read_bytes() for path in texts)]
    notice(language).write_bytes(f"\n{'-' * 74}\n\n".encode().join(parts))


def build(language: str, share: Path) -> None:
    recipe = tomllib.loads((RECIPES / f"{language}.toml").read_text(encoding="utf-8"))
    tiles, source = TILE_SETS[language], SOURCES[language](share)
    source.words.update(recipe["all"]["add"].split())
    words = all_words(source, recipe["all"], tiles)
    blocked = blocked_words(words, recipe["blocked"])
    everyday = everyday_words(source, recipe["everyday"], tiles) & words - blocked

    folder = FOLDER / language
    folder.mkdir(exist_ok=True)
    (folder / "all.dawg").write_bytes(pack(words, tiles))
    (folder / "everyday.dawg").write_bytes(pack(everyday, tiles))
    lines = "".join(f"{plain(word).lower()}\n" for word in sorted(blocked))
    (folder / "blocked.rot13").write_bytes(codecs.encode(lines, "rot13").encode())
    write_notice(language, recipe, share)
    print(f"{language}: {len(words):,} words, {len(everyday):,} everyday, {len(blocked):,} blocked")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the word lists.")
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="by default, all of them")
    parser.add_argument(
        "--share", type=Path, default=Path("/usr/share"), help="the sources' folder"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.languages) - set(LANGUAGES):
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {', '.join(LANGUAGES)}")
    for language in arguments.languages or LANGUAGES:
        try:
            build(language, arguments.share)
        except FileNotFoundError as error:
            parser.error(f"{error.filename} is missing; docs/word-lists.md names the packages")


if __name__ == "__main__":
    main()
