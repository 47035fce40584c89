"""GCG, the record format of Scrabble programs and tournaments.

A file is read by replaying it. Tile plays are scored here. Bonuses, penalties and end-rack points
are taken as written, because conventions differ, and words are not checked, because word lists do.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from qtgames.common.errors import BadFile, IllegalMove
from qtgames.common.i18n import _
from qtgames.games.record import Format, Record, at_line, broken
from qtgames.games.scrabble.records.gcg_syntax import OWN_NOTE, GcgEvent, Pragma, parse, too_long
from qtgames.games.scrabble.rules.board import EMPTY, EMPTY_BOARD, BoardRows, place
from qtgames.games.scrabble.rules.notation import parse_play, write_play
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, ScrabbleOptions
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.replay import result
from qtgames.games.scrabble.rules.score_sheet import (
    DEPARTURES,
    MOST_TURNS,
    TAKEN,
    Turn,
    TurnKind,
    play_turn,
)
from qtgames.games.scrabble.rules.state import ScrabbleEnding, ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles, missing
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.text_decoding import plain_name
from qtgames.games.values import Phase, Player, Sealed

_NUMBERED = re.compile(rf"(player|rack)([1-{MOST_PLAYERS}])")


@dataclass
class _Seat:
    nick: str
    name: str
    score: int = 0
    drift: int = 0
    """How far the file's total is from ours, so that one slip gets one warning."""
    out: bool = False


def read(data: bytes) -> Record:
    lines = list(parse(data))
    game = _Replay(_seats(lines))
    for line in lines:
        try:
            if isinstance(line, GcgEvent):
                game.enter(line)
            else:
                game.note(line)
        except IllegalMove as error:
            raise broken(line.line, str(error)) from None
        if len(game.turns) > MOST_TURNS:
            raise too_long(line.line)
    return game.record()


def _seats(lines: Sequence[Pragma | GcgEvent]) -> list[_Seat]:
    """The players that the file declares, or if it declares too few, those who move."""
    declared = {}
    for line in lines:
        if isinstance(line, Pragma) and (match := _NUMBERED.fullmatch(line.name)):
            nick, _space, name = line.text.partition(" ")
            if match[1] == "player" and nick:
                declared[int(match[2])] = _Seat(nick, name or nick)
    for line in lines:
        nicks = [seat.nick.casefold() for seat in declared.values()]
        if isinstance(line, GcgEvent) and len(nicks) < 2 and line.nick.casefold() not in nicks:
            declared[2 if 1 in declared else 1] = _Seat(line.nick, line.nick)
    if not declared:
        raise BadFile(_("This is not a GCG record: it has no players and no moves."))
    return [declared[number] for number in sorted(declared)]


class _Replay:
    def __init__(self, seats: list[_Seat]) -> None:
        self.seats = seats
        self.turns: list[Turn] = []
        self.board = EMPTY_BOARD
        self.options = ScrabbleOptions(judge="none")
        self.racks: dict[int, Sealed | None] = {}
        self.told: ScrabbleEnding | None = None
        self.warnings: list[str] = []

    def enter(self, entry: GcgEvent) -> None:
        turn = self._turn(entry, self._seat_of(entry))
        if turn.kind in TAKEN:
            turn = replace(turn, rack=_rack(entry.rack))
        self.turns.append(turn)
        seat = self.seats[turn.seat]
        seat.score += turn.points
        drift = seat.drift if entry.total is None else entry.total - seat.score
        if turn.kind in TAKEN and turn.points != entry.points:
            text = _("The file gives this turn {written} points, but it scores {points}.")
            self._warn(entry.line, text.format(written=entry.points, points=turn.points))
        elif drift not in (0, seat.drift):
            text = _("The file gives a total of {written}, but it comes to {points}.")
            self._warn(entry.line, text.format(written=entry.total, points=seat.score))
        seat.drift = drift

    def _seat_of(self, entry: GcgEvent) -> int:
        named = [n for n, seat in enumerate(self.seats) if seat.nick == entry.nick] or [
            n for n, seat in enumerate(self.seats) if seat.nick.casefold() == entry.nick.casefold()
        ]
        if not (named := [n for n in named if not self.seats[n].out]):
            raise IllegalMove(_("{name} is not playing.").format(name=plain_name(entry.nick)))
        # Players who share a nick are told apart by their totals, or else by whose turn it is.
        last = next((turn.seat for turn in reversed(self.turns) if turn.kind in TAKEN), -1)
        due = last + (entry.kind in TAKEN)

        def doubt(n: int) -> tuple[bool, int]:
            seat = self.seats[n]
            adds_up = seat.score + seat.drift + entry.points == entry.total
            return not adds_up, (n - due) % len(self.seats)

        return min(named, key=doubt)

    def _turn(self, entry: GcgEvent, seat: int) -> Turn:
        match entry.kind:
            case "play":
                draft = parse_play(self.board, entry.text)
                turn = play_turn(seat, self.board, draft, self.options)
                spare = missing(as_tiles(self.board), ENGLISH.full)
                if extra := missing(spare, as_tiles(draft.values())):
                    text = _("The set has run out of these tiles: {tiles}.")
                    self._warn(entry.line, text.format(tiles=", ".join(extra)))
                self.board = place(self.board, draft)
                return turn
            case "withdrawn":
                last = next((turn for turn in reversed(self.turns) if turn.laid), None)
                if last is None or (last.seat, last.kind) != (seat, "play"):
                    raise IllegalMove(_("This player has no play to withdraw."))
                self.board = place(self.board, dict.fromkeys(last.draft, EMPTY))
                return Turn(seat, "withdrawn", -last.points, laid=last.laid, words=last.words)
            case "pass":
                return Turn(seat, "pass")
            case "swap":
                count = int(entry.text) if entry.text.isdigit() else len(entry.text)
                return Turn(seat, "swap", swapped=count)
            case "leftover" | "out":
                return Turn(seat, entry.kind, entry.points, tiles=as_tiles(entry.text.upper()))
        return Turn(seat, entry.kind, entry.points)

    def note(self, pragma: Pragma) -> None:
        if not pragma.name:
            self._warn(pragma.line, _("This line is not a move or a note, and was skipped."))
        elif (match := _NUMBERED.fullmatch(pragma.name)) and match[1] == "rack":
            self.racks[int(match[2]) - 1] = _rack(pragma.text.upper())
        elif pragma.name == "note" and pragma.text.startswith(OWN_NOTE):
            self._own_note(pragma.text.split()[1:])

    def _own_note(self, words: list[str]) -> None:
        match words:
            case ["over", "stopped"]:
                self.told = "stopped"
            case ["values", *pairs]:
                found = re.findall(r"([A-Z?])=([0-9]{1,2})\b", " ".join(pairs))
                values = {tile: int(value) for tile, value in found}
                self.options = ScrabbleOptions(judge="none", letter_values=values)
            case ["pass" | "timeout" as kind] if self.turns:
                if self.turns[-1].kind in ("pass", "swap"):
                    self.turns[-1] = replace(self.turns[-1], kind=kind)
            case ["over", "out" | "scoreless" as how]:
                self.told = "out" if how == "out" else "scoreless"
            case ["resign" | "left" as kind, nick]:
                departure: TurnKind = "resign" if kind == "resign" else "left"
                seat = self._seat_of(GcgEvent(0, nick, "", departure, "", 0, None))
                self.seats[seat].out = True
                self.turns.append(Turn(seat, departure))

    def _warn(self, line: int, cause: str) -> None:
        self.warnings.append(at_line(line, cause))

    def _ending(self) -> ScrabbleEnding | None:
        kinds = [turn.kind for turn in self.turns]
        left = sum(not seat.out for seat in self.seats)
        if "out" in kinds or "leftover" in kinds:
            taken = [kind for kind in kinds if kind in TAKEN or kind == "withdrawn"]
            return "out" if "out" in kinds or taken[-1:] == ["play"] else "scoreless"
        if not left or (left == 1 and kinds[-1:] == ["resign"]):
            return "resigned"
        return self.told

    def record(self) -> Record:
        ending = self._ending()
        state = ScrabbleState(
            options=self.options,
            phase=Phase.OVER if ending else Phase.PLAYING,
            players=_players(self.seats),
            turns=tuple(self.turns),
            racks=tuple(self.racks.get(n) for n in range(len(self.seats))),
            ending=ending,
        )
        return result(state)._replace(warnings=tuple(self.warnings))


def _rack(tiles: str) -> Sealed | None:
    return Sealed.in_clear(as_tiles(tiles)) if re.fullmatch("[A-Z?]{1,7}", tiles) else None


def _players(seats: Sequence[_Seat]) -> tuple[Player, ...]:
    """Scores are listed by name, so no two may share one."""
    names: list[str] = []
    for number, seat in enumerate(seats, 1):
        name = plain_name(seat.name) or str(_("Player {number}").format(number=number))
        stem, copy = name[:24], 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return tuple(Player(f"player{number}", name) for number, name in enumerate(names, 1))


def write(state: ScrabbleState) -> bytes:
    """While a rack is secret, only the tiles that were played from it are given."""
    return "".join(f"{line}\n" for line in _lines(state)).encode()


def _lines(state: ScrabbleState) -> Iterator[str]:
    nicks = _nicks(state)
    yield "#character-encoding UTF-8"
    for number, (nick, player) in enumerate(zip(nicks, state.players, strict=True), 1):
        yield f"#player{number} {nick} {player.name}"
    board, totals = EMPTY_BOARD, [0] * len(nicks)
    values: tuple[tuple[str, int], ...] = ()
    rack = ""
    for turn in state.turns:
        nick = nicks[turn.seat]
        if turn.kind in DEPARTURES:
            yield _note(turn.kind, nick)
            continue
        if turn.kind == "play" and turn.values != values:
            values = turn.values
            yield _note("values", *(f"{tile}={value}" for tile, value in values))
        if turn.kind != "withdrawn":  # which repeats the rack of its play
            known = turn.tiles if turn.kind == "leftover" else as_tiles(turn.draft.values())
            rack = in_clear(turn.rack) or known[:7]
        totals[turn.seat] += turn.points
        loses = turn.points < 0 or (turn.kind == "leftover" and not turn.points)
        points = f"{'-' if loses else '+'}{abs(turn.points)}"
        yield f">{nick}: {rack} {_action(board, turn)} {points} {totals[turn.seat]}"
        if turn.kind == "timeout" or (turn.kind == "pass" and turn.swapped):
            yield _note(turn.kind)
        withdrawn = turn.kind == "withdrawn"
        board = place(board, dict.fromkeys(turn.draft, EMPTY) if withdrawn else turn.draft)
    if state.ending is None:
        for number, sealed in enumerate(state.racks, 1):
            if tiles := in_clear(sealed):
                yield f"#rack{number} {tiles}"
    elif state.ending != "resigned" and not state.leftovers:
        yield _note("over", state.ending)


def _action(board: BoardRows, turn: Turn) -> str:
    match turn.kind:
        case "play":
            return write_play(board, turn.draft, dots=True)
        case "leftover" | "out":
            return f"({turn.tiles})"
        case "withdrawn":
            return "--"
        case "challenge":
            return "(challenge)"
        case "overtime":
            return "(time)"
    # To other programs, a pass that changes the rack is a swap.
    return f"-{turn.swapped or ''}"


def _note(*words: str) -> str:
    return " ".join(["#note", OWN_NOTE, *words])


def _nicks(state: ScrabbleState) -> list[str]:
    nicks: list[str] = []
    for player in state.players:
        nick = re.sub(r"[\s:]", "_", player.name) or "_"
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks


FORMAT = Format(_("Scrabble record"), read, write)
