"""The Scrabble board. Of the hidden tiles it tells only this guest's own, and the unseen as one."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from qtgames.client.membership import Membership
from qtgames.client.scrabble.blanks import marked_plays
from qtgames.client.scrabble.breakdown import Breakdown, breakdown_of, draft_breakdown, hint_points
from qtgames.client.scrabble.editor import PlayEditor, is_play
from qtgames.client.scrabble.keyboard import KeyboardEntry
from qtgames.client.scrabble.player_state import Caret
from qtgames.client.scrabble.questions import question_for, ruling_for
from qtgames.client.scrabble.table_words import TableWords
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, again
from qtgames.games.scrabble.rules.board import SIZE, premium
from qtgames.games.scrabble.rules.judging import most_swappable
from qtgames.games.scrabble.rules.notation import parse_play, write_play
from qtgames.games.scrabble.rules.replay import scored_play
from qtgames.games.scrabble.tile_sets import BLANK, from_notation, listed, plain, to_notation
from qtgames.games.values import Phase
from qtgames.web.boards.base import Board
from qtgames.web.boards.scrabble_questions import (
    ExplainHints,
    Laid,
    LookUp,
    Overrule,
    Score,
    TypeKey,
    index_of,
    laid_of,
    read_question,
    square_at,
)


class ScrabbleBoard(Board):
    script = "scrabble"
    has_takeback = True

    def __init__(self, member: Membership) -> None:
        super().__init__(member)
        self._editor = PlayEditor()
        """The draft is the page's. This is lent it for the length of a question."""
        self._entry = KeyboardEntry(self._editor)
        self._followed: View | None = None
        self._live = False
        self._parts: dict[str, object] = {}

    def question(self, view: View) -> Question | None:
        return question_for(view)

    def listed_move(self, text: str) -> str:
        return marked_plays(text)

    def parts(self) -> dict[str, object]:
        self._follow(self.member.view)
        return self._parts

    async def answer(self, question: Mapping[str, Any]) -> object:
        asked, view = read_question(question), self.member.view
        self._follow(view)
        match asked:
            case Score():
                return self._score(asked.draft, self._words(view))
            case TypeKey():
                return self._type(asked)
            case ExplainHints():
                return [self._hint(move) for move in asked.moves]
            case LookUp():
                found = self._words(view).look_up(asked.word)
                return {**found._asdict(), "offer": found.offer and found.offer.label}
            case Overrule():
                if offer := self._words(view).look_up(asked.word).offer:
                    await self.member.configure(offer.changes)
        return None

    def _words(self, view: View) -> TableWords:
        return TableWords(view, hosting=self._live and view.hosting)

    # What is on show

    def _follow(self, view: View) -> None:
        live = not self.member.gone
        if view is not self._followed or live != self._live:
            self._followed, self._live = view, live
            self._editor.take_up()
            self._editor.follow(view, live=live, shared=False)
            self._parts = self._parts_now(view)

    def _parts_now(self, view: View) -> dict[str, object]:
        editor, state, words = self._editor, self._editor.state, self._words(view)
        tiles, values = state.options.tiles, state.options.values
        judged = state.pending if self._live and view.hosting else None
        doubted = state.open_play if editor.can_challenge and state.gone_out is None else None
        return {
            "number": state.number,
            "premiums": _premiums(),
            "kinds": {
                kind: {"face": plain(kind), "notation": to_notation(kind), "value": values[kind]}
                for kind in tiles.letters + BLANK
            },
            "letters": "".join(editor.board),
            "last": self._last_play(),
            "rack": "".join(sorted(editor.visible_tiles)) if editor.playing else "",
            "submitted": laid_of(editor.draft) if editor.judged else (),
            "may": {
                "arrange": editor.can_arrange,
                "draft": editor.can_draft,
                "move": editor.can_move and state.gone_out is None,
                "swap": most_swappable(state),
                "challenge": listed(doubted.words) if doubted else "",
            },
            "passWarning": editor.pass_warning,
            "card": self._card(words)._asdict(),
            "toJudge": [plain(word) for word in dict.fromkeys(judged.words if judged else ())],
            "bag": len(tiles.full) if state.phase is Phase.WAITING else state.bag_count,
            "unseen": Counter(state.unseen(editor.visible_tiles)),
            "words": {
                "inForce": " \u00b7 ".join((again(tiles.title), words.in_force)),
                "secret": words.secret,
            },
        }

    def _last_play(self) -> dict[str, object] | None:
        state = self._editor.state
        if (play := state.pending or state.last_play) is None:
            return None
        words = scored_play(state, play).words
        return {
            "squares": [index_of(square) for square in play.draft],
            "end": index_of(words[0].squares[-1] if words else max(play.draft)),
            "points": play.points,
            "judged": state.pending is not None,
        }

    def _card(self, words: TableWords) -> Breakdown:
        editor, state = self._editor, self._editor.state
        if not state.pending and (ruling := ruling_for(state, editor.seat)):
            return Breakdown(ruling.title, note=ruling.text)
        card = breakdown_of(editor, words)
        if editor.playing and not card.total:  # A window's advice is to click.
            return card._replace(note=_("Begin on the star."))
        return card

    # Answers

    def _take_draft(self, laid: Laid) -> None:
        draft = {square_at(index): letter for index, letter in laid}
        editor = self._editor
        letters = editor.state.options.tiles.letters
        if set(draft.values()) <= set(letters + letters.lower() + BLANK):
            editor.rack.lay_out(draft)
        if editor.draft != draft:
            raise IllegalMove(_("Those tiles are not in your rack."))

    def _score(self, laid: Laid, words: TableWords) -> dict[str, object]:
        self._take_draft(laid)
        editor, move, end = self._editor, "", None
        with suppress(IllegalMove):  # The card gives the reason.
            end = index_of(editor.scored().words[0].squares[-1])
            move = write_play(editor.board, editor.draft)
        card = draft_breakdown(editor.state, editor.board, editor.draft, words.for_drafts)
        return {"card": card._asdict(), "move": move, "end": end}

    def _type(self, asked: TypeKey) -> dict[str, object]:
        self._take_draft(asked.draft)
        editor, (index, across) = self._editor, asked.caret
        editor.caret = Caret(square_at(index), across)
        self._entry.type(asked.key, blank=asked.blank)
        caret = index_of(editor.caret.square), editor.caret.across
        return {"draft": laid_of(editor.draft), "caret": caret}

    def _hint(self, move: str) -> dict[str, object]:
        state = self._editor.state
        letters = state.options.tiles.letters
        draft = parse_play(state.board, move) if is_play(move) else {}
        if not set("".join(draft.values()).upper()) <= set(letters):
            raise IllegalMove(_("The tiles cannot spell that."))
        verb, _space, tiles = move.partition(" ")
        return {
            "label": marked_plays(move) if draft else "",
            "points": hint_points(state, move),
            "draft": laid_of(draft),
            "swap": from_notation(tiles) if verb == "swap" else "",
        }


@cache
def _premiums() -> tuple[str, ...]:
    """For each square, such as ``letter2`` or ``word3``."""
    bonuses = (premium(square_at(index)) for index in range(SIZE * SIZE))
    return tuple(
        f"word{word}" if word > 1 else f"letter{letter}" if letter > 1 else ""
        for letter, word in bonuses
    )
