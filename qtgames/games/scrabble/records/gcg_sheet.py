"""The moves of a GCG file, played onto a score sheet with one tile set.

Tile plays are scored here. Bonuses, penalties and end-rack points are taken as written, because
conventions differ, and words are not checked, because word lists do.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext
from qtgames.games.record import at_line
from qtgames.games.scrabble.records.gcg_syntax import GcgEvent
from qtgames.games.scrabble.records.gcg_tiles import Alphabet
from qtgames.games.scrabble.rules.board import CENTRE, EMPTY, EMPTY_BOARD, place
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, ScrabbleOptions
from qtgames.games.scrabble.rules.racks import shown
from qtgames.games.scrabble.rules.score_sheet import DEPARTURES, TAKEN, Turn, play_turn
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, missing
from qtgames.games.scrabble.tile_sets import listed
from qtgames.games.squares import Square
from qtgames.games.text_decoding import plain_name
from qtgames.games.values import Sealed

_LARGE_CENTRE = Square(10, 10)


class NoSuchTile(IllegalMove):
    """The game may be sound, but not with these tiles."""


@dataclass
class Seat:
    nick: str
    name: str
    score: int = 0
    drift: int = 0
    """How far the file's total is from ours, so that one slip gets one warning."""
    out: bool = False


class Sheet:
    def __init__(self, seats: list[Seat], alphabet: Alphabet) -> None:
        self.seats = seats
        self.alphabet = alphabet
        self.options = replace(ScrabbleOptions(judge="none"), language=alphabet.tiles.code)
        self.turns: list[Turn] = []
        self.board = EMPTY_BOARD
        self.warnings: list[str] = []
        self.misscored = 0
        self.foreign_racks = 0
        """How many hold a letter that these tiles lack."""

    @property
    def playing(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if not seat.out]

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(at_line(line, cause))

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.seats[turn.seat].score += turn.points
        self.seats[turn.seat].out = turn.kind in DEPARTURES

    def amend(self, **changes: object) -> None:
        """Change the last turn."""
        old = self.turns.pop()
        self.seats[old.seat].score -= old.points
        self.add(replace(old, **changes))

    def enter(self, entry: GcgEvent) -> None:
        turn = self._turn(entry, self._mover(entry))
        if turn.kind in TAKEN:
            used = turn.tiles or as_tiles(turn.draft.values())
            turn = replace(turn, rack=self.rack(entry.line, entry.rack, used))
        self.add(turn)
        self._check_sums(entry, turn)

    def _check_sums(self, entry: GcgEvent, turn: Turn) -> None:
        seat = self.seats[turn.seat]
        slip = entry.points - turn.points if entry.points or turn.kind in TAKEN else 0
        drift = seat.drift + slip if entry.total is None else entry.total - seat.score
        if turn.kind in TAKEN and slip:
            self.misscored += turn.kind == "play"
            text = ngettext(
                "The file gives this turn {written} point, but it scores {points}.",
                "The file gives this turn {written} points, but it scores {points}.",
                abs(entry.points),
            )
            self.warn(entry.line, text.format(written=entry.points, points=turn.points))
        elif entry.total is not None and drift not in (0, seat.drift):
            text = _("The file gives a total of {written}, but it comes to {points}.")
            self.warn(entry.line, text.format(written=entry.total, points=seat.score))
        seat.drift = drift

    def named(self, nick: str) -> list[int]:
        """The seats in the game that have this nick. There is at least one."""
        named = [n for n, seat in enumerate(self.seats) if seat.nick == nick] or [
            n for n, seat in enumerate(self.seats) if seat.nick.casefold() == nick.casefold()
        ]
        if not (named := [n for n in named if not self.seats[n].out]):
            raise IllegalMove(_("{name} is not playing.").format(name=plain_name(nick)))
        return named

    def _mover(self, entry: GcgEvent) -> int:
        # Players who share a nick are told apart by their totals, or else by whose turn it is.
        last = next((turn.seat for turn in reversed(self.turns) if turn.kind in TAKEN), -1)
        due = last + (entry.kind in TAKEN)

        def doubt(n: int) -> tuple[bool, int]:
            seat = self.seats[n]
            adds_up = seat.score + seat.drift + entry.points == entry.total
            return not adds_up, (n - due) % len(self.seats)

        return min(self.named(entry.nick), key=doubt)

    def _turn(self, entry: GcgEvent, seat: int) -> Turn:
        match entry.kind:
            case "play":
                return self._play(entry, seat)
            case "withdrawn":
                if (play := self._standing_play(seat)) is None:
                    raise IllegalMove(_("This player has no play to withdraw."))
                self.board = place(self.board, dict.fromkeys(play.draft, EMPTY))
                by = self._opponent(seat)
                return Turn(
                    seat, "withdrawn", -play.points, play.move, play.laid, play.words, by=by
                )
            case "challenge" if play := self._standing_play(seat):
                by = self._opponent(seat)
                return Turn(seat, "challenge", entry.points, words=play.words, by=by)
            case "pass":
                return Turn(seat, "pass")
            case "swap" if entry.text in set("1234567"):
                return Turn(seat, "swap", swapped=int(entry.text))
            case "swap":
                tiles = self._handful(entry.text, RACK_SIZE)
                return Turn(seat, "swap", swapped=len(tiles), tiles=tiles)
            case "leftover" | "out":
                tiles = self._handful(entry.text, RACK_SIZE * MOST_PLAYERS)
                return Turn(seat, entry.kind, entry.points, tiles=tiles)
        return Turn(seat, entry.kind, entry.points)

    def _play(self, entry: GcgEvent, seat: int) -> Turn:
        start, word = entry.text.partition(" ")[::2]
        word = self.alphabet.read(word)
        self._check_letters(word.replace(EMPTY, ""))
        draft = parse_play(self.board, f"{start} {word}")
        if self.board == EMPTY_BOARD and _LARGE_CENTRE in draft and CENTRE not in draft:
            raise IllegalMove(
                _(
                    "The first word covers k11, the centre of a board of 21 by 21."
                    " qtgames has only the standard 15 by 15."
                )
            )
        turn = play_turn(seat, self.board, draft, self.options)
        spare = missing(as_tiles(self.board), self.alphabet.tiles.full)
        if extra := missing(spare, as_tiles(draft.values())):
            text = _("The set has run out of these tiles: {tiles}.")
            self.warn(entry.line, text.format(tiles=listed(extra)))
        self.board = place(self.board, draft)
        return turn

    def _standing_play(self, seat: int) -> Turn | None:
        last = next((turn for turn in reversed(self.turns) if turn.laid), None)
        return last if last and (last.seat, last.kind) == (seat, "play") else None

    def _opponent(self, seat: int) -> int | None:
        others = [other for other in self.playing if other != seat]
        return others[0] if len(others) == 1 else None

    def _check_letters(self, letters: str) -> None:
        if strangers := self.alphabet.strangers(letters):
            text = _("The {language} tile set has no “{tile}”.")
            tile = plain_name(listed(strangers[:1]))
            raise NoSuchTile(text.format(language=self.alphabet.tiles.title, tile=tile))

    def _handful(self, text: str, most: int) -> str:
        self._check_letters(self.alphabet.read(text.upper()))
        for tiles in self.alphabet.handfuls(text):
            if len(tiles) <= most:
                return as_tiles(tiles)
        raise IllegalMove(_("That is more tiles than can be held."))

    def rack(self, line: int, text: str, used: str = "") -> Sealed | None:
        """A review must not judge a turn by a rack that cannot be right, so that is left out."""
        if not text or "_" in text:
            return None
        ways = self.alphabet.handfuls(text)
        for tiles in ways:
            if len(tiles) <= RACK_SIZE and not missing(tiles, used):
                return shown(as_tiles(tiles))
        self.foreign_racks += not ways
        cause = _("The rack {rack} does not fit this turn, and was left out.")
        self.warn(line, cause.format(rack=plain_name(text)))
        return None
