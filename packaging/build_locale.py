"""Translations: keeping each resources/locale/LANGUAGE.po up to date, and compiling them.

build_locale.py update [LANGUAGE]   add new sentences and drop old ones; or begin a language
build_locale.py compile [LANGUAGE]  the files that the program reads
build_locale.py template FILE       every sentence, as a .pot file
build_locale.py pseudo FOLDER       the language en_XA: accented, and a third longer
"""

import json
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter, ascii_letters
from xml.etree.ElementTree import Element, ElementTree, SubElement

from babel.messages import Catalog, Message, extract, mofile, pofile
from build_manual import rule_blocks, rules_pages

from qtgames import __version__

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "resources" / "locale"
PSEUDO = "en_XA"
RULES = "rules"
"""The context of the paragraphs that come from the manual."""

_PAGE = "resources/web"
_CREDIT = "# This translation of qtgames was made by a language model, and nobody has reviewed it."
_EDITING = ("&Undo", "&Redo", "Cu&t", "&Copy", "&Paste", "Delete", "Select All")
_QT_TEXT = {
    "QPlatformTheme": ("OK", "Cancel", "Close", "Apply", "Restore Defaults", "&Yes", "&No"),
    "QGnomeTheme": ("&OK", "&Cancel", "&Close"),
    "QMessageBox": ("Show Details...", "Hide Details..."),
    "QLineEdit": _EDITING,
    "QWidgetTextControl": _EDITING,
    "QAbstractSpinBox": ("&Select All", "&Step up", "Step &down"),
    "QFileDialog": (
        *("Look in:", "File &name:", "Files of type:", "&Open", "&Save", "&Choose", "Back"),
        *("Forward", "Parent Directory", "Create New Folder", "List View", "Detail View"),
        "%1 already exists.\nDo you want to replace it?",
    ),
    "QFileSystemModel": ("Name", "Size", "Type", "Date Modified", "Computer"),
    "QShortcut": ("Ctrl", "Shift", "Alt", "Left", "Right", "Backspace", "Home", "End"),
}
"""What Qt writes by itself in our windows, under the names of the classes that look it up."""

_ACCENTS = str.maketrans(ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÅƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(\{[^}]*\}|&\w|%%|%\(\w+\)s|%\d)")


@cache
def _sentences() -> list[tuple[str | tuple[str, ...], str | None, str]]:
    """Each with its context and its file."""
    found = [
        (text, context, f"{folder}/{Path(file).as_posix()}")
        for folder, method in (("qtgames", ("**.py", "python")), (_PAGE, ("**.js", "javascript")))
        for file, _line, text, _notes, context in extract.extract_from_dir(ROOT / folder, [method])
    ]
    found += [(text, context, "") for context, texts in _QT_TEXT.items() for text in texts]
    blocks = (block for blocks in rule_blocks().values() for block in blocks)
    return found + [(block, RULES, "docs/playing.md") for block in blocks]


def template(language: str | None = None) -> Catalog:
    catalogue = Catalog(language, project="qtgames", version=__version__, charset="utf-8")
    for text, context, file in _sentences():
        message = catalogue.add(text, context=context, locations=[(file, None)] if file else [])
        message.flags.clear()  # Babel guesses at them, and ``faults`` checks more.
    return catalogue


def read(language: str) -> Catalog:
    with (LOCALE / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, language, abort_invalid=True)


def updated(language: str) -> Catalog:
    new = template(language)
    old = read(language) if (LOCALE / f"{language}.po").exists() else Catalog(language)
    for message in new:
        known = old.get(message.id, message.context) if message.id else None
        if known is not None and known.id == message.id:
            message.string = known.string
    return new


def write(catalogue: Catalog, language: str) -> None:
    """With nothing in it that changes from one run to the next."""
    LOCALE.mkdir(exist_ok=True)
    with tempfile.TemporaryFile() as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False, omit_header=True)
        file.seek(0)
        body = file.read().decode()
    header = "".join(f'"{line}\\n"\n' for line in _header(catalogue).splitlines())
    text = f'{_CREDIT}\nmsgid ""\nmsgstr ""\n{header}\n{body}'
    (LOCALE / f"{language}.po").write_text(text, encoding="utf-8", newline="\n")


def _header(catalogue: Catalog) -> str:
    return (
        f"Language: {catalogue.locale}\nPlural-Forms: {catalogue.plural_forms}\n"
        "Content-Type: text/plain; charset=utf-8\nPOT-Creation-Date: 2000-01-01 00:00+0000\n"
        "PO-Revision-Date: 2000-01-01 00:00+0000\n"
    )


def pseudo_language() -> Catalog:
    catalogue = template()
    catalogue.fuzzy = False
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(_disguised, message.id))
        elif message.id and message.context != "QShortcut":
            message.string = _disguised(message.id)
    return catalogue


def _disguised(text: str) -> str:
    parts = _KEPT.split(text)
    growth = " ~~~~~" * (len("".join(parts[::2])) // 3)
    parts[::2] = (part.translate(_ACCENTS) for part in parts[::2])
    return f"[{''.join(parts)}{growth[: len(growth) // 6].rstrip()}]"


def _forms(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [texts or ""] if isinstance(texts, str | None) else list(texts)


def missing(catalogue: Catalog) -> list[Message]:
    return [one for one in catalogue if one.id and (one.fuzzy or not all(_forms(one.string)))]


def faults(catalogue: Catalog) -> Iterator[str]:
    """A field that the sentence lacks fails only when shown, and a lost one says too little."""
    for message in catalogue:
        if not message.id or message.fuzzy or message.context == RULES:
            continue
        wanted, forms = _fields(_forms(message.id)), [*filter(None, _forms(message.string))]
        if any(":,}" in form for form in forms) and catalogue.locale is not None:
            yield f"Leave “:,” out of “{message.id}”: it writes a thousand as English does."
        elif wrong := _fields(forms) - wanted:
            yield f"“{message.id}” has no {', '.join(sorted(wrong))}."
        elif forms and (lost := wanted - _fields(forms)):
            yield f"The translation of “{message.id}” leaves out {', '.join(sorted(lost))}."


def _fields(texts: list[str]) -> set[str]:
    try:
        parts = (part for text in texts for part in Formatter().parse(text))
        return {f"{{{name}}}" for _text, name, *_ in parts if name is not None}
    except ValueError:
        return {"unpaired brace"}


def compile_catalogue(catalogue: Catalog, language: str, into: Path) -> None:
    if found := list(faults(catalogue)):
        raise SystemExit("\n".join(f"{language}: {fault}" for fault in found))
    folder = into / language / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    pages = {(one.id, one.context) for one in template() if _is_on_page(one)}
    program = Catalog(catalogue.locale, fuzzy=False, charset="utf-8")
    program.mime_headers = catalogue.mime_headers
    page, rules = {}, {}
    for message in catalogue:
        if message.id and not message.fuzzy and all(forms := _forms(message.string)):
            if message.context == RULES:
                rules[message.id] = message.string
            elif message.context not in _QT_TEXT:
                program[message.id] = message
                if (message.id, message.context) in pages:
                    page[_forms(message.id)[0]] = forms
    with (folder / "qtgames.mo").open("wb") as file:
        mofile.write_mo(file, program)
    words = json.dumps(page, ensure_ascii=False, sort_keys=True) + "\n"
    for name, text in {"LC_MESSAGES/page.json": words, **rules_pages(language, rules)}.items():
        (folder.parent / name).write_text(text, encoding="utf-8", newline="\n")
    _compile_for_qt(catalogue, folder / "qtgames.qm")


def _is_on_page(message: Message) -> bool:
    return any(file.startswith(_PAGE) for file, _line in message.locations)


def _compile_for_qt(catalogue: Catalog, path: Path) -> None:
    """Qt asks from its own threads too, where a translator written in Python could deadlock."""
    tree = Element("TS", version="2.1", language="en")
    for name, texts in _QT_TEXT.items():
        context = SubElement(tree, "context")
        SubElement(context, "name").text = name
        for text in texts:
            if (found := catalogue.get(text, name)) and found.string and not found.fuzzy:
                message = SubElement(context, "message")
                SubElement(message, "source").text = text
                SubElement(message, "translation").text = found.string
    with tempfile.TemporaryDirectory() as folder:
        ElementTree(tree).write(source := Path(folder, "qt.ts"), encoding="utf-8")
        lrelease = Path(sysconfig.get_path("scripts"), "pyside6-lrelease")
        subprocess.run([lrelease, "-silent", source, "-qm", path], check=True)


def main(arguments: list[str]) -> None:
    every = sorted(path.stem for path in LOCALE.glob("*.po"))
    match arguments:
        case ["update", *languages]:
            for language in languages or every:
                write(catalogue := updated(language), language)
                print(f"{language}: {len(missing(catalogue))} to translate")
        case ["compile", *languages]:
            for language in languages or every:
                compile_catalogue(read(language), language, LOCALE)
        case ["template", name]:
            with Path(name).open("wb") as file:
                pofile.write_po(file, template(), width=100)
        case ["pseudo", folder]:
            compile_catalogue(pseudo_language(), PSEUDO, Path(folder))
        case _:
            raise SystemExit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
