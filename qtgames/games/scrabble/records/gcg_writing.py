"""Writing a GCG file that Quackle and Macondo accept, and that reads back here as the same game."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath

import msgspec

from qtgames.games.clocks import clocks_of
from qtgames.games.record import Record
from qtgames.games.scrabble.records.gcg_notes import RULES
from qtgames.games.scrabble.records.gcg_racks import rack_after, rack_shown, stand_in
from qtgames.games.scrabble.records.gcg_syntax import LOST_TURN_NOTE, OWN_NOTE
from qtgames.games.scrabble.records.gcg_tiles import language_of_lexicon, written
from qtgames.games.scrabble.rules.board import EMPTY, EMPTY_BOARD, place
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import ENGLISH, LONG_TILES, to_notation


def write(state: ScrabbleState, notes: Mapping[int, str] = {}, title: str = "") -> bytes:
    return "".join(f"{line}\n" for line in _Writer(state).lines(notes, title)).encode()


def write_record(record: Record) -> bytes:
    assert isinstance(record.state, ScrabbleState)
    return write(record.state, record.notes, record.title)


class _Writer:
    def __init__(self, state: ScrabbleState) -> None:
        self.state = state
        self.nicks = _nicks(state)
        self.board = EMPTY_BOARD
        self.totals = [0] * len(state.players)
        self.racks = [""] * len(state.players)
        """The last that was written for each seat."""
        self.values: tuple[tuple[str, int], ...] = ()
        self.words: tuple[str, ...] = ()
        """Those of the last play."""
        self.doubled = _doubled_line(state)

    def lines(self, notes: Mapping[int, str], title: str) -> Iterator[str]:
        yield from self._header(title)
        # Macondo fails on a note of several lines before the first move.
        for number, line in enumerate(_note_lines(notes.get(0, ""))):
            yield f"#{'note' if number else 'description'} {line}"
        for index, turn in enumerate(self.state.turns):
            yield from self._turn(index, turn)
            for number, line in enumerate(_note_lines(notes.get(index + 1, ""))):
                yield line if number and line[0] not in "#>" else f"#note {line}"
        yield from self._footer()

    def _header(self, title: str) -> Iterator[str]:
        state, options = self.state, self.state.options
        yield "#character-encoding UTF-8"
        for number, (nick, player) in enumerate(zip(self.nicks, state.players, strict=True), 1):
            yield f"#player{number} {nick} {player.name}"
        if title.strip():
            yield " ".join(["#title", *title.split()])
        if lexicon := _lexicon(options):
            yield f"#lexicon {lexicon}"
        if lexicon or options.tiles is not ENGLISH:
            yield f"#tile-distribution {options.tiles.name}"
        for tile in filter(LONG_TILES.__contains__, options.tiles.letters):
            yield f"#tile {self._tiles(tile)} {self._tiles(tile.lower())}"
        usual = ScrabbleOptions(word_list_name=lexicon)
        changed = (name for name in RULES if getattr(options, name) != getattr(usual, name))
        if rules := {name: getattr(options, name) for name in changed}:
            yield _own("rules", msgspec.json.encode(rules).decode())
        if clocks := clocks_of(state):
            yield _own("clocks", msgspec.json.encode(clocks).decode())

    def _footer(self) -> Iterator[str]:
        state, tiles = self.state, self.state.options.tiles
        changed = (
            pair for pair in state.options.values.items() if pair[1] != tiles.values[pair[0]]
        )
        yield from self._values(tuple(changed))
        if state.ending is None and state.gone_out is not None:
            yield _own("open to a challenge")
        elif state.ending and (state.ending != "out" or not state.leftovers):
            yield _own("over", state.ending)
        for number, sealed in enumerate(state.racks, 1):
            if rack := in_clear(sealed):
                yield f"#rack{number} {self._tiles(rack)}"

    def _values(self, values: tuple[tuple[str, int], ...]) -> Iterator[str]:
        if values != self.values:
            self.values = values
            yield _own("values", *(f"{to_notation(tile)}={value}" for tile, value in values))

    def _turn(self, index: int, turn: Turn) -> Iterator[str]:
        match turn.kind:
            case kind if kind in TAKEN:
                yield from self._taken(index, turn)
            case "withdrawn" | "challenge":
                yield from self._ruling(index, turn)
            case "out" | "leftover":
                yield from self._leftovers(index, turn)
            case "overtime" | "flag":
                # Quackle has no use for this line, and crashes if it comes before any move.
                indent = "" if any(self.racks) else " "
                yield indent + self._line(turn, self._some_rack(index, turn), "(time)", loss=True)
                if turn.kind == "flag":
                    yield _own("flag fell: lost on time")
            case _:
                yield _own(turn.kind, self.nicks[turn.seat])

    def _taken(self, index: int, turn: Turn) -> Iterator[str]:
        rack, swapped, caveat = rack_shown(self.state, index, self.board)
        self.racks[turn.seat] = rack
        if turn.kind == "play":
            yield from self._values(turn.values)
            yield self._line(turn, rack, write_play(self.board, turn.draft, dots=True))
            self.board, self.words = place(self.board, turn.draft), turn.words
            return
        # To other programs, a pass that changes the rack is a swap.
        yield self._line(turn, rack, f"-{swapped}")
        if caveat:
            yield _own(caveat)
        if turn.kind == "timeout" or (turn.kind == "pass" and turn.swapped):
            yield _own(turn.kind)
        elif turn.kind == "lost":
            yield f"#note {LOST_TURN_NOTE}"

    def _ruling(self, index: int, turn: Turn) -> Iterator[str]:
        if turn.kind == "challenge":
            yield self._line(turn, self._some_rack(index, turn), "(challenge)")
        else:
            yield self._line(turn, self.racks[turn.seat], "--", loss=True)
            self.board = place(self.board, dict.fromkeys(turn.draft, EMPTY))
            if turn.words != self.words:
                yield _own("phony", *map(to_notation, turn.words))
        if turn.by is not None and len(self.nicks) > 2:
            yield _own("by", self.nicks[turn.by])

    def _leftovers(self, index: int, turn: Turn) -> Iterator[str]:
        if index == self.doubled:
            yield self._line(turn, "", f"({turn.tiles})", times=2)
            scores = zip(self.nicks, self.state.scores, strict=True)
            yield _own("home scoring:", ", ".join(f"{nick} {score}" for nick, score in scores))
        elif turn.kind == "out":
            yield self._line(turn, "", f"({turn.tiles})")
        elif index - 1 != self.doubled:
            # Quackle would take this line for a play, but skips one that is indented.
            yield " " + self._line(turn, turn.tiles, f"({turn.tiles})", loss=True)

    def _some_rack(self, index: int, turn: Turn) -> str:
        """Quackle takes any line with no rack for the end of the game."""
        known = rack_after(self.state, index) or self.racks[turn.seat]
        return known or stand_in(self.state, self.board, 1)

    def _line(
        self, turn: Turn, rack: str, action: str, *, loss: bool = False, times: int = 1
    ) -> str:
        """A ``loss`` has its minus sign even when it is nothing."""
        points = turn.points * times
        self.totals[turn.seat] += points
        signed = "-0" if loss and not points else f"{points:+}"
        move = self._tiles(f"{rack} {action}")
        return f">{self.nicks[turn.seat]}: {move} {signed} {self.totals[turn.seat]}"

    def _tiles(self, text: str) -> str:
        return written(text, self.state.options.tiles)


def _doubled_line(state: ScrabbleState) -> int | None:
    """Where one of two players goes out. Tournaments give them twice the tiles, and take none."""
    for index, (out, left) in enumerate(zip(state.turns, state.turns[1:], strict=False)):
        mirrored = (left.points, left.tiles) == (-out.points, out.tiles) and left.seat != out.seat
        if (out.kind, left.kind) == ("out", "leftover") and mirrored and len(state.players) == 2:
            return index
    return None


def _lexicon(options: ScrabbleOptions) -> str:
    """Other programs load the list that this names, so a host's own is named only if they may."""
    if not options.word_list:
        return options.word_list_name
    stem = PurePath(options.word_list_name).stem
    return stem.upper() if language_of_lexicon(stem) == options.language else ""


def _note_lines(note: str) -> list[str]:
    """With nothing that would read back as a line of ours."""
    lines = (line.strip() for line in note.splitlines())
    return [f"“{x}”" if x.startswith((OWN_NOTE, LOST_TURN_NOTE)) else x for x in lines if x]


def _own(*words: str) -> str:
    return " ".join(["#note", OWN_NOTE, *words])


def _nicks(state: ScrabbleState) -> list[str]:
    nicks: list[str] = []
    for player in state.players:
        nick = re.sub(r"[\s:]", "_", player.name) or "_"
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks
