"""Expanding the stems of a Hunspell ``.dic`` file by the rules of its ``.aff`` file.

Prefixes, up to two suffixes and the flags that bar a form are followed. Compounds are not built.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _

_ENCODING = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?(\S+)", re.MULTILINE)
_MORPHOLOGY = re.compile(r"\t| +\w\w:")
_SLASH = re.compile(r"(?<!\\)/")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
_COMPOUNDING = ("COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDRULE")

Flags = frozenset[str]


class _Affix(NamedTuple):
    flag: str
    combines: bool
    """May go with an affix at the other end."""
    strip: str
    add: str
    flags: Flags
    condition: re.Pattern[str]
    """For a suffix, it is matched against the word backwards."""


def declared_encoding(affixes: bytes) -> str | None:
    found = _ENCODING.search(affixes)
    return found[1].decode("latin-1") if found else None


def split_entry(line: str) -> tuple[str, str]:
    """A ``.dic`` line's stem, and its flags as they are written."""
    stem, *flags = _SLASH.split(_MORPHOLOGY.split(line.strip(), 1)[0], 1)
    return stem.replace("\\/", "/"), "".join(flags).strip().partition(" ")[0]


class AffixRules:
    def __init__(self, text: str, usable: Callable[[str], bool]) -> None:
        """Affixes whose letters are not ``usable``, such as l', are left out. Raises BadFile."""
        rows = [(n, line.split()) for n, line in enumerate(text.split("\n"), 1)]
        rows = [(n, row) for n, row in rows if len(row) > 1]
        self._settings = {row[0]: row[1] for _n, row in rows}
        self._aliases = [row[1] for _n, row in rows if row[0] == "AF"][1:]
        self._ignored = dict.fromkeys(map(ord, self._settings.get("IGNORE", "")))
        self._affixes: dict[str, dict[str, list[_Affix]]] = {"PFX": {}, "SFX": {}}
        self._incomplete = self._named("NEEDAFFIX", "PSEUDOROOT")
        self._circumfix = self._named("CIRCUMFIX")
        self._forbidden = self._named("FORBIDDENWORD")
        self._barred = self._forbidden | self._named("ONLYINCOMPOUND")
        self._least_kept = 0 if re.search(r"^FULLSTRIP", text, re.MULTILINE) else 1
        self.makes_compounds = any(name in self._settings for name in _COMPOUNDING)
        self.unusable: list[str] = []
        self.unknown_flags: set[str] = set()
        """Those met on stems, which the rules do not mention."""
        self._mentioned = {flag for _n, row in rows for flag in self._split(row[1])}
        self._read_affixes(((n, row) for n, row in rows if row[0] in self._affixes), usable)

    def is_forbidden(self, flags: str) -> bool:
        """Such an entry names forms that are wrong, though other stems may give them."""
        return bool(self._flags(flags) & self._forbidden)

    def forms(self, stem: str, written_flags: str) -> Iterator[str]:
        """Every word that an entry stands for, some more than once."""
        stem, flags = stem.translate(self._ignored), self._flags(written_flags)
        self.unknown_flags |= flags - self._mentioned
        if flags & (self._barred - self._forbidden):
            return
        if not flags & self._incomplete:
            yield stem
        for word, prefix in self._prefixed(stem, flags):
            if not prefix.flags & (self._incomplete | self._circumfix):
                yield word
        # A prefix can allow a suffix that the stem does not, and a suffix a prefix.
        prefixes = (prefix for flag in flags for prefix in self._affixes["PFX"].get(flag, ()))
        allowed_by_prefixes = frozenset[str]().union(*(prefix.flags for prefix in prefixes))
        for word, suffix in self._suffixed(stem, flags | allowed_by_prefixes):
            yield from self._finished(word, flags, [suffix])
            for longer, second in self._suffixed(word, suffix.flags):
                yield from self._finished(longer, flags, [suffix, second])

    def _finished(self, word: str, flags: Flags, suffixes: list[_Affix]) -> Iterator[str]:
        """A stem with these suffixes: as it is, and with each prefix."""
        first, last = suffixes[0], suffixes[-1]
        gained = first.flags | last.flags
        needs_prefix = bool(gained & self._circumfix)
        if first.flag in flags and not needs_prefix and not last.flags & self._incomplete:
            yield word
        if first.combines and last.combines:
            for longer, prefix in self._prefixed(word, flags | gained):
                allowed = first.flag in flags or first.flag in prefix.flags
                paired = bool(prefix.flags & self._circumfix) == needs_prefix
                if allowed and paired and prefix.combines:
                    yield longer

    def _prefixed(self, word: str, flags: Flags) -> Iterator[tuple[str, _Affix]]:
        for affix in self._fitting("PFX", word, flags):
            if word.startswith(affix.strip):
                yield affix.add + word[len(affix.strip) :], affix

    def _suffixed(self, word: str, flags: Flags) -> Iterator[tuple[str, _Affix]]:
        for affix in self._fitting("SFX", word[::-1], flags):
            if word.endswith(affix.strip):
                yield word[: len(word) - len(affix.strip)] + affix.add, affix

    def _fitting(self, kind: str, letters: str, flags: Flags) -> list[_Affix]:
        affixes, most = self._affixes[kind], len(letters) - self._least_kept
        return [
            affix
            for flag in flags
            for affix in affixes.get(flag, ())
            if affix.condition.match(letters) and len(affix.strip) <= most
        ]

    def _read_affixes(
        self, rows: Iterable[tuple[int, list[str]]], usable: Callable[[str], bool]
    ) -> None:
        combines: dict[tuple[str, str], bool] = {}
        for number, (kind, flag, *fields) in rows:
            if len(fields) < 2:
                text = _("Line {number} of the .aff file is not a whole rule.")
                raise BadFile(text.format(number=number))
            if fields[0] in ("Y", "N") and fields[1].isdigit():
                combines[kind, flag] = fields[0] == "Y"
                continue
            letters, _slash, more = fields[1].partition("/")
            strip, add = ("" if part == "0" else part for part in (fields[0], letters))
            add, flags = add.translate(self._ignored), self._flags(more)
            if add and not usable(add):
                self.unusable.append(add)
            elif not flags & self._barred:
                condition = _pattern("".join(fields[2:3]), backwards=kind == "SFX")
                affix = _Affix(
                    flag, combines.get((kind, flag), False), strip, add, flags, condition
                )
                self._affixes[kind].setdefault(flag, []).append(affix)

    def _named(self, *names: str) -> Flags:
        return frozenset(self._settings[name] for name in names if name in self._settings)

    def _flags(self, written: str) -> Flags:
        if written.isdecimal() and len(written) < 9 and 0 < int(written) <= len(self._aliases):
            written = self._aliases[int(written) - 1]
        return frozenset(self._split(written))

    def _split(self, written: str) -> Iterable[str]:
        match self._settings.get("FLAG"):
            case "long":
                return (written[start : start + 2] for start in range(0, len(written), 2))
            case "num":
                return filter(None, written.split(","))
        return written


def _pattern(condition: str, *, backwards: bool) -> re.Pattern[str]:
    """A condition only looks like a regular expression: it has no ranges, and no repeats."""
    parts = [
        f"[{negated}{re.escape(choices)}]" if choices else "." if one == "." else re.escape(one)
        for negated, choices, one in _CONDITION_PART.findall(condition)
    ]
    return re.compile("".join(reversed(parts) if backwards else parts))
