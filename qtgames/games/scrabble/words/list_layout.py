"""Which parts of a word list's text are words, and which are definitions, numbers or titles.

A line alone cannot say: ``AA AB AD`` is three words, ``AA rough lava`` is one, and ``ice cream``
is none. So the layout is worked out from the whole file, and whatever it sets aside is reported.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse, islice, pairwise

from qtgames.common.i18n import _
from qtgames.games.scrabble.words.list_report import Findings, Skip, quoted

Entry = tuple[str, str]
"""A word as it is written, and its definition if it has one."""

_SAMPLE = 2_000
_TITLE_LINES = 5
_MOST_COLUMNS = 12
_MOST = 0.9
_DELIMITERS = "\t;,|"

_COMMENT = re.compile(r"\s*(?:#|//|sep=.$)")
_NUMBER_OR_BULLET = re.compile(r"[0-9]+(?:[.):]\s*|\s+)(?=[^\s0-9])|[-*\u2022\u00b7]\s+|\u2022")
_TOKEN = re.compile(r"[^\s,;|]+")
_HEAD = re.compile(r"([^\s,;|:=]*)(.*)", re.DOTALL)
_BARE = re.compile(r"[\s,;|]*(?:[\"\u201c]?\w[-\w'\u2019\u0300-\u036f]*+[\"\u201d+#$.]?[\s,;|]*)+")
"""Only words, with no punctuation that would set a definition off."""
_FIGURE = re.compile(r"[-+0-9.,%\s]*")
_WORD_TITLES = frozenset(
    {"word", "words", "term", "entry", "lemma", "wort", "wörter", "mot", "mots", "palabra"}
    | {"palabras", "woord", "woorden", "słowo", "słowa", "wyraz"}
)
_DEFINITION_TITLES = frozenset(
    {"definition", "definitions", "meaning", "bedeutung", "définition", "sens", "definición"}
    | {"significado", "definitie", "betekenis", "definicja", "znaczenie"}
)


def entries(text: str, findings: Findings) -> Iterator[Entry]:
    lines = _without_titles(_without_comments(text.split("\n"), findings), findings)
    sample = _sample([line for line in lines if line.strip()])
    delimiter = _delimiter(lines, sample)
    plain = [_unnumbered(line) for line in sample]
    titled = delimiter and _has_column_titles(lines, delimiter)
    if not titled and _several_a_line(plain, delimiter):
        findings.warn(_("The lines hold several words each, and all of them were read."))
        return ((word, "") for line in lines for word in _TOKEN.findall(_unnumbered(line)))
    if delimiter:
        rows = _rows(lines, delimiter)
        if len(rows) < sum(map(bool, lines)):
            _check_quotes(rows, delimiter, findings)
        return _from_table(rows, findings)
    return _from_lines(lines, plain, findings)


def _sample(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: len(lines) // _SAMPLE + 1]


def _unnumbered(line: str) -> str:
    line = line.strip()
    found = None if line[:1].isalpha() else _NUMBER_OR_BULLET.match(line)
    return line[found.end() :] if found else line


def _without_comments(lines: list[str], findings: Findings) -> list[str]:
    kept = []
    for line in lines:
        if _COMMENT.match(line):
            findings.skip(Skip.TITLE, line)
        else:
            kept.append(line)
    return kept


def _case(word: str) -> tuple[bool, bool]:
    return word.isupper(), word.islower()


def _without_titles(lines: list[str], findings: Findings) -> list[str]:
    """A title is at the top, and is set apart from what follows by a gap or by its case."""
    filled = [place for place, line in enumerate(lines[:_SAMPLE]) if _TOKEN.search(line)]
    gaps = [place for place, after in pairwise(filled) if after > place + 1]
    set_apart = gaps[0] if len(gaps) == 1 and gaps[0] < _TITLE_LINES else -1
    rows = [_TOKEN.findall(_unnumbered(lines[place])) or [""] for place in filled]
    start = 0
    for rank, place in enumerate(filled[: min(_TITLE_LINES, len(filled) - 1)]):
        line, below = lines[place].strip().strip(_DELIMITERS + '"'), rows[rank + 1 :]
        if not _looks_like_title(line, rows[rank], below, set_apart=place <= set_apart):
            break
        findings.skip(Skip.TITLE, line)
        start = place + 1
    return lines[start:]


def _looks_like_title(
    line: str, words: Sequence[str], below: Sequence[Sequence[str]], *, set_apart: bool
) -> bool:
    def most(test: Callable[[Sequence[str]], bool]) -> bool:
        return sum(map(test, below)) >= _MOST * len(below)

    if any(_title_column(line.split(delimiter)) is not None for delimiter in _DELIMITERS):
        return False  # The titles of columns are needed later.
    if len(below) > 2 and most(lambda row: row[0].isupper()) and not any(map(str.isupper, words)):
        return True
    if " " not in line or "\t" in line:
        return False
    if words[0].istitle():
        return set_apart or most(lambda row: not row[0].istitle())
    return set_apart and most(lambda row: len(row) == 1)


def _delimiter(lines: Sequence[str], sample: Sequence[str]) -> str:
    """What parts a row of titles, or follows most first words, or else gives even columns."""
    for delimiter in _DELIMITERS:
        if _has_column_titles(lines, delimiter):
            return delimiter
    after_first = re.compile(rf' *(?:"[^"]*"|[^\s{_DELIMITERS}]*) *([{_DELIMITERS}])')
    found = Counter(match[1] for line in sample if (match := after_first.match(line)))
    if found and found.most_common(1)[0][1] * 2 >= len(sample):
        return found.most_common(1)[0][0]
    for delimiter in _DELIMITERS if len(sample) > 2 else ():
        rows = _rows(sample, delimiter)
        if len(set(map(len, rows))) == 1 and all(row[1:] and row[-1].isalpha() for row in rows):
            return delimiter
    return ""


def _is_title(cell: str) -> bool:
    return cell.strip().strip('"').lower() in _WORD_TITLES


def _has_column_titles(lines: Sequence[str], delimiter: str) -> bool:
    top = islice((line for line in lines if _TOKEN.search(line)), _TITLE_LINES)
    cells = (line.split(delimiter) for line in top)
    first_row = next((row for row in cells if sum(bool(cell.strip()) for cell in row) > 1), [])
    heads_rows = sum(map(bool, lines[:_SAMPLE])) > 1 or bool(_meaning_columns(first_row))
    return heads_rows and _title_column(first_row) is not None


def _title_column(row: Sequence[str]) -> int | None:
    """Which cell heads the words, if this is a row of titles and not the entry for "word"."""
    if len(row) > _MOST_COLUMNS or any(len(cell.split()) > 3 for cell in row):
        return None
    named = (place for place, cell in enumerate(row) if _is_title(cell))
    meanings = _meaning_columns(row)
    return next(named, meanings[0] - 1 if meanings and meanings[0] else None)


def _meaning_columns(row: Sequence[str]) -> list[int]:
    return [n for n, cell in enumerate(row) if cell.strip(' "').lower() in _DEFINITION_TITLES]


def _several_a_line(sample: Sequence[str], delimiter: str) -> bool:
    """Definitions repeat their little words, and differ in case or order from what they define."""
    lines = [line for line in sample if len(_TOKEN.findall(line)) > 1]
    rows = [_TOKEN.findall(line) for line in lines]
    if not rows or len(rows) * 2 < len(sample):
        return False
    later = [word for row in rows for word in row[1:]]
    cells = [cell for line in lines for cell in line.split(delimiter)] if delimiter else []
    like_words = (
        sum(bool(_BARE.fullmatch(line)) for line in lines) >= _MOST * len(lines)
        and sum(len(word) > 1 and not word[0].isdigit() for word in later) >= _MOST * len(later)
        and not any(row[0][0].isdigit() for row in rows)
        and len(set(later)) >= _MOST * len(later)
        and sum(" " in cell.strip() for cell in cells) <= (1 - _MOST) * len(cells)
    )
    if not like_words:
        return False
    heads = Counter(_case(row[0]) for row in rows).most_common(1)[0][0]
    if heads == (True, False) and sum(map(str.isupper, later)) < _MOST * len(later):
        return False
    widths = Counter(map(len, rows[:-1] or rows))
    in_order = sum(row == sorted(row, key=str.lower) for row in rows) >= _MOST * len(rows)
    wide = min(widths) > 2 and (len(widths) == 1 or bool(delimiter))
    return len(sample) == 1 or in_order or wide or all(map(str.isupper, later))


def _rows(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    """Quotes count as a spreadsheet's only if all of them are used as it would."""
    try:
        text = io.StringIO("\n".join(lines))
        rows = list(csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        rows = [line.split(delimiter) for line in lines]
    return [row for row in rows if any(map(str.strip, row))]


def _check_quotes(rows: Sequence[Sequence[str]], delimiter: str, findings: Findings) -> None:
    """Two stray quotation marks look like one cell, and swallow the rows between them."""
    swallowed = re.compile(rf"\n(\w+){re.escape(delimiter)}")
    found = (swallowed.search(cell) for row in rows for cell in row if "\n" in cell)
    if words := [match[1] for match in found if match]:
        text = _(
            "Lines between quotation marks were taken as a definition, such as that of {word}."
        )
        findings.warn(text.format(word=quoted(words[:1])))


def _from_table(rows: list[list[str]], findings: Findings) -> Iterator[Entry]:
    column, meanings = None, list[int]()
    for rank, row in enumerate(rows[:_TITLE_LINES]):
        if rank == 0 or len(row) > 1:
            column = _title_column(row)
        if column is not None:
            meanings = _meaning_columns(row)
            for title in rows[: rank + 1]:
                findings.skip(Skip.TITLE, ", ".join(filter(None, title)))
            rows = rows[rank + 1 :]
            break
        if sum(map(bool, row)) > 1:
            break
    if column is None:
        column = _word_column(rows[:: len(rows) // _SAMPLE + 1])
    for row in rows:
        if meanings:
            cells = [row[n] for n in meanings if n < len(row)]
        else:
            cells = row[column + 1 :] or [cell for cell in row[:column] if " " in cell.strip()]
        definition = ", ".join(map(str.strip, filterfalse(_FIGURE.fullmatch, cells)))
        word = _unnumbered(row[column]) if column < len(row) else ""
        if not word:
            findings.skip(Skip.NO_WORD, " ".join(row))
            continue
        if definition and not meanings and definition.count(" ") == definition.count(", "):
            findings.doubt(word, definition)
        yield word, definition


def _word_column(sample: Sequence[Sequence[str]]) -> int:
    """The first that is mostly single words. One in capitals comes first, for lists with hooks."""
    columns: dict[int, list[str]] = {}
    for row in sample:
        for place, cell in enumerate(row[:_MOST_COLUMNS]):
            if (word := _unnumbered(cell)).strip("+#$").isalpha() and len(word) > 1:
                columns.setdefault(place, []).append(word)
    usable = sorted(place for place, words in columns.items() if len(words) * 2 >= len(sample))
    capitals = (place for place in usable if all(map(str.isupper, columns[place])))
    full = (place for place in capitals if len(set(columns[place])) >= _MOST * len(sample))
    return next(full, usable[0] if usable else 0)


def _from_lines(lines: Sequence[str], sample: Sequence[str], findings: Findings) -> Iterator[Entry]:
    filled = [line for line in map(_unnumbered, lines) if line]
    if len(filled) > 2 and _is_title(filled[0]) and _is_out_of_place(filled[:3]):
        findings.skip(Skip.TITLE, filled.pop(0))
    # Where few lines go on after their first word, or all set the rest off, one that does
    # neither is a phrase.
    run_on = sum(_runs_on(*_split(line)) for line in sample)
    has_phrases = run_on * 2 <= len(sample)
    for line in filled:
        if line.isalpha():
            yield line, ""
            continue
        word, rest = _split(line)
        definition = "" if _FIGURE.fullmatch(rest) else rest.lstrip(" \t,;|:=-\u2013\u2014")
        if not word or (has_phrases and _runs_on(word, rest)):
            yield line, ""
            continue
        if definition and _BARE.fullmatch(rest) and not _differs_in_case(word, rest):
            findings.doubt(word, definition)
        yield word, definition


def _split(line: str) -> tuple[str, str]:
    found = _HEAD.match(line)
    assert found is not None
    return found[1], found[2]


def _runs_on(word: str, rest: str) -> bool:
    """Nothing but a space, not even a change of case, comes between the word and more words."""
    spaced = rest[:1].isspace() and rest[0] != "\t" and rest[1:2].isalpha()
    return spaced and not _differs_in_case(word, rest)


def _differs_in_case(word: str, rest: str) -> bool:
    return len(word) > 1 and word.isupper() and not rest.isupper()


def _is_out_of_place(first_lines: Sequence[str]) -> bool:
    title, *words = first_lines
    in_order = title.lower() < words[0].lower() < words[1].lower()
    return not in_order or _case(title) != _case(words[0])
