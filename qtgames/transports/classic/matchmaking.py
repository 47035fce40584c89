"""Both ends of a connection to the Gomoku matchmaker, and the matchmaker's queue."""

import re
from ipaddress import ip_address
from random import Random
from typing import Literal, NamedTuple

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.net.interfaces import is_loopback
from qtgames.transports.classic.endpoint import Endpoint
from qtgames.transports.classic.line_reader import LineReader, ProtocolError, excerpt
from qtgames.transports.classic.line_writer import GAP_S, Pacing

OFFER_S = 120.0
"""How long a Player 1 with no connection to the matchmaker is taken to be waiting."""
SILENT_S = 30.0
"""How long a Player 1 has to send its numbers, if it keeps nobody waiting."""
HELD_S = 0.5
"""A Player 1 that hangs up this long after its numbers has stopped. A quicker one always does."""

Role = Literal["server", "client"]

_PORT = re.compile(r"[0-9]{1,5}")
_ID = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_HOST = re.compile(r"[\w.:%-]{1,253}", re.ASCII)


class MatchOffer(NamedTuple):
    """As Player 1 spelled them."""

    port: str
    game_id: str


def new_offer(port: int, rng: Random) -> MatchOffer:
    return MatchOffer(str(port), str(rng.randrange(1, 2**31)))


def _offer(words: list[str]) -> MatchOffer | None:
    if words and not (_PORT.fullmatch(words[0]) and 0 < int(words[0]) < 2**16):
        raise ProtocolError(
            _("“{text}” is not a port from 1 to 65535.").format(text=excerpt(words[0]))
        )
    if len(words) < 2:
        return None
    if not _ID.fullmatch(words[1]):
        raise ProtocolError(
            _("The game id “{text}” is not a number.").format(text=excerpt(words[1]))
        )
    return MatchOffer(*words[:2])


def may_dial(address: str, matchmaker: str) -> bool:
    """A distant matchmaker must not be able to point us at this computer or its network."""
    return _nearness(address) <= _nearness(matchmaker)


def _nearness(address: str) -> int:
    ip = ip_address(address)
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return 2 if ip.is_loopback or ip.is_unspecified else 0 if ip.is_global else 1


class MatchmakerClient(Endpoint):
    """A player's end."""

    pacing = Pacing(GAP_S)

    def __init__(self, now_s: float) -> None:
        super().__init__(LineReader(), now_s)
        self.role: Role | None = None
        self.partner: tuple[str, MatchOffer] | None = None
        """For Player 2: Player 1's host and numbers."""
        self._words: list[str] = []
        self._deadline_s = now_s + limits.HANDSHAKE_S
        self._send("gomoku")

    def offer(self, offer: MatchOffer) -> None:
        """For Player 1, once it is listening."""
        self._send(" ".join(offer))

    def _time_is_up(self) -> None:
        text = _("The matchmaker did not answer within {seconds:.0f} seconds.")
        raise ProtocolError(text.format(seconds=limits.HANDSHAKE_S))

    def _hung_up(self) -> None:
        self._finish(_("The matchmaker closed the connection."), failed=True)

    def _hear(self, line: str) -> None:
        words = line.split()
        if self.role is None and words:
            word = words.pop(0)
            if word.lower() not in ("server", "client"):
                text = _("The matchmaker sent “{text}”, not “server” or “client”.")
                raise ProtocolError(text.format(text=excerpt(word)))
            self.role = "server" if word.lower() == "server" else "client"
            self._deadline_s = None
        if self.role == "client" and words:
            self._words += words
            host = self._words[0].rpartition("/")[2].strip("[]")
            if not _HOST.fullmatch(host):
                raise ProtocolError(
                    _("“{text}” is not an address.").format(text=excerpt(self._words[0]))
                )
            if offer := _offer(self._words[1:]):
                self.partner = host, offer
                self._finish(_("Paired."))


class MatchmakerServer(Endpoint):
    """The matchmaker's end."""

    pacing = Pacing(GAP_S, awaits_greeting=True)

    def __init__(self, role: Role, source: str, reached: str, now_s: float) -> None:
        """The player is at ``source``, and dialled the matchmaker at ``reached``."""
        super().__init__(LineReader(), now_s)
        self.role = role
        self.source = source
        self.reached = reached
        self.offer: MatchOffer | None = None
        self._came_s = self._offered_s = now_s
        self._words: list[str] = []
        self._deadline_s = now_s + SILENT_S if role == "server" else None
        self._send(role)

    def is_waiting(self, now_s: float) -> bool:
        return self.outcome is None or (self.offer is not None and now_s < self._now_s + OFFER_S)

    def is_replaced_by(self, source: str) -> bool:
        """Whether a new call from there is this Player 1's own, and not a second program's."""
        stopped = self.outcome is not None and self._now_s >= self._offered_s + HELD_S
        return stopped and source == self.source

    def hurry(self) -> None:
        """A Player 2 is waiting for this Player 1."""
        if self.offer is None:
            self._deadline_s = self._came_s + limits.HANDSHAKE_S

    def introduce(self, address: str, offer: MatchOffer) -> None:
        """Tell this Player 2 where Player 1 is."""
        if is_loopback(address) and not is_loopback(self.source):
            address = self.reached
        self._send(" ".join((address, *offer)))
        self.dismiss()

    def dismiss(self) -> None:
        self._finish(_("Paired."))

    def _time_is_up(self) -> None:
        raise ProtocolError(_("Player 1 did not send its port and game id in time."))

    def _hear(self, line: str) -> None:
        if self.role == "server" and self.offer is None:
            self._words += line.lower().removeprefix("gomoku").split()
            self.offer = _offer(self._words)
            if self.offer is not None:
                self._deadline_s, self._offered_s = None, self._now_s


class MatchQueue:
    """The nth Player 2 waits for the nth Player 1. When one drops out, those behind move up."""

    def __init__(self) -> None:
        self._firsts: list[MatchmakerServer] = []
        self._seconds: list[MatchmakerServer] = []

    def admit(self, source: str, reached: str, now_s: float) -> MatchmakerServer:
        """Call ``pair`` next."""
        self._prune(now_s)
        self._firsts = [first for first in self._firsts if not first.is_replaced_by(source)]
        second = len(self._firsts) > len(self._seconds)
        caller = MatchmakerServer("client" if second else "server", source, reached, now_s)
        (self._seconds if second else self._firsts).append(caller)
        return caller

    def pair(self, now_s: float) -> list[MatchmakerServer]:
        """Introduce those who are ready. Returns the callers who may have been affected."""
        self._prune(now_s)
        pairs = list(zip(self._firsts, self._seconds, strict=False))
        for first, second in pairs:
            if first.offer is None:
                first.hurry()
            else:
                second.introduce(first.source, first.offer)
                first.dismiss()
                self._firsts.remove(first)
                self._seconds.remove(second)
        return [caller for pair in pairs for caller in pair]

    def keeps_place_of(self, first: MatchmakerServer) -> bool:
        return first in self._firsts and first.offer is not None

    def _prune(self, now_s: float) -> None:
        for callers in (self._firsts, self._seconds):
            callers[:] = [caller for caller in callers if caller.is_waiting(now_s)]
