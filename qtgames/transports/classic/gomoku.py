"""A classic Gomoku player's end of the connection to the other player, in either role."""

import enum
import re

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.rules import GAME, GomokuOptions, GomokuState
from qtgames.games.squares import Square
from qtgames.games.values import Player
from qtgames.session.messages import Choice, Status
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic.gomoku_dialect import SIZES, Dialect
from qtgames.transports.classic.line_reader import LineReader, ProtocolError, excerpt
from qtgames.transports.classic.line_writer import GAP_S, Pacing
from qtgames.transports.classic.match import CONTINUE, END, QUIT, THEM, US, MatchEndpoint

MEETING_S = 30.0
"""For the id and for ``ready``: long enough for someone who types them."""
SILENCE_S = 5.0

_STOP = "-1 -1"
_NUMBER = re.compile(r"[-+]?[0-9]+")
_DASHES = str.maketrans("\u2013\u2212", "--")


class _Awaiting(enum.Enum):
    ID = _("the game id")
    READY = _("“ready”")
    SIZE = _("the board size")
    MOVE = _("a move")
    CONCESSION = _("“you win”")
    THEIR_CHOICE = _("“continue” or “end”")
    OUR_CHOICE = _("nothing")


class GomokuPlayer(MatchEndpoint[GomokuState]):
    pacing = Pacing(GAP_S, answer_ends_gap=True)

    def __init__(self, game_id: str, dialect: Dialect, now_s: float, *, listens: bool) -> None:
        """Player 1 ``listens``."""
        super().__init__(GAME, GomokuState(), LineReader(), now_s)
        self._id = game_id
        self._dialect = dialect
        self._awaiting = _Awaiting.ID if listens else _Awaiting.READY
        self._half: str | None = None
        """The first word of a message of two."""
        self._continued = False
        self._deadline_s = now_s + MEETING_S
        if not listens:
            self._send(game_id)

    @property
    def met(self) -> bool:
        """Player 1 has accepted the id."""
        return self._awaiting not in (_Awaiting.ID, _Awaiting.READY)

    @property
    def prompt(self) -> Status:
        if self._awaiting is _Awaiting.MOVE:
            return Status(None)
        if self._awaiting is _Awaiting.OUR_CHOICE:
            return Status(None, _("You won. Another game?"), (CONTINUE, END))
        if self._awaiting is _Awaiting.THEIR_CHOICE:
            return Status(None, _("The winner is deciding whether to continue…"), (QUIT,))
        text = _("Waiting for the other side to send {what}…").format(what=self._awaiting.value)
        return Status(None, text, (QUIT,))

    def place(self, square: Square, now_s: float) -> None:
        self._now_s = now_s
        self._send(f"{square.row + self._dialect.base} {square.column + self._dialect.base}")
        self._play(square)

    def resign(self, now_s: float) -> None:
        self._send(_STOP)
        self._show_resignation(US)
        self._finish(_("You resigned, which in this protocol ends the match."))

    def _go_on(self, choice: Choice) -> None:
        self._send("continue")
        self._continue(winner=US, loser=THEM)

    def _quit(self) -> None:
        if self._awaiting is _Awaiting.OUR_CHOICE:
            self._send("end")
        elif self._awaiting is _Awaiting.CONCESSION:
            return
        else:
            self._protest()
        self._finish("")

    def _protest(self) -> None:
        if self.met:
            self._send(_STOP)

    def _await(self, awaiting: _Awaiting) -> None:
        self._awaiting = awaiting
        thinking = self.playing and (self.our_turn or bool(self.state.placed))
        idle = thinking or awaiting is _Awaiting.OUR_CHOICE
        self._deadline_s = None if idle else self._now_s + SILENCE_S

    def _time_is_up(self) -> None:
        if self.quitting:
            self._protest()
            self._finish("")
            return
        if not self.met:
            text = _("The other side did not send {what} within {seconds:.0f} seconds.")
            raise ProtocolError(text.format(what=self._awaiting.value, seconds=MEETING_S))
        text = _("Still waiting for the other side to send {what}.")
        sentences = [text.format(what=self._awaiting.value), *self._who_opens()]
        self._effects.append(TransportNotice(" ".join(sentences), "fault"))

    def _who_opens(self) -> list[str]:
        if not self._continued or self.state.placed:
            return []
        if self._dialect.winner_opens:
            return [_("If it lets the loser open the next game, leave out ?opens=winner.")]
        return [_("If it lets the winner open the next game, add ?opens=winner to the address.")]

    def _hear(self, line: str) -> None:
        for word in line.lower().translate(_DASHES).split():
            if self.outcome is None:
                self._hear_word(word)

    def _hear_word(self, word: str) -> None:
        half, self._half = self._half, None
        if half is not None:
            self._hear_pair(half, word)
        elif word == "-1" and self._awaiting is not _Awaiting.ID:
            self._half = word
        elif not self.met:
            self._meet(word)
        elif self._awaiting is _Awaiting.SIZE:
            if not _NUMBER.fullmatch(word) or int(word) not in SIZES:
                text = _("The board size must be from 9 to 19, not “{text}”.")
                raise ProtocolError(text.format(text=excerpt(word)))
            self._begin(int(word), THEM)
        elif word == "continue":
            if self._awaiting is _Awaiting.THEIR_CHOICE:
                self._continue(winner=THEM, loser=US)
        elif word == "end":
            self._finish(_("The other side ended the match."))
        elif word == "you" or _NUMBER.fullmatch(word):
            self._half = word
        else:
            raise self._unexpected(word)

    def _meet(self, word: str) -> None:
        if self._awaiting is _Awaiting.READY:
            if word != "ready":
                raise self._unexpected(word)
            self._send(str(self._dialect.size))
            self._begin(self._dialect.size, US)
        elif word == self._id:
            self._send("ready")
            self._await(_Awaiting.SIZE)
        else:
            raise ProtocolError(_("“{text}” is the wrong game id.").format(text=excerpt(word)))

    def _hear_pair(self, first: str, second: str) -> None:
        message = f"{first} {second}"
        if message == _STOP:
            early = _("The other side ended the game early.")
            self._finish(early if self.playing else _("The other side ended the match."))
        elif message == "you win":
            if self._awaiting is not _Awaiting.CONCESSION:
                raise ProtocolError(_("“you win” came, but not in answer to five in a row."))
            self._await(_Awaiting.OUR_CHOICE)
            if self.quitting:
                self._quit()
        elif self.playing and first != "you" and _NUMBER.fullmatch(second):
            self._play(self._square(int(first), int(second), excerpt(message)))
        else:
            raise self._unexpected(message)

    def _square(self, row: int, column: int, move: str) -> Square:
        base, size = self._dialect.base, self.state.size
        square, hints = Square(column - base, row - base), []
        if self.our_turn:
            problem, hints = _("The move {move} was sent out of turn."), self._who_opens()
        elif square in self.state.placed:
            problem = _("The move {move} is on a point that is already taken.")
        elif square.within(size):
            return square
        else:
            problem = _("The move {move} is off the board, which runs from {first} to {last}.")
            if Square(column - 1 + base, row - 1 + base).within(size):
                hints = [self._base_hint(1 - base)]
        raise ProtocolError(
            " ".join([problem.format(move=move, first=base, last=size - 1 + base), *hints])
        )

    def _base_hint(self, base: int) -> str:
        hint = _("If the other side counts from {base}, put ?base={base} in the address.")
        return hint.format(base=base)

    def _unexpected(self, text: str) -> ProtocolError:
        sentence = _("“{text}” came, where {what} was expected.")
        return ProtocolError(sentence.format(text=excerpt(text), what=self._awaiting.value))

    def _begin(self, size: int, black: Player) -> None:
        self.state = replace(self.state, options=GomokuOptions(size=size))
        self._show(self._fresh(black))
        self._await(_Awaiting.MOVE)

    def _continue(self, *, winner: Player, loser: Player) -> None:
        self._continued = True
        self._begin(self.state.size, winner if self._dialect.winner_opens else loser)

    def _play(self, square: Square) -> None:
        ours = self.our_turn
        self._show(self.state.after(square))
        if self.playing:
            self._await(_Awaiting.MOVE)
        elif self.state.ending is Ending.DRAW:
            self._continued = False
            self._begin(self.state.size, self.state.players[0])
        elif ours:
            self._await(_Awaiting.CONCESSION)
        else:
            self._send("you win")
            self._await(_Awaiting.THEIR_CHOICE)
