"""Writes a member's replica to the history as the game goes on, off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.client.personal import Personal
from qtgames.client.transcript import Notice
from qtgames.client.update import Update
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Pace, Phase
from qtgames.session.state import SessionState, paused, unfinished
from qtgames.storage import history
from qtgames.storage.identity import Identity
from qtgames.storage.saves import KeptGuests, SavedGame

log = logging.getLogger(__name__)

_UNHURRIED_S = 10.0
"""How often to save a game that cannot be continued, and is kept only to be looked at."""
_RETRY_S = 1.0


class Autosave:
    def __init__(
        self,
        game: AnyGame,
        me: Identity,
        address: str,
        password: str,
        tell: Callable[[Notice], None],
        *,
        resumable: bool,
        keeps: bool = True,
    ) -> None:
        """Without ``keeps`` it writes nothing, as for someone whose computer this is not."""
        self._keeps = keeps
        self._game = game
        self._me = me
        self._tell = tell
        self._resumable = resumable
        self._address = address
        self._password_check = me.password_check(password) if password else ""
        self._waiting: dict[tuple[str, int, bool], Callable[[], None]] = {}
        """The latest write for each game that has not been made yet, oldest game first."""
        self._writer: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()
        self._tried = asyncio.Event()
        """Set, and made anew, when what is waiting now has been written or has failed."""
        self._trying: asyncio.Event | None = None
        self._last: SessionState | None = None
        self._renamed: dict[str, str] = {}
        """For each branch, the instance under which its game was kept before."""
        self._failed = self._closing = False
        self._warning = ""
        self.personal = Personal()

    def saved(self, copy: SessionState, *, replaced: bool = False) -> SavedGame:
        return SavedGame(
            saved_ms=time.time_ns() // 1_000_000,
            player=self._me.name,
            key=self._me.key,
            address=self._address,
            secure=bool(self._password_check),
            password_check=self._password_check,
            replaced=replaced,
            resumable=self._resumable,
            # Whoever continues it must be able to tell a waiting member that their move was made.
            copy=copy if unfinished(self._game, copy) else replace(copy, taken={}),
        )

    def hurry(self) -> None:
        self._hurry.set()

    def keep_browsers(self, browsers: KeptGuests) -> None:
        self.personal.browsers = browsers
        if self._last is not None and unfinished(self._game, self._last) and not self._closing:
            self._queue(self._as_kept(self._last))

    async def written(self) -> None:
        """Return once all so far is on the disk, or the member has been told that it is not."""
        if tried := self._tried if self._waiting else self._trying:
            self._hurry.set()
            await tried.wait()

    async def aclose(
        self, final: SessionState | None, branch: SessionState | None, *, dismissed: bool
    ) -> None:
        """``final`` has the time on the clocks. A ``branch`` is kept instead of its instance."""
        last, instance = self._last, final.instance if final else ""
        self.personal.stop(time.monotonic())
        if last and final and (final.clock_ms is not None or final.running_ms is not UNSET):
            self._queue(replace(last, clock_ms=final.clock_ms, running_ms=final.running_ms))
        elif last is not None and unfinished(self._game, last):
            self._queue(last)  # For what is personal, which changes between moves.
        if branch is not None:
            self._queue(branch, instead_of=instance)
        elif last is not None and dismissed:
            self._queue(last, replaced=True)  # It went on without this member.
        self._closing = True
        self._hurry.set()
        if self._writer is not None:
            await self._writer

    def follow(self, update: Update) -> None:
        if (step := update.step) is None:
            return
        last, self._last = self._last, step.after
        if step.before is not None and step.branch is not None:
            self._queue(step.branch, instead_of=step.before.instance)
        elif step.before is not None and step.replaced:
            self._queue(step.before, replaced=True)
        after = step.after
        if last is None and self._keeps and unfinished(self._game, after):
            self._recall(after)
        self.personal.follow(after, time.monotonic(), paused=paused(self._game, after))
        if last is None or last.state is not after.state or last.members is not after.members:
            self._queue(self._as_kept(after))

    def _as_kept(self, copy: SessionState) -> SessionState:
        """A running time is soon out of date, and in a merge would give the whole turn back."""
        stands = copy.running_ms is UNSET or paused(self._game, copy)
        return copy if stands else replace(copy, running_ms=UNSET)

    def _recall(self, copy: SessionState) -> None:
        for _path, saved in history.unfinished(copy.instance, self._me.key):
            if saved.copy.state.number == copy.state.number:
                self.personal = Personal((saved.played_ms or 0) / 1000, saved.rack_order or ())
                self.personal.browsers = saved.browsers or None

    def _with_personal(self, saved: SavedGame) -> SavedGame:
        if self._game.pace is not Pace.TURNS:
            return saved
        played_ms = round(self.personal.played_s(time.monotonic()) * 1000)
        saved = replace(saved, played_ms=played_ms or UNSET)
        if not unfinished(self._game, saved.copy):
            return saved
        order, browsers = self.personal.rack_order, self.personal.browsers
        return replace(saved, rack_order=order or UNSET, browsers=browsers or UNSET)

    def _queue(self, copy: SessionState, *, replaced: bool = False, instead_of: str = "") -> None:
        if not self._keeps or not copy.lineage or copy.state.phase is Phase.WAITING:
            return
        instead_of = self._renamed[copy.instance] = instead_of or self._renamed.get(
            copy.instance, ""
        )
        for instance in (copy.instance, instead_of):
            self._waiting.pop((instance, copy.state.number, False), None)
        saved = self._with_personal(self.saved(copy, replaced=replaced))
        write = partial(history.keep, saved, instead_of=instead_of)
        self._waiting[copy.instance, copy.state.number, replaced] = write
        if replaced or self._game.pace is Pace.TURNS:
            self._hurry.set()
        if self._writer is None or self._writer.done():
            self._writer = asyncio.get_running_loop().create_task(self._write())

    async def _write(self) -> None:
        while self._waiting:
            with suppress(TimeoutError):
                async with asyncio.timeout(_RETRY_S if self._failed else _UNHURRIED_S):
                    await self._hurry.wait()
            if not (last_try := self._closing):
                self._hurry.clear()
            batch, self._waiting = self._waiting, {}
            self._trying, self._tried = self._tried, asyncio.Event()
            try:
                await asyncio.to_thread(_make_each, batch)
                self._report(None)
            except BadFile as error:
                self._report(error)
                if not last_try:
                    outdated = self._waiting.keys()
                    self._waiting = {
                        s: w for s, w in batch.items() if s not in outdated
                    } | self._waiting
            finally:
                self._trying.set()
                self._trying = None

    def _report(self, error: BadFile | None) -> None:
        if error is not None and not self._failed:
            text = _("This game is not being saved. {cause}").format(cause=error)
            log.warning("%s", text)  # A script has no chat pane.
            self._warning = text
            self._tell(Notice(text, important=True))
        elif error is None and self._failed:
            self._tell(Notice(_("This game is being saved again."), ends=self._warning))
        self._failed = error is not None


def _make_each(writes: dict[tuple[str, int, bool], Callable[[], None]]) -> None:
    """In order. Whatever is left in ``writes`` afterwards has not been made."""
    for slot in list(writes):
        writes[slot]()
        del writes[slot]
