"""The two ends of classic tic-tac-toe. The client asks, and the server answers each time once."""

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import GAME, TicTacToeState
from qtgames.session.messages import Choice, Status
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic import match
from qtgames.transports.classic.line_reader import ProtocolError
from qtgames.transports.classic.match import GO_FIRST, GO_SECOND, THEM, US, MatchEndpoint
from qtgames.transports.classic.ttt_messages import (
    BANNER,
    EMPTY,
    NEW,
    QUIT,
    TttReader,
    board_of,
    follow,
    out_of_turn,
    parse,
)

SILENCE_S = 5.0


class _Ttt(MatchEndpoint[TicTacToeState]):
    def __init__(self, reader: TttReader, now_s: float) -> None:
        super().__init__(GAME, TicTacToeState(), reader, now_s)
        self._given_up: TicTacToeState | None = None
        """The game that we resigned out of turn, of which the other side does not know yet."""

    def ends_line(self, line: str) -> bool:
        """The banner goes before anything is known of the caller, who may be reading a line."""
        return self._reader.ends_lines or line == BANNER

    def place(self, square: Square, now_s: float) -> None:
        self._show(self.state.after(square))
        self._send(board_of(self.state))

    def resign(self, now_s: float) -> None:
        if self.our_turn:
            self._send(NEW)
        else:
            self._given_up = self.state
        self._show_resignation(US)

    def _protest(self) -> None:
        self._send(QUIT)

    def _time_is_up(self) -> None:
        self._finish("")


class TttClient(_Ttt):
    def __init__(self, now_s: float, *, newline: bool | None = None) -> None:
        """``newline`` says whether to end our messages with one. None does as the server does."""
        super().__init__(TttReader(banner=True), now_s)
        self._newline = newline
        self._answered = False
        self.greeted = False
        self._asked: str | None = None
        """Our message that has yet to be answered."""
        self._deadline_s = now_s + limits.HANDSHAKE_S

    @property
    def prompt(self) -> Status:
        if self.playing and (self.state.placed or self._asked):
            return Status(None)
        if self._asked or not self.greeted:
            return Status(None, _("Waiting for the server…"), (match.QUIT,))
        if self.playing:
            return Status(None, _("The first move is yours."), (GO_SECOND, match.QUIT))
        return Status(None, _("Another game?"), (GO_FIRST, GO_SECOND, match.QUIT))

    def ends_line(self, line: str) -> bool:
        return super().ends_line(line) if self._newline is None else self._newline

    def place(self, square: Square, now_s: float) -> None:
        self._now_s = now_s
        super().place(square, now_s)

    def resign(self, now_s: float) -> None:
        self._now_s = now_s
        super().resign(now_s)

    def _go_on(self, choice: Choice) -> None:
        self._show(self._fresh(US if choice == GO_FIRST else THEM))
        if choice == GO_SECOND:
            self._send(NEW)

    def _quit(self) -> None:
        if self.greeted and self._asked is None:
            self._send(QUIT)

    def _send(self, line: str) -> None:
        self._asked = line
        if not (self._answered or self.quitting or self.ends_line(line)):
            self._deadline_s = self._now_s + SILENCE_S
        super()._send(line)

    def _protest(self) -> None:
        if self.greeted and self._asked != QUIT:
            super()._protest()

    def _time_is_up(self) -> None:
        if self.quitting:
            super()._time_is_up()
        elif self.greeted:
            text = _(
                "No reply yet. If the server reads whole lines, put ?newline=yes in the address."
            )
            self._effects.append(TransportNotice(text, "fault"))
        else:
            text = _("No banner came within {seconds:.0f} seconds.")
            raise ProtocolError(text.format(seconds=limits.HANDSHAKE_S))

    def _hear(self, line: str) -> None:
        greeted, self.greeted = self.greeted, True
        if greeted and line.upper() == QUIT:
            self._finish(_("The server quit."))
        elif self.quitting:
            if self._asked != QUIT:
                self._send(QUIT)
        elif not greeted:
            self._deadline_s = None
            self._show(self._fresh(US))
        else:
            asked, self._asked = self._asked, None
            self._answered, self._deadline_s = True, None
            self._on_reply(asked, parse(line))

    def _on_reply(self, asked: str | None, reply: str) -> None:
        given_up, self._given_up = self._given_up, None
        if given_up is not None:
            if reply != NEW:
                follow(given_up, reply)
            self._send(NEW)
        elif reply == NEW:
            if asked == NEW:
                self._show(self._fresh(US))
            elif self.playing and self.state.placed:
                self._show_resignation(THEM)
        elif asked is None:
            raise out_of_turn(reply)
        elif self.playing:
            self._show(follow(self.state, reply))
        elif asked == NEW or reply not in (EMPTY, asked):
            self._show(follow(self._fresh(THEM), reply))


class TttServer(_Ttt):
    def __init__(self, now_s: float) -> None:
        super().__init__(TttReader(banner=False), now_s)
        self._send(BANNER)

    @property
    def prompt(self) -> Status:
        if self.playing:
            return Status(None)
        return Status(None, _("Waiting for the caller to begin a game…"), (match.QUIT,))

    @property
    def why_not_resign(self) -> str:
        if self.playing and not self.state.placed:
            return _("This protocol cannot carry a resignation before the first move.")
        return ""

    def _quit(self) -> None:
        if self.state.is_turn_of(US.key):
            self._send(QUIT)
            self._finish("")

    def _hear(self, line: str) -> None:
        if self.quitting or (message := parse(line)) == QUIT:
            self._send(QUIT)
            self._finish(_("The caller quit."))
            return
        given_up, self._given_up = self._given_up, None
        if message != NEW and given_up is not None:
            follow(given_up, message)
            self._send(NEW)
        elif message == NEW or (message == EMPTY and not self.playing):
            if self.playing and self.state.placed:
                self._show_resignation(THEM)
            self._show(self._fresh(US))
        elif self.our_turn:
            raise out_of_turn(message)
        else:
            self._show(follow(self.state if self.playing else self._fresh(THEM), message))
            if not self.playing:
                self._send(NEW)
