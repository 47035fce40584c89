"""The words that one screen goes by: the dictionary, or a list with which the host judges."""

import asyncio
from collections.abc import Callable, Container
from pathlib import Path

from qtgames.client.scrabble.editor import moment_of
from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules.board import Scored
from qtgames.games.scrabble.rules.judging import unknown_words, verdict
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.scrabble.words.word_list import read_word_list

_RETRY_S = 0.5


class WordListJudge:
    """Give it each view. While its list is in force, it answers each play through ``send``."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.name = ""
        self.words: frozenset[str] = frozenset()
        """Never sent anywhere: the others hear only each verdict."""
        self.in_force = False
        """The host is at this screen, is the judge, and has a list to do it for them."""
        self._send = send
        self._view: View | None = None
        self._answered: object = None
        self._due: asyncio.TimerHandle | None = None

    async def load(self, path: Path) -> None:
        """The list comes into force with the next ``follow``."""
        self.words = await asyncio.to_thread(read_word_list, path)
        self.name = path.name

    def forget(self) -> None:
        self.name, self.words, self.in_force = "", frozenset(), False

    def follow(self, view: View, *, hosting: bool) -> None:
        self._view = view
        self.in_force = bool(self.words) and hosting and view.state.options.judge == "host"
        if self.in_force and view.state.pending and self._due is None:
            self._answer_in(0)

    def refused(self) -> None:
        """The referee turned a move down. If it was a verdict, it is given again shortly."""
        self._answered = None
        if self.words:
            self._answer_in(_RETRY_S)

    def close(self) -> None:
        if self._due is not None:
            self._due.cancel()
            self._due = None

    def vet(self, move: str, scored: Scored) -> str:
        """Nobody judges for a lone player, so their own list is consulted before they play."""
        if not (self.in_force and self._view and len(self._view.state.active) == 1):
            return move
        if bad := unknown_words(scored.spellings, self.words):
            text = ngettext("{words} is not in {name}.", "{words} are not in {name}.", len(bad))
            raise IllegalMove(text.format(words=", ".join(bad), name=self.name))
        return f"accept {move}"

    def words_for_drafts(self, state: ScrabbleState) -> Container[str] | None:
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

    def _answer_in(self, delay_s: float) -> None:
        self.close()
        self._due = asyncio.get_running_loop().call_later(delay_s, self._answer)

    def _answer(self) -> None:
        self._due, view = None, self._view
        if view is None or view.paused or not self.in_force or self._answered == moment_of(view):
            return
        if (move := verdict(view.state, self.words)) is not None:
            self._answered = moment_of(view)
            self._send(move)
