"""An end that plays games: what the ends of both protocols share."""

from abc import abstractmethod
from typing import Generic

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.duel.rules import D, Duel
from qtgames.games.duel.state import Ending
from qtgames.games.squares import Square
from qtgames.games.values import Phase, Player
from qtgames.session.messages import Choice, Status
from qtgames.transports.classic.endpoint import Endpoint
from qtgames.transports.classic.line_reader import LineReader

US = Player("us", "us")
THEM = Player("them", "them")

QUIT = Choice("quit", _("Quit"))
GO_FIRST = Choice("first", _("Go first"))
GO_SECOND = Choice("second", _("Let the other side go first"))
CONTINUE = Choice("continue", _("Continue"))
END = Choice("end", _("End"))

QUIT_S = 2.0


class MatchEndpoint(Endpoint, Generic[D]):
    """``place`` and ``resign`` take it that the rules of the game allow them."""

    def __init__(self, game: Duel[D], state: D, reader: LineReader, now_s: float) -> None:
        super().__init__(reader, now_s)
        self.state = state
        """Between ``US`` and ``THEM``."""
        self.quitting = False
        self.game = game

    @property
    def playing(self) -> bool:
        return self.state.phase is Phase.PLAYING

    @property
    def our_turn(self) -> bool:
        return self.state.is_turn_of(US.key) and not self.quitting

    @property
    @abstractmethod
    def prompt(self) -> Status:
        """What is awaited or asked. Between games, the first choice is the natural one."""

    @property
    def why_not_resign(self) -> str:
        return ""

    @abstractmethod
    def place(self, square: Square, now_s: float) -> None: ...

    @abstractmethod
    def resign(self, now_s: float) -> None: ...

    def choose(self, choice: Choice, now_s: float) -> None:
        """Take one of the prompt's choices, or ``QUIT``, which is always open."""
        self._now_s = now_s
        if self.outcome is not None or self.quitting:
            return
        if choice in (QUIT, END):
            self.quitting = True
            self._deadline_s = now_s + QUIT_S
            self._quit()
        else:
            self._go_on(choice)

    @abstractmethod
    def _quit(self) -> None: ...

    def _go_on(self, choice: Choice) -> None:
        raise ValueError(f"{choice.move} was not offered")

    def _show(self, state: D) -> None:
        if state != self.state:
            self.state = state
            self._effects.append(state)

    def _fresh(self, opener: Player) -> D:
        state = self.game.next_game(self.state, opener, THEM if opener == US else US)
        # A game in which nobody has moved yet only changes hands.
        return replace(state, number=self.state.number) if self.playing else state

    def _show_resignation(self, loser: Player) -> None:
        self._show(self.state.ended(Ending.RESIGNED, 1 - self.state.players.index(loser)))

    def _finish(self, reason: str, *, failed: bool = False) -> None:
        if self.playing:
            self._show(self.state.ended(Ending.STOPPED))
        if self.quitting and not failed:
            reason = _("You ended the match.")
        super()._finish(reason, failed=failed)
