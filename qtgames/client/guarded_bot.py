"""Stands between a bot and its game, so that no fault of the bot's leaves a person waiting.

A question that the bot ignores is answered for it. Any other fault becomes an ``Error`` from
``choose``, for which the driver forfeits the game and tells the table why.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from qtgames.client.bot_thread import BotHung, BotThread
from qtgames.common.errors import Error, IllegalMove
from qtgames.common.i18n import _
from qtgames.common.loading import cause_of
from qtgames.common.reasons import sentence_of
from qtgames.games.appraisal import Appraisal
from qtgames.games.base import AnyGame
from qtgames.games.bot import AnyBot, Hint
from qtgames.games.values import RESIGN, Key, Pace

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_REFUSALS = 5
"""Of one move in one position. A bot that tries moves at random gets many more tries than this."""


class GuardedBot:
    def __init__(
        self, game: AnyGame, make: Callable[[], AnyBot], *, may_hang: bool = False
    ) -> None:
        """``may_hang`` is for another package's bot, in a process that has more to do."""
        self._game, self._make, self._may_hang = game, make, may_hang
        self._thread: BotThread | None = None
        self._hung_in: int | None = None
        """The number of the game in which it hung. The next gets a new bot."""
        self._bot: AnyBot | None = None
        self._fault = ""
        """Why there is no bot."""
        self._given_up: int | None = None
        self._refused_in: object = None
        self._refusals: Counter[str] = Counter()
        self.slow, self._forfeit = False, RESIGN
        self._start()

    def due(self, state: Any, me: Key) -> bool:
        if self._hung_in not in (None, state.number):
            self._start()
        if state.number == self._given_up:
            return False
        if self._game.awaited_answers(state, me):
            return True
        try:
            return self._ask(state, lambda bot: bot.due(state, me))
        except Exception:  # ``choose`` meets the same fault, and reports it.
            return self._game.pace is not Pace.TURNS or self._is_to_move(state, me)

    def pause_s(self, state: Any, me: Key) -> float:
        with suppress(Error), _faults_as_errors():
            return float(self._ask(state, lambda bot: bot.pause_in_seat_s(state, me)))
        return 0.0

    def choose(self, state: Any, me: Key, rack: str) -> str | None:
        if answers := self._game.awaited_answers(state, me):
            with suppress(Error):
                move = self._own_move(state, me, rack, only_if_due=True)
                if move and move.strip().lower() in answers:
                    return move
            return answers[0]
        move = self._own_move(state, me, rack)
        if move is None and self._is_to_move(state, me) and not self._game.deadline(state):
            raise Error(_("The computer player found no move."))
        return move

    def hints(self, state: Any, me: Key, rack: str) -> Sequence[Hint]:
        with _faults_as_errors():
            return self._ask(state, lambda bot: tuple(bot.hints(state, me, rack)))

    def appraise(self, before: Any, after: Any) -> Appraisal | None:
        with _faults_as_errors():
            return self._ask(before, lambda bot: bot.appraise(before, after))

    def refused(self, state: Any, move: str, reason: Error) -> Error | None:
        """Note a refusal. Gives the cause for a forfeit once the bot is clearly stuck."""
        if self._game.pace is not Pace.TURNS or not isinstance(reason, IllegalMove):
            return None
        if state is not self._refused_in:
            self._refused_in, self._refusals = state, Counter()
        self._refusals[move] += 1
        if self._refusals[move] != _MOST_REFUSALS:
            return None
        text = _("The computer player keeps making an illegal move. {reason}")
        return Error(text.format(reason=reason))

    def give_up(self, state: Any) -> str:
        """The move that forfeits. Without turns none may, so the bot sits this game out."""
        if self._game.pace is not Pace.TURNS:
            self._given_up = state.number
        return self._forfeit

    def close(self) -> None:
        with suppress(Error), _faults_as_errors():
            if self._bot is not None:
                self._call(self._bot.close)

    def _start(self) -> None:
        self._thread, self._hung_in = BotThread() if self._may_hang else None, None
        try:
            with _faults_as_errors():
                bot = self._call(self._make)
                self.slow, self._forfeit, self._bot = bot.slow, bot.forfeit, bot
        except Error as error:
            self._fault = sentence_of(error)

    def _call(self, work: Callable[[], T]) -> T:
        return self._thread.call(work) if self._thread else work()

    def _ask(self, state: Any, question: Callable[[AnyBot], T]) -> T:
        if (bot := self._bot) is None:
            raise Error(self._fault)
        try:
            return self._call(lambda: question(bot))
        except BotHung as error:
            self._bot, self._fault, self._hung_in = None, sentence_of(error), state.number
            raise

    def _own_move(self, state: Any, me: Key, rack: str, *, only_if_due: bool = False) -> str | None:
        with _faults_as_errors():
            due = self._ask(state, lambda bot: bot.due(state, me))  # Always, so that a fault shows.
            if only_if_due and not due:
                return None
            move = self._ask(state, lambda bot: bot.choose(state, me, rack))
            if not isinstance(move, str | None):
                raise TypeError(_("a move is text, not {kind}").format(kind=type(move).__name__))
            return move

    def _is_to_move(self, state: Any, me: Key) -> bool:
        if self._game.pace is not Pace.TURNS:
            return False
        turn = self._game.summary(state).turn
        return any(player.key == me and player.name == turn for player in state.players)


@contextmanager
def _faults_as_errors() -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except Exception as error:
        log.warning("A computer player failed", exc_info=True)
        text = _("The computer player failed. {cause}")
        raise Error(text.format(cause=cause_of(error))) from error
