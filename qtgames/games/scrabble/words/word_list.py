"""Reading a host's own word list, as people have them: plain, a table, or Hunspell's."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _, ngettext
from qtgames.common.system_errors import cause_of
from qtgames.games.scrabble.tile_sets import LONG_TILES, TileSet, plain
from qtgames.games.scrabble.words import hunspell, list_layout
from qtgames.games.scrabble.words.compiled_list import DEFINITION_CHARS
from qtgames.games.scrabble.words.dawg import LONGEST_WORD, MOST_WORDS
from qtgames.games.scrabble.words.list_layout import Entry
from qtgames.games.scrabble.words.list_report import Findings, Report, Skip, quoted
from qtgames.games.text_decoding import decode_text, is_unicode, likeliest_encoding

_MARKS = '+#$"\u201c\u201d\ufeff'
"""Around a word: quotes, and the signs that say which edition of a lexicon has it."""
_QUOTED = re.compile(r"['\u2018](\w+)['\u2019]")
_STEM_COUNT = re.compile(r"\s*[0-9]+[ \t]*(?:#.*)?\n")
_FLAGGED = re.compile(r"^\w+/\S", re.MULTILINE)
_ENTRIES_PER_REPORT = 5_000
_MOST_FORMS = 2 * MOST_WORDS

_WESTERN = ("cp1252", "mac-roman", "cp850")
_OLD_ENCODINGS = {"pl": ("cp1250", "iso8859-2", "cp852", "mac-latin2")}
_ACCENTED = {
    "de": "äöüßé",
    "fr": "àâæçéèêëîïôœùûüÿ",
    "es": "áéíóúüñ",
    "pl": "ąćęłńóśźż",
}
_BORROWED = "àâäçéèêëîïñôöœûü"


class ReadList(NamedTuple):
    entries: dict[str, str]
    """Each word in tiles, with its definition or an empty one."""
    report: Report


def read_list(
    path: Path, tiles: TileSet, progress: Callable[[float], object] = lambda share: None
) -> ReadList:
    """Raises ``BadFile``. ``progress`` is told the share that is done."""
    if path.suffix.lower() == ".aff":
        raise BadFile(_("An .aff file holds only rules. Choose the .dic file that is beside it."))
    data, findings = _read(path), Findings()
    rules = _read(beside) if (beside := _affix_file(path)) else None
    label = hunspell.declared_encoding(rules) if rules else None
    text = _decoded(data, label, tiles, findings)
    if text.lstrip().startswith(("{", "<", '["', "[\n", "%PDF")):
        raise BadFile(_("This is a document or program data. Save the words as plain text."))
    if rules is not None:
        affixes = hunspell.AffixRules(decode_text(rules, label), lambda s: bool(tiles.spell(s)))
        found = _expanded(text, affixes, findings, progress)
    elif _FLAGGED.search(text) and (_STEM_COUNT.match(text) or path.suffix.lower() == ".dic"):
        warning = _(
            "This is a Hunspell dictionary, but {name} is not beside it. Only its stems were"
            " read, without plurals or other endings."
        )
        findings.warn(warning.format(name=f"{path.stem}.aff"))
        found = ((stem, "") for stem, _flags in _stems(text, findings))
    else:
        found = _reporting(list_layout.entries(text, findings), text.count("\n") + 1, progress)
    entries = _spelled(found, tiles, findings)
    report = findings.report(len(entries), sum(map(bool, entries.values())))
    if not entries:
        cause = _("{name} has no word of 2 to 15 {language} tiles.")
        raise BadFile(
            " ".join([cause.format(name=path.name, language=tiles.title), *report.details])
        )
    return ReadList(entries, report)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.WORD_LIST_BYTES + 1)
    except (OSError, ValueError) as error:
        text = _("{name} cannot be read: {cause}.")
        raise BadFile(text.format(name=path.name or path, cause=cause_of(error))) from None
    if len(data) > limits.WORD_LIST_BYTES:
        text = _("{name} is too large: a word list can be at most {size} MiB.")
        raise BadFile(text.format(name=path.name, size=limits.WORD_LIST_BYTES // limits.MIB))
    return data


def _affix_file(path: Path) -> Path | None:
    if path.suffix.lower() != ".dic":
        return None
    return next(filter(Path.is_file, map(path.with_suffix, (".aff", ".AFF"))), None)


def _decoded(data: bytes, label: str | None, tiles: TileSet, findings: Findings) -> str:
    if label or is_unicode(data):
        return decode_text(data, label)
    repaired = data.decode("utf-8", "replace").encode()
    if len(re.findall(rb"[\xc2-\xe2]", repaired)) > repaired.count("\ufffd".encode()):
        return decode_text(repaired)  # Its few stray bytes spoil only their own words.
    letters = _ACCENTED.get(tiles.code, _BORROWED)
    encoding = likeliest_encoding(data, _OLD_ENCODINGS.get(tiles.code, _WESTERN), letters)
    text = decode_text(data.decode(encoding, "replace").encode())
    examples = re.findall(r"\S*[^\0-\x7f]\S*", text[max(0, _first_accent(text) - 30) :][:5_000])
    warning = _(
        "The file is not in Unicode, and was read as {encoding}, which gives {examples}. If that"
        " looks wrong, save it as UTF-8."
    )
    findings.warn(warning.format(encoding=encoding, examples=quoted(examples)))
    return text


def _first_accent(text: str) -> int:
    found = re.search(r"[^\0-\x7f]", text)
    return found.start() if found else 0


def _reporting(
    entries: Iterable[Entry], expected: int, progress: Callable[[float], object]
) -> Iterator[Entry]:
    for done, entry in enumerate(entries):
        if not done % _ENTRIES_PER_REPORT:
            progress(min(1, done / expected))
        yield entry


def _stems(text: str, findings: Findings) -> Iterator[Entry]:
    count = _STEM_COUNT.match(text)
    for line in text[count.end() if count else 0 :].split("\n"):
        if line.startswith(("#", "\t", "/")):
            findings.skip(Skip.TITLE, line)
        elif line.strip():
            yield hunspell.split_entry(line)


def _expanded(
    text: str,
    affixes: hunspell.AffixRules,
    findings: Findings,
    progress: Callable[[float], object],
) -> Iterator[Entry]:
    forms: dict[str, None] = {}
    wrong: set[str] = set()
    for stem, flags in _reporting(_stems(text, findings), text.count("\n") + 1, progress):
        if affixes.is_forbidden(flags):
            wrong.update(affixes.forms(stem, flags))
        else:
            forms.update(dict.fromkeys(sorted(affixes.forms(stem, flags))))
        if len(forms) + len(wrong) > _MOST_FORMS:
            raise _too_many()
    if affixes.makes_compounds:
        findings.warn(
            _("Compounds that this dictionary allows but does not list are not included.")
        )
    if affixes.unusable:
        warning = _("Beginnings and endings that tiles cannot spell were left out, such as {some}.")
        findings.warn(warning.format(some=quoted(list(dict.fromkeys(affixes.unusable)))))
    if affixes.unknown_flags:
        warning = _("The .aff file has no rule for flags such as {some}, so forms may be missing.")
        findings.warn(warning.format(some=quoted(sorted(affixes.unknown_flags))))
    return ((form, "") for form in forms if form not in wrong)


def _spelled(found: Iterable[Entry], tiles: TileSet, findings: Findings) -> dict[str, str]:
    entries: dict[str, str] = {}
    capitalised: list[str] = []
    lower_case, is_plain = 0, _plain_words(tiles).fullmatch
    for written, definition in found:
        word = written if written.isalpha() else _unmarked(written)
        spelled = word.upper() if is_plain(word) else tiles.spell(word)
        if spelled is None or not 2 <= len(spelled) <= LONGEST_WORD:
            findings.skip(_fault(word, spelled), written)
            continue
        earlier = entries.get(spelled)
        if earlier is not None and definition in earlier:
            findings.skip(Skip.REPEAT, written)
            continue
        entries[spelled] = _joined(earlier, definition) if definition else ""
        if word.islower():
            lower_case += 1
        elif earlier is None:
            capitalised.append(word)
        if len(entries) > MOST_WORDS:
            raise _too_many()
    if 0 < len(capitalised) < 4 * lower_case:
        findings.warn(_capitals_warning(capitalised))
    return entries


def _plain_words(tiles: TileSet) -> re.Pattern[str]:
    """Those whose capitals are their tiles. Most are, and they need not be spelled out."""
    in_long_tiles = plain("".join(tile for tile in tiles.letters if tile in LONG_TILES))
    letters = "".join(one for one in tiles.letters if one.isascii() and one not in in_long_tiles)
    return re.compile(f"[{letters}{letters.lower()}]+")


def _unmarked(written: str) -> str:
    word = written.strip().strip(_MARKS)
    found = _QUOTED.fullmatch(word)
    return found[1] if found else word


def _fault(word: str, spelled: str | None) -> Skip:
    if spelled is not None:
        return Skip.SHORT if len(spelled) < 2 else Skip.LONG
    if not any(map(str.isalpha, word)):
        return Skip.NO_WORD
    return Skip.PHRASE if len(word.split()) > 1 else Skip.NO_TILES


def _joined(earlier: str | None, definition: str) -> str:
    text = " ".join((f"{earlier} / {definition}" if earlier else definition).split())
    return text if len(text) <= DEFINITION_CHARS else text[: DEFINITION_CHARS - 1] + "…"


def _capitals_warning(words: list[str]) -> str:
    text = ngettext(
        "{count:,} word has capitals, and counts even if it is a name: {examples}.",
        "{count:,} words have capitals, and count even if they are names, such as {examples}.",
        len(words),
    )
    return text.format(count=len(words), examples=quoted(words))


def _too_many() -> BadFile:
    text = _("The word list is too large: it can have {count:,} words at most.")
    return BadFile(text.format(count=MOST_WORDS))
