"""What reading a word list found, so that no word is dropped or made up unremarked."""

import enum
from collections import Counter

from msgspec import Struct

from qtgames.common.i18n import _, ngettext
from qtgames.games.text_decoding import plain_name

_EXAMPLES = 5


class Skip(enum.Enum):
    TITLE = _("Titles and comments")
    NO_WORD = _("Lines with no word")
    PHRASE = _("Several words together")
    NO_TILES = _("Not spelled with this language's tiles alone")
    SHORT = _("Only one tile long")
    LONG = _("Longer than the board")
    REPEAT = _("Already in the list, once spelled in tiles")


class Skipped(Struct, frozen=True):
    reason: str
    count: int
    examples: tuple[str, ...]

    @property
    def sentence(self) -> str:
        text = _("{reason}: {count:,} skipped, such as {examples}.")
        return text.format(reason=self.reason, count=self.count, examples=quoted(self.examples))


class Report(Struct, frozen=True):
    """All of it is plain text."""

    words: int
    definitions: int
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]

    @property
    def summary(self) -> str:
        if self.definitions:
            text = ngettext(
                "{count:,} word was read, {defined:,} with a definition.",
                "{count:,} words were read, {defined:,} with a definition.",
                self.words,
            )
        else:
            text = ngettext("{count:,} word was read.", "{count:,} words were read.", self.words)
        return text.format(count=self.words, defined=self.definitions)

    @property
    def details(self) -> tuple[str, ...]:
        return *(kind.sentence for kind in self.skipped), *self.warnings


def quoted(examples: tuple[str, ...] | list[str]) -> str:
    return ", ".join(_("“{text}”").format(text=plain_name(one)) for one in examples[:_EXAMPLES])


class Findings:
    """A report in the making."""

    def __init__(self) -> None:
        self._counts = Counter[Skip]()
        self._examples: dict[Skip, list[str]] = {kind: [] for kind in Skip}
        self._warnings: list[str] = []
        self._doubted = False

    def skip(self, why: Skip, text: str) -> None:
        self._counts[why] += 1
        if self._counts[why] <= _EXAMPLES:
            self._examples[why].append(plain_name(text))

    def warn(self, sentence: str) -> None:
        self._warnings.append(sentence)

    def doubt(self, word: str, rest: str) -> None:
        """What was taken for a definition may have been more words."""
        if not self._doubted:
            self._doubted = True
            text = _(
                "What follows a word was taken as its definition, as {rest} for {word}. If those"
                " are words too, give each a line of its own."
            )
            self.warn(text.format(rest=quoted([rest]), word=quoted([word])))

    def report(self, words: int, definitions: int) -> Report:
        skipped = tuple(
            Skipped(kind.value, self._counts[kind], tuple(self._examples[kind]))
            for kind in Skip
            if self._counts[kind]
        )
        return Report(words, definitions, skipped, tuple(self._warnings))
