"""The ``#`` lines of a GCG file: people's comments, and our own notes for what GCG cannot say."""

import re
from collections import defaultdict
from itertools import takewhile
from typing import cast, get_args

import msgspec
from msgspec.structs import asdict, replace

from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.clocks import Clocks
from qtgames.games.scrabble.records.gcg_sheet import Sheet
from qtgames.games.scrabble.records.gcg_syntax import LOST_TURN_NOTE, OWN_NOTE, Pragma
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import RULINGS, Turn
from qtgames.games.scrabble.rules.state import ScrabbleEnding
from qtgames.games.scrabble.tile_sets import from_notation
from qtgames.games.text_decoding import plain_name
from qtgames.games.values import Sealed

RULES = (
    *("challenge", "tournament", "bingo_bonus", "endless"),
    *("clock_seconds", "increment_seconds", "turn_seconds"),
    *("word_list", "word_list_name", "allowed_words", "forbidden_words"),
)
"""The options that the note ``rules`` holds."""

_RACK = re.compile(rf"rack([1-{MOST_PLAYERS}])")


class Notes:
    """Each is applied to the sheet as it stands, since a note is about the line before it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.title = ""
        self.comments: defaultdict[int, list[str]] = defaultdict(list)
        """By how many turns come before them."""
        self.racks: dict[int, Sealed | None] = {}
        self.clocks: Clocks | None = None
        self.ending: ScrabbleEnding | None = None
        self.open = False
        """The play that went out can still be challenged."""

    def enter(self, pragma: Pragma) -> None:
        sheet, (line, name, text) = self.sheet, pragma
        if not name:
            sheet.warn(line, _("This line is not a move or a note, and was skipped."))
        elif match := _RACK.fullmatch(name):
            self.racks[int(match[1]) - 1] = sheet.rack(line, text)
        elif name == "lexicon":
            sheet.options = replace(sheet.options, word_list_name=plain_name(text))
        elif name == "title":
            self.title = printable(text)
        elif name == "note" and text.startswith(OWN_NOTE):
            try:
                self._own(text.removeprefix(OWN_NOTE).split())
            except (msgspec.MsgspecError, ValueError, RecursionError):
                sheet.warn(line, _("This note from qtgames is damaged, and was skipped."))
        elif name == "note" and text.startswith(LOST_TURN_NOTE):
            self._lost_turn()
            self._comment(text.removeprefix(LOST_TURN_NOTE).strip())
        elif name in ("note", "description", "comment", "prose"):
            self._comment(text)

    def _comment(self, text: str) -> None:
        if text:
            self.comments[len(self.sheet.turns)].append(printable(text))

    def _own(self, words: list[str]) -> None:
        sheet = self.sheet
        last = sheet.turns[-1].kind if sheet.turns else None
        match words:
            case ["rules", *text]:
                self._rules(" ".join(text))
            case ["values", *pairs]:
                found = re.findall(r"(\S+)=([0-9]{1,2})\b", " ".join(pairs))
                values = {tile: int(value) for tile, value in found}
                sheet.options = replace(sheet.options, letter_values=values)
            case ["clocks", text]:
                clocks = msgspec.json.decode(text, type=Clocks)
                self.clocks = clocks if len(clocks.left_ms) == len(sheet.seats) else None
            case ["over", how] if how in get_args(ScrabbleEnding):
                self.ending = cast(ScrabbleEnding, how)
            case ["open", *_rest]:
                self.open = True
            case ["resign" | "left" as how, nick]:
                sheet.add(Turn(sheet.named(nick)[0], "resign" if how == "resign" else "left"))
            case ["flag", *_rest] if last == "overtime":
                sheet.amend(kind="flag")
            case ["pass" | "timeout" as kind] if last in ("pass", "swap"):
                sheet.amend(kind=kind)
            case ["unknown", *_rest] if last in ("pass", "swap"):
                sheet.amend(rack=None, tiles="")
            case ["guessed", *_rest] if last == "swap":
                sheet.amend(tiles="")
            case ["by", nick] if last in RULINGS:
                sheet.amend(by=sheet.named(nick)[0])
            case ["phony", *named] if last == "withdrawn":
                phonies = dict.fromkeys(map(from_notation, named))
                sheet.amend(words=tuple(word for word in phonies if word in sheet.turns[-1].words))
            case ["home", *_rest] if last == "out" and len(sheet.playing) == 2:
                self._home_scoring()

    def _rules(self, text: str) -> None:
        given = msgspec.json.decode(text, type=dict[str, object])
        known = {name: value for name, value in given.items() if name in RULES}
        self.sheet.options = msgspec.convert(asdict(self.sheet.options) | known, ScrabbleOptions)

    def _home_scoring(self) -> None:
        """Half of what going out gained is what the other player lost."""
        sheet, out = self.sheet, self.sheet.turns[-1]
        worth = out.points // 2
        sheet.amend(points=out.points - worth)
        for seat in sheet.playing:
            sheet.seats[seat].drift += worth
            if seat != out.seat:
                sheet.add(Turn(seat, "leftover", -worth, tiles=out.tiles))

    def _lost_turn(self) -> None:
        turns = self.sheet.turns
        if not turns or turns[-1].kind != "pass":
            return
        self.sheet.amend(kind="lost")
        # Macondo writes no line for the challenge itself.
        loser = turns[-1].seat
        since = list(takewhile(lambda turn: turn.seat != loser, reversed(turns[:-1])))
        if len(self.sheet.seats) == 2 and [turn.kind for turn in since] == ["play"]:
            turns.insert(-1, Turn(since[0].seat, "challenge", words=since[0].words, by=loser))
