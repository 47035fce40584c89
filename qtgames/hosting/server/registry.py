"""All the sessions of a server: making them, restoring them and clearing them away."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from random import SystemRandom

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import session_name, unused_name
from qtgames.common.reasons import coded
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import all_games, load_game
from qtgames.games.options import changed_options, default_options
from qtgames.games.values import Pace
from qtgames.hosting.server.attachments import ServerAttachments
from qtgames.hosting.server.config import ServerConfig
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.listing_feed import ListingFeed
from qtgames.hosting.server.moderation import Moderation
from qtgames.hosting.server.people import Visitor
from qtgames.hosting.server.writer import DatabaseWriter
from qtgames.session.codec import Malformed
from qtgames.session.messages import Dismissal
from qtgames.session.state import SessionState, new_session_state, unfinished
from qtgames.session.upgrades import TooNew, TooOld, check_playable, read_copy
from qtgames.session.validation import playable
from qtgames.storage.attachments import digests_in
from qtgames.storage.database_schema import StoredSession
from qtgames.transports import refusals
from qtgames.transports.server.dialler import TemporaryRefusal
from qtgames.transports.server.lost_games import lost_game
from qtgames.transports.server.messages import Create, Restore, room_of

log = logging.getLogger(__name__)

KEPT_S = 30 * 24 * 3600
"""How long an unfinished game waits for its players."""
EXPECTED_S = 60
"""How long any other empty session waits, when it is new or the server has just started."""
_RETURNING_S = 300
"""For this long after a start, anyone may bring back the session that they were in."""
_COPY_BYTES = 128 * limits.KIB
_REMEMBERED_CLOSINGS = 1_000


def closed_reason() -> str:
    return _("Whoever runs the server has closed this session.")


def _owner_only() -> str:
    return _("Only the owner makes sessions on this server.")


class SessionRegistry:
    def __init__(
        self,
        config: ServerConfig,
        writer: DatabaseWriter,
        feed: ListingFeed,
        store: ServerAttachments,
        moderation: Moderation,
    ) -> None:
        self.sessions: dict[str, HostedSession] = {}
        """By name."""
        self._config, self._writer, self._feed = config, writer, feed
        self._by_room_id: dict[str, HostedSession] = {}
        """By the id that a link request gives."""
        self._vacant_until_s: dict[HostedSession, float] = {}
        self._awaited_until_s: dict[HostedSession, float] = {}
        """Stored tables of a tournament, whose players may not have seen their game end."""
        self._holders: dict[HostedSession, Callable[[], None]] = {}
        self._makers: dict[HostedSession, str] = {}
        self._made = Counter[str]()
        self._closings: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_CLOSINGS)
        self._last_id = 0
        self._store, self._moderation = store, moderation
        self._started_s = time.monotonic()
        self._named_by_unread: set[str] = set()

    def load(self, rows: list[StoredSession]) -> None:
        """A game that this qtgames cannot referee stays in the database."""
        self._last_id = max((row.id for row in rows), default=0)
        for row in reversed(rows):
            try:
                copy = read_copy(row.copy)
            except (Refused, Malformed) as error:
                cause = _needs_newer() if isinstance(error, TooNew) else error
                log.warning(_("A stored session is left alone. {cause}").format(cause=cause))
                self._named_by_unread.update(digests_in(row.copy))
                continue
            if copy.name not in self.sessions:
                session = self._add(row.id, load_game(copy.game), copy, row.password)
                if session.unfinished:
                    self._vacant_until_s[session] = row.touched_s + KEPT_S
                if copy.fixture:
                    self._awaited_until_s[session] = time.time() + EXPECTED_S
                self._feed.post(copy.name, session.listing())

    def attachments(self) -> set[str]:
        """The digests of those that any stored game may name."""
        named = (one.game.attachments(one.copy.state.options) for one in self.sessions.values())
        return self._named_by_unread.union(*named)

    def find(self, room_id: str, instance: str) -> HostedSession | None:
        session = self._by_room_id.get(room_id)
        return session if session is not None and instance in ("", session.copy.instance) else None

    def create(self, request: Create, maker: Visitor) -> HostedSession:
        """Like ``restore``, raises ``Refused`` or ``NameTaken``."""
        game, name = _game_of(request), session_name(request.name)
        if not self._moderation.may_create(maker):
            raise Refused(_owner_only())
        self._check_room_for(name, maker.account)
        options = changed_options(default_options(game), request.options)
        copy = new_session_state(game, name, options, time.time_ns() // 1_000_000, SystemRandom())
        return self._make(game, copy, request.password, maker.account)

    def restore(self, request: Restore, maker: Visitor) -> HostedSession:
        game = _game_of(request)
        copy = _checked_copy(game, request)
        session = self.sessions.get(copy.name)
        # Whether the password is right is for the handshake to find, which counts guesses.
        wanted = copy.instance, game, request.password is None
        if (
            session is not None
            and (session.copy.instance, session.game, session.password is None) == wanted
        ):
            return session
        if request.unasked and (copy.name, copy.instance) in self._closings:
            raise Refused(closed_reason())
        if copy.fixture and (request.unasked or session is not None):
            if unfinished(game, copy):
                raise Refused(_("The tournament has gone on without this game."))
            raise Refused(_("This table has closed."))
        if session is not None:
            raise lost_game(game, copy)
        copy = replace(copy, fixture=UNSET)  # It can be finished, but no longer counts.
        returning = request.unasked and time.monotonic() - self._started_s < _RETURNING_S
        if not (returning or self._moderation.may_create(maker)):
            raise (TemporaryRefusal if request.unasked else Refused)(_owner_only())
        self._check_room_for(copy.name, maker.account)
        return self._make(game, copy, request.password, maker.account)

    def free_name(self, name: str) -> str:
        """Nor that of a session that was closed, which its members may not have left yet."""
        closed = (name for name, _instance in self._closings)
        return unused_name(name, (*self.sessions, *closed), limits.SESSION_NAME_CHARS)

    def open(self, copy: SessionState) -> HostedSession:
        """A session of the server's own, whose name is free. It counts against no limit."""
        self._last_id += 1
        return self._add(self._last_id, load_game(copy.game), copy, None)

    def hold(self, session: HostedSession, on_change: Callable[[], None]) -> None:
        """Keep and list it even while it is empty, until ``release``."""
        self._holders[session] = on_change
        self._on_change(session)

    def release(self, session: HostedSession) -> None:
        if self._holders.pop(session, None):
            self._on_change(session)

    def close(self, session: HostedSession, why: str = "") -> None:
        if not session.closed:
            self._closings.append((session.copy.name, session.copy.instance))
            self._remove(session)
            session.disconnect_all(Dismissal(*coded(why or closed_reason())))

    def sweep(self, now_s: float) -> None:
        """``now_s`` is on the wall clock, which alone goes on while the server is down."""
        for session in [
            session for session, until_s in self._vacant_until_s.items() if until_s <= now_s
        ]:
            self._remove(session)

    def _check_room_for(self, name: str, account: str) -> None:
        config = self._config
        if name in self.sessions:
            raise refusals.name_taken(name)
        if account and self._made[account] >= config.sessions_per_address:
            sentence = _("This server's limit on sessions from one address is {most:,}.")
            raise TemporaryRefusal(sentence.format(most=config.sessions_per_address))
        if len(self.sessions) >= config.sessions:
            sentence = ngettext(
                "This server is full: it allows {most:,} session.",
                "This server is full: it allows {most:,} sessions.",
                config.sessions,
            )
            raise TemporaryRefusal(sentence.format(most=config.sessions))

    def _make(
        self, game: AnyGame, copy: SessionState, password: bytes | None, account: str
    ) -> HostedSession:
        """It is listed once its maker has entered, so that nobody else becomes its host."""
        if game.pace is Pace.TURNS and self._writer.outage:
            raise TemporaryRefusal(self._writer.outage)
        self._last_id += 1
        session = self._add(self._last_id, game, copy, password)
        self._makers[session] = account
        self._made[account] += 1
        log.info("Opened %r, a session of %s", copy.name, game.id)
        return session

    def _add(
        self, id: int, game: AnyGame, copy: SessionState, password: bytes | None
    ) -> HostedSession:
        writer = self._writer if game.pace is Pace.TURNS else None
        session = HostedSession(id, game, copy, password, writer, self._store, self._on_change)
        session.guards.append(partial(self._moderation.guard, session))
        self.sessions[copy.name] = self._by_room_id[room_of(copy.name, copy.game)] = session
        self._vacant_until_s[session] = time.time() + EXPECTED_S
        return session

    def _on_change(self, session: HostedSession) -> None:
        if holder := self._holders.get(session):
            holder()
        if session.links or holder:
            self._vacant_until_s.pop(session, None)
        elif session.unfinished or session.outage:
            self._vacant_until_s[session] = time.time() + (
                KEPT_S if session.unfinished else EXPECTED_S
            )
        elif (until_s := self._awaited_until_s.get(session, 0)) > time.time():
            self._vacant_until_s[session] = until_s
        else:
            self._remove(session)
            return
        if session.copy.members or holder:
            self._feed.post(session.copy.name, session.listing())

    def _remove(self, session: HostedSession) -> None:
        name = session.copy.name
        session.close()
        del self.sessions[name], self._by_room_id[room_of(name, session.copy.game)]
        self._vacant_until_s.pop(session, None)
        self._awaited_until_s.pop(session, None)
        if holder := self._holders.pop(session, None):
            holder()
        if (account := self._makers.pop(session, None)) is not None:
            self._made[account] -= 1
            if not self._made[account]:
                del self._made[account]
        if session.game.pace is Pace.TURNS:
            self._writer.note(session.id, None)
        self._feed.post(name, None)
        log.info("Removed %r", name)


def _game_of(request: Create | Restore) -> AnyGame:
    if request.game not in all_games():
        raise Refused(_("The server has no game called “{game}”.").format(game=request.game))
    game = load_game(request.game)
    try:
        check_playable(game, request.protocol, request.rules)
    except TooNew:
        raise _needs_newer() from None
    except TooOld:
        # The caller could not play what its own copy would be upgraded to.
        raise Refused(_("That game is from an older qtgames than the server's.")) from None
    return game


def _needs_newer() -> Refused:
    return Refused(_("That game needs a newer qtgames on the server."))


def _checked_copy(game: AnyGame, request: Restore) -> SessionState:
    unusable = Refused(_("The server cannot restore the game from this copy of it."))
    if len(request.copy) > _COPY_BYTES:
        raise unusable
    try:
        copy = read_copy(bytes(request.copy))
    except TooNew:
        raise _needs_newer() from None
    except Malformed:
        raise unusable from None
    claimed = request.game, request.protocol, request.rules, session_name(copy.name)
    if claimed != (copy.game, copy.protocol, copy.rules, copy.name) or not playable(game, copy):
        raise unusable
    return copy
