"""What the card beside the board says: the draft, or else the last play."""

from collections.abc import Container
from typing import NamedTuple

from qtgames.client.scrabble.blanks import marked_word
from qtgames.client.scrabble.editor import PlayEditor, is_play, score_draft
from qtgames.client.scrabble.table_words import TableWords
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, again, ngettext
from qtgames.games.scrabble.rules.board import BoardRows, DraftTiles, Scored
from qtgames.games.scrabble.rules.judging import most_swappable
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.replay import scored_play
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.values import Phase


class BreakdownRow(NamedTuple):
    text: str
    points: str = ""
    tone: str = "plain"
    """Or "muted" or "bad"."""


class Breakdown(NamedTuple):
    title: str
    total: str = ""
    items: tuple[BreakdownRow, ...] = ()
    note: str = ""

    @property
    def spoken(self) -> str:
        rows = [(self.title, self.total), *(item[:2] for item in self.items), (self.note, "")]
        return ". ".join(text for row in rows if (text := " ".join(row).strip(" ."))) + "."


def breakdown_of(editor: PlayEditor, words: TableWords) -> Breakdown:
    state = editor.state
    if state.phase is Phase.WAITING:
        return Breakdown(_ways_of_playing(state.options), note=words.in_force)
    if state.phase is not Phase.PLAYING:
        return Breakdown("")
    if editor.swapping is not None:
        note = _("Click or type up to {most} of your tiles, then press Done.")
        return Breakdown(
            _("Swap"), str(len(editor.swapping)), note=note.format(most=most_swappable(state))
        )
    if editor.draft and not editor.judged:
        return draft_breakdown(state, editor.board, editor.draft, words.for_drafts)
    if play := state.pending or state.last_play:
        note = _("The host is judging these words.") if state.pending else ""
        items = _items(scored_play(state, play), None)
        return Breakdown(state.players[play.seat].name, str(play.points), items, note)
    how = _("Click a tile and then a square. Begin on the star.")
    return Breakdown(_("First word"), note=how if editor.playing else _("The board is empty."))


def _ways_of_playing(options: ScrabbleOptions) -> str:
    """What a guest should know before the game begins."""
    minutes = _("{minutes:g} min").format(minutes=round(options.clock_seconds / 60, 1))
    ways = [again(options.tiles.title), *[_("challenges")] * (options.challenge != "none")]
    return " \u00b7 ".join([*ways, minutes] if options.clock_seconds else ways)


def draft_breakdown(
    state: ScrabbleState, board: BoardRows, draft: DraftTiles, known: Container[str] | None
) -> Breakdown:
    """What these tiles would score on that board, or why they cannot be played."""
    try:
        scored = score_draft(state, board, draft)
    except IllegalMove as error:
        return Breakdown(_("Your play"), note=str(error))
    items = _items(scored, known)
    bad = sum(item.tone == "bad" for item in items)
    note = ngettext("\u2717 marks an unknown word.", "\u2717 marks unknown words.", bad)
    return Breakdown(_("Your play"), str(scored.points), items, note if bad else "")


def hint_points(state: ScrabbleState, move: str) -> int | None:
    """None for a swap or a pass."""
    if not is_play(move):
        return None
    return score_draft(state, state.board, parse_play(state.board, move)).points


def _items(scored: Scored, known: Container[str] | None) -> tuple[BreakdownRow, ...]:
    items = [
        BreakdownRow(marked_word(word.text), str(word.points))
        if known is None or word.text.upper() in known
        else BreakdownRow(f"{marked_word(word.text)} \u2717", str(word.points), "bad")
        for word in scored.words
    ]
    bonus = [BreakdownRow(_("All seven tiles"), str(scored.bonus), "muted")] if scored.bonus else []
    return (*items, *bonus)
