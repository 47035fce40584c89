"""A member's requests, from being made to being answered.

- Those that a snapshot does not show as taken are sent again, in order.
- A turn-based move is the exception while someone is away. A referee who is now out of reach may
  have taken it, so no refusal could be trusted. It is held, and other requests pass it. When play
  resumes it is either found taken, or sent under a new number.
"""

from dataclasses import dataclass
from typing import NamedTuple

from qtgames.common import limits
from qtgames.common.errors import Error, IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Pace
from qtgames.session.actions import Action, Move, Save
from qtgames.session.codec import encode
from qtgames.session.majority import resigns
from qtgames.session.messages import Request
from qtgames.session.pacing import FRESH_S, too_late
from qtgames.session.receipts import REMEMBERED_REFUSALS, was_taken
from qtgames.session.state import SessionState, away

_ENVELOPE_BYTES = limits.KIB


class Answered(NamedTuple):
    number: int
    """The one that the request was first given."""
    error: Error | None = None
    export: SessionState | None = None


@dataclass(slots=True)
class _Pending:
    first_number: int
    request: Request
    made_s: float
    outlasts_a_pause: bool
    export: SessionState | None = None


class PendingRequests:
    def __init__(self, game: AnyGame, run: int) -> None:
        self._game, self._run = game, run
        self._pending: dict[int, _Pending] = {}
        self._held: list[_Pending] = []
        self._last_number = 0

    def add(self, action: Action, now_s: float, *, bound_to_fail: bool) -> Request:
        """``bound_to_fail`` if it was made in a pause, and no referee could take it meanwhile."""
        if len(self._pending) + len(self._held) >= limits.UNANSWERED_REQUESTS:
            raise Refused(
                _("Too many requests: {most} are already waiting for an answer.").format(
                    most=limits.UNANSWERED_REQUESTS
                )
            )
        request = Request(self._last_number + 1, action)
        _check_sendable(request)
        self._last_number = request.number
        waits = _is_turn(self._game, action) and not bound_to_fail
        self._pending[request.number] = _Pending(request.number, request, now_s, waits)
        return request

    def refuse(self, number: int, error: Error) -> list[Answered]:
        pending = self._pending.pop(number, None)
        return [Answered(pending.first_number, error)] if pending else []

    def export(self, number: int, copy: SessionState) -> None:
        if number in self._pending:
            self._pending[number].export = copy

    def answers(self, copy: SessionState) -> list[Answered]:
        """For the requests whose fate this copy shows."""
        last = copy.taken.get(self._run)
        if last is None:
            return []
        self._last_number = max(self._last_number, last.number)  # A lower one is never answered.
        answers = []
        for held in list(self._held):
            if was_taken(copy.taken, self._run, held.request.number):
                self._held.remove(held)
                answers.append(Answered(held.first_number, self._doubt(copy, held)))
        while self._pending and (number := next(iter(self._pending))) <= last.number:
            pending = self._pending.pop(number)
            answers.append(
                Answered(pending.first_number, self._doubt(copy, pending), pending.export)
            )
        return answers

    def again(self, copy: SessionState, now_s: float) -> tuple[list[Request], list[Answered]]:
        """After a change of referee: what to send again, and what it is too late for."""
        resent, expired, paused = [], [], bool(away(self._game, copy))
        for number, pending in list(self._pending.items()):
            is_move = isinstance(pending.request.action, Move)
            if is_move and self._game.pace is Pace.REALTIME and now_s - pending.made_s > FRESH_S:
                expired += self.refuse(number, too_late())
            elif paused and pending.outlasts_a_pause:
                self._held.append(self._pending.pop(number))
            else:
                pending.outlasts_a_pause = _is_turn(self._game, pending.request.action)
                resent.append(pending.request)
        return resent, expired

    def release(self, copy: SessionState) -> list[Request]:
        """The held moves, if play has resumed."""
        if not self._held or away(self._game, copy):
            return []
        released, self._held = self._held, []
        for pending in released:
            self._last_number += 1
            pending.request = Request(self._last_number, pending.request.action)
            self._pending[self._last_number] = pending
        return [pending.request for pending in released]

    def abandon_held(self) -> list[Answered]:
        """On going on separately, after which their fate can never be learned."""
        held, self._held = self._held, []
        reason = _("That move was not made in this game. It may have been in the original.")
        return [Answered(pending.first_number, IllegalMove(reason)) for pending in held]

    def _doubt(self, copy: SessionState, pending: _Pending) -> Error | None:
        """Why a request that the copy has passed cannot be called done."""
        number, action = pending.request.number, pending.request.action
        skipped = copy.taken[self._run].skipped
        kind = IllegalMove if isinstance(action, Move) else Refused
        lost_export = isinstance(action, Save) and pending.export is None
        if lost_export or not was_taken(copy.taken, self._run, number):
            return kind(_("That was turned down while the connection was lost. Try again."))
        if len(skipped) >= REMEMBERED_REFUSALS and number < skipped[0][0]:
            return kind(_("The answer was lost with the connection. Look, then try again."))
        return None


def _is_turn(game: AnyGame, action: Action) -> bool:
    return game.pace is Pace.TURNS and isinstance(action, Move) and not resigns(action)


def _check_sendable(request: Request) -> None:
    """A request that no link can carry would end each link that it was resent on."""
    try:
        size = len(encode(request))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Refused(_("That cannot be sent: {cause}.").format(cause=error)) from None
    if size > limits.MESSAGE_BYTES - _ENVELOPE_BYTES:
        raise Refused(_("That is too large to send: a message can have at most 1 MiB."))
