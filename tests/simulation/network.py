"""Links that behave as TCP does: in order, held up while the path is blocked, cut off anywhere.

Each end finds out for itself that a link is dead: by a reset, or by three seconds of silence.
A firewalled person can make calls but takes none.
"""

from collections import Counter, deque

from qtgames.common.limits import LINK_SILENCE_S

_OPEN, _RESET, _ANSWER = "open", "reset", b"answer"


class End:
    """One process's end of a link."""

    hops = 1

    def __init__(self, network, process):
        self.network, self.process = network, process
        self.far = None
        self.closed = False
        self._timeline = network.timeline
        self._coming = deque()
        self.since_s = self._heard_s = self._timeline.now_s

    @property
    def hearing(self):
        far = self.far
        return far.process.awake and not far.closed and self._path_is_clear

    @property
    def _path_is_clear(self):
        return not self.network.blocked[self.far.process.person, self.process.person]

    def send(self, message):
        coming = self.far._coming
        due_s = max(self._timeline.now_s + self.network.delay_s(), coming[-1][0] if coming else 0)
        coming.append((due_s, message))
        self._timeline.at(due_s, self.far.read)

    def lose_unsent(self):
        coming = self.far._coming
        for _ in range(self.network.rng.randint(0, len(coming))):
            coming.pop()

    def close(self):
        if not self.closed:
            self.closed = True
            self.send(_RESET)
            self.process.link_down(self)

    def beat(self):
        self.read()
        if self._silent:
            self.close()
        elif self.hearing:
            self._heard_s = self._timeline.now_s

    @property
    def _silent(self):
        return self._timeline.now_s - self._heard_s > LINK_SILENCE_S

    def read(self):
        while self._coming and self._coming[0][0] <= self._timeline.now_s and not self.closed:
            if not (self.process.awake and self._path_is_clear):
                if self._coming[0][1] is _OPEN:
                    self.close()
                return
            _due_s, message = self._coming.popleft()
            if message is _RESET or self._silent:
                self.close()
            elif message is _OPEN:
                self.since_s = self._timeline.now_s
                self.process.link_up(self)
            else:
                self._heard_s = self._timeline.now_s
                self.process.hear(self, message)


class Tunnel:
    """One process's end of a link that runs through other members' real forwarders."""

    def __init__(self, network, process, hops, stream=None):
        self.network, self.process, self.hops = network, process, hops
        self.far = None
        self.closed = False
        self.since_s = network.timeline.now_s
        self._stream = stream

    hearing = False
    """Too much lies between for the audit to count on it."""

    def call(self, detour):
        self._stream = self.process.forwarder.open(detour, self)
        self.network.calling.append(self)
        if self._stream is not None:
            self.send(b"%d" % (len(self.network.calling) - 1))

    def send(self, message):
        if not self.closed:
            self.process.forwarder.write(self._stream, message)

    def close(self):
        if not self.closed:
            self.closed = True
            if self.process.alive:
                self.process.forwarder.close(self._stream)
            self.process.link_down(self)

    def beat(self):
        """It ends with the links that carry it."""

    def lose_unsent(self):
        """That befalls the links that carry it."""

    def feed(self, message):
        self.network.timeline.after(0, self._read, message)

    def end(self):
        self.network.timeline.after(0, self.close)

    def _read(self, message):
        if self.closed or not self.process.alive:
            return
        if self.far is None:
            self.far = self.network.calling[int(message)]
            self.far.far = self
            if self._welcome:
                self.send(_ANSWER)
                self.process.link_up(self)
            else:
                self.close()
        elif message != _ANSWER:
            self.process.hear(self, message)
        elif self._welcome:
            self.process.link_up(self)
        else:
            self.close()

    @property
    def _welcome(self):
        other = self.far.process
        return self.process.mixes_with(other) and other.person.key not in self.process.ends


class Network:
    def __init__(self, timeline, rng):
        self.timeline, self.rng = timeline, rng
        self.blocked = Counter()
        """How many faults now block the path from one person to another."""
        self.firewalled = set()
        self.calling = []
        self.stale_contacts = rng.random() < 0.5
        """Whether members of different instances link now and then, as old addresses let them."""
        self.usual_delay_s = rng.choice((0.001, 0.01, 0.05))
        self.longest_delay_s = rng.choice((0.05, 0.4))
        self._dialled_s = {}

    def delay_s(self):
        luck = self.rng.random()
        return self.rng.random() * (self.longest_delay_s if luck < 0.05 else self.usual_delay_s)

    def dial(self, caller, called, *, strangers):
        pair, now_s = frozenset((caller, called)), self.timeline.now_s
        if strangers and (not self.stale_contacts or caller.version.older or called.version.older):
            return
        if (
            called.awake
            and called.person not in self.firewalled
            and not self.blocked[caller.person, called.person]
            and not self.blocked[called.person, caller.person]
            and now_s - self._dialled_s.get(pair, -10.0) > (6.0 if strangers else 0.45)
        ):
            self._dialled_s[pair] = now_s
            near, far = End(self, caller), End(self, called)
            near.far, far.far = far, near
            near.send(_OPEN)
            far.send(_OPEN)
