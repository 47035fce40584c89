"""The words that this screen goes by: the dictionary, or a list of the host's own."""

import asyncio
from collections.abc import Container

from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.scrabble.words.word_list import read_word_list
from qtgames.ui import dialogs


class Lexicon:
    def __init__(self) -> None:
        self.name = ""
        self.words: frozenset[str] = frozenset()
        """Never sent anywhere: the others hear only each verdict."""
        self.in_force = False
        """The host is at this screen, is the judge, and has a list to do it for them."""

    def follow(self, state: ScrabbleState, *, hosting: bool) -> None:
        self.in_force = bool(self.words) and hosting and state.options.judge == "host"

    async def choose(self, parent: QWidget) -> None:
        kinds = {_("Word lists"): [".txt", ".dic", ".csv", ".tsv", ".lst"]}
        path = await dialogs.ask_file(parent, _("Use a Word List"), kinds)
        text = _("Reading {name}\u2026").format(name=path.name)
        reading = asyncio.to_thread(read_word_list, path)
        self.words = await dialogs.with_progress(parent, text, reading)
        self.name = path.name

    def forget(self) -> None:
        self.name, self.words, self.in_force = "", frozenset(), False

    def judging(self, state: ScrabbleState) -> Container[str] | None:
        """The list that a draft can be checked against before it is played."""
        if state.options.tournament:
            return None
        if self.in_force:
            return self.words
        return dictionary() if state.judge == "dictionary" else None

    def look_up(self, text: str) -> tuple[str, bool]:
        """The answer as a sentence, and whether it is yes."""
        word = text.strip().upper()
        if not word:
            return "", True
        if not (word.isascii() and word.isalpha()):
            return _("Use the letters A to Z."), False
        if self.in_force:
            found = word in self.words
            answer = _("\u2713 In {name}") if found else _("\u2717 Not in {name}")
        else:
            found = word in dictionary()
            answer = _("\u2713 In the dictionary") if found else _("\u2717 Not in the dictionary")
        return answer.format(name=self.name), found
