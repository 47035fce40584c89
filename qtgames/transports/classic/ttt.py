"""The two ends of classic tic-tac-toe. The client asks, and the server answers each time once."""

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import GAME, TicTacToeState
from qtgames.session.messages import Choice, Status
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


class _Ttt(MatchEndpoint[TicTacToeState]):
    def __init__(self, reader: TttReader, now_s: float) -> None:
        super().__init__(GAME, TicTacToeState(), reader, now_s)
        self._given_up: TicTacToeState | None = None
        """The game that we resigned out of turn, of which the other side does not know yet."""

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
    def __init__(self, now_s: float) -> None:
        super().__init__(TttReader(banner=True), now_s)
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

    def _go_on(self, choice: Choice) -> None:
        self._show(self._fresh(US if choice == GO_FIRST else THEM))
        if choice == GO_SECOND:
            self._send(NEW)

    def _quit(self) -> None:
        if self.greeted and self._asked is None:
            self._send(QUIT)

    def _send(self, line: str) -> None:
        self._asked = line
        super()._send(line)

    def _protest(self) -> None:
        if self.greeted and self._asked != QUIT:
            super()._protest()

    def _time_is_up(self) -> None:
        if not self.quitting:
            text = _("No banner came within {seconds:.0f} seconds.")
            raise ProtocolError(text.format(seconds=limits.HANDSHAKE_S))
        super()._time_is_up()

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
