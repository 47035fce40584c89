"""A word with its inflections, as a Hunspell dictionary gives them, and how common a word is."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Affix
from spylls.hunspell.data.dic import Word
from wordfreq import get_frequency_dict


class Family(NamedTuple):
    head: str
    forms: set[str]


def frequency(word: str, language: str) -> float:
    """On the Zipf scale: 3 is once in a million words, 4 is ten times that, and 0 is unknown."""
    return math.log10(get_frequency_dict(language).get(word.casefold(), 1e-9)) + 9


class Speller:
    """Unlike a reader of any ``.dic`` file, this lets a recipe choose its entries and affixes."""

    def __init__(self, path: Path, wanted: Callable[[Affix], bool] = lambda affix: True) -> None:
        dictionary = Dictionary.from_files(str(path))
        self._rules = rules = dictionary.aff
        self._no_word = {rules.ONLYINCOMPOUND, rules.FORBIDDENWORD}
        self.entries = [word for word in dictionary.dic.words if not word.flags & self._no_word]
        self._suffixes, self._prefixes = (
            {
                flag: [one for one in affixes if wanted(one) and not one.flags & self._no_word]
                for flag, affixes in table.items()
            }
            for table in (rules.SFX, rules.PFX)
        )

    def families(self, entry: Word) -> Iterator[Family]:
        """A prefix makes a word of its own: to know "tie" is not to know "retie"."""
        yield Family(entry.stem, set(self._forms(entry.stem, entry.flags)))
        for flag in entry.flags:
            for prefix in self._prefixes.get(flag, ()):
                if prefix.cond_regexp.search(entry.stem):
                    head = prefix.add + entry.stem.removeprefix(prefix.strip)
                    flags = entry.flags - {self._rules.NEEDAFFIX} if prefix.crossproduct else set()
                    yield Family(head, set(self._forms(head, flags | prefix.flags)))

    def all_families(self) -> Iterator[Family]:
        for entry in self.entries:
            yield from self.families(entry)

    def _forms(self, stem: str, flags: set[str], suffixes_left: int = 2) -> Iterator[str]:
        if self._rules.NEEDAFFIX not in flags:
            yield stem
        for flag in flags if suffixes_left else ():
            for suffix in self._suffixes.get(flag, ()):
                if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
                    form = stem.removesuffix(suffix.strip) + suffix.add
                    yield from self._forms(form, suffix.flags, suffixes_left - 1)
