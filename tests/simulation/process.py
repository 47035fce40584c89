"""One start of a program: the real ``Peer``, ``Replica`` and ``Forwarder``, joined up."""

import math
from collections import deque
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from qtgames.games.values import Pace
from qtgames.session.branches import family
from qtgames.session.messages import Snapshot
from qtgames.transports.p2p.forwarding import Forwarder
from tests.simulation.network import Tunnel

_BEAT_S = 0.5
_JOIN_S = 12.0
_WRITE_S = 0.05
_TUPLES, _FORWARDING = b"T", b"F"


class Person:
    def __init__(self, name, rng, version, *, watch):
        self.name, self.version, self.watch = name, version, watch
        self.key = f"{rng.getrandbits(16):04x}-{name}"
        self.seat_key = rng.randbytes(32)
        self.history = {}
        """The latest copy of each instance that they have handed to the disk, the latest last."""
        self.process = None

    def __repr__(self):
        return self.name + "1" * self.version.older

    def seat_key_for(self, instance):
        return sha256(self.seat_key + family(instance).encode()).digest()

    def seat_keys(self, instance):
        return self.seat_key_for(instance), self.seat_key


@dataclass(eq=False)
class Asked:
    """One request, under however many numbers it is sent."""

    process: "Process"
    number: int
    action: object
    position: object

    def __repr__(self):
        return f"{self.process} #{self.number} {self.action}"


class Process:
    confirmation_awaits_the_disk = True

    def __init__(self, world, person, copy, *, joining=None):
        """``joining`` is the copy of someone whose listing was chosen."""
        rng = world.rng
        self.world, self.person, self.version = world, person, person.version
        self.joining, self.started_ms = joining is not None, (joining or copy).started_ms
        self.alive = self.awake = True
        self.refereed_until_s = -math.inf
        self._lost_s = {}
        self.run = rng.getrandbits(48)
        self.ends = {}
        self.unanswered = {}
        self.lag_s = rng.choice((0, 0, 0.02, 0.3))
        self._timeline = world.timeline
        self._origin_s, self._rate = rng.uniform(0, 1e5), rng.uniform(0.98, 1.02)
        self._inbox = deque()
        self._reading = False
        self._alarm_s = None
        self._actions = {}
        self._on_disk, self._writes = dict(person.history), 0
        self._sought = (joining or copy).instance
        version, own = self.version, self.version.own("copy", copy)
        hello = version.Hello(person.name, person.seat_key, self.run, 0, person.watch, own)
        self.replica = version.replica(person, hello)
        self.peer = version.peer(
            person.key, self._copy, Random(rng.random()), self.now_s, self._sought
        )
        self.forwarder = Forwarder(person.key, self._forward, self._answer_stream)
        self._timeline.after(rng.uniform(0, _BEAT_S), self._beat)
        self._timeline.after(_JOIN_S, self._give_up_joining)
        self._timeline.after(0, self._resume)

    def __repr__(self):
        return repr(self.person)

    @property
    def now_s(self):
        """This computer's monotonic clock, which has its own origin and speed."""
        return self._origin_s + self._timeline.now_s * self._rate

    @property
    def copy(self):
        return self.version.shown(self.replica.copy)

    @property
    def instance(self):
        """As in its beacon."""
        if not self.version.older:
            return self.peer.instance
        return self._sought if self.joining else self.replica.copy.instance

    def linked_since(self, since_s):
        """Everyone it has been linked to at any time since then."""
        lost = (other for other, lost_s in self._lost_s.items() if lost_s > since_s)
        return [*lost, *(end.far.process for end in self.ends.values())]

    def _stop_refereeing(self):
        self.refereed_until_s = min(self.refereed_until_s, self._timeline.now_s)

    def _copy(self):
        return None if self.joining else self.replica.copy

    # What the person does, and what befalls the program

    def ask(self, action):
        own = self.version.own("action", action)
        try:
            number = self.replica.request(own, self.now_s)
        except Exception as error:
            if "until" not in str(error):  # Cut off under a referee who speaks only version 1.
                raise
            return
        self._timeline.note(self, f"asks #{number}", action)
        asked = self.unanswered[number] = Asked(self, number, action, self.copy.state)
        self._actions[id(own)] = own, asked
        self._flush()

    def leave(self):
        self.peer.send(self.version.Goodbye(), self.now_s)
        self._flush()
        self.stop()

    def stop(self, *, abruptly=False, silently=False):
        self.alive = self.awake = False
        self.person.process = None
        self._stop_refereeing()
        if abruptly:
            self.person.history = self._on_disk
        for end in list(self.ends.values()):
            if abruptly:
                end.lose_unsent()
            if not silently:
                end.close()

    def wake_up(self):
        if self.alive and not self.awake:
            self._timeline.note(self, "wakes")
            self.awake = True
            self._resume()

    def _resume(self):
        if self.awake:
            self._alarm_s = None
            self._flush()

    def _give_up_joining(self):
        if self.alive and self.joining:
            self._timeline.note(self, "gives up joining")
            self.stop()

    # The links

    def link_up(self, end):
        other = end.far.process
        key = other.person.key
        old, self.ends[key] = self.ends.get(key), end
        if old is not None:
            old.close()
        self._timeline.note(self, "links to", other, *[f"in {end.hops} hops"] * (end.hops > 1))
        if self.version.older:
            self.peer.link_up(key, self.now_s)
        else:
            self.forwarder.link_up(key, hops=end.hops, older=other.version.older)
            self.peer.link_up(key, self.now_s, older=other.version.older)
        self._flush()

    def link_down(self, end):
        key = end.far and end.far.process.person.key
        if self.alive and self.ends.get(key) is end:
            del self.ends[key]
            self._lost_s[end.far.process] = self._timeline.now_s
            self._timeline.note(self, "loses", end.far.process)
            self.forwarder.link_down(key)
            self.peer.link_down(key, self.now_s)
            self._flush()

    def hear(self, end, message):
        key = end.far.process.person.key
        if message[:1] == _FORWARDING:
            self.forwarder.receive(key, message[1:])
            return
        if not self.world.mixed:
            self.world.script.check_traffic(self, message[1:])
        self.peer.receive(key, message[1:], self.now_s)
        self._flush()

    def _forward(self, key, message):
        if self.alive:
            self.ends[key].send(_FORWARDING + message)

    def _answer_stream(self, stream, hops, to):
        return Tunnel(self.world.network, self, hops, stream) if to == self.person.key else None

    def _beat(self):
        if not self.alive:
            return
        self._timeline.after(_BEAT_S, self._beat)
        if not self.awake:
            return
        for end in list(self.ends.values()):
            end.beat()
        if not self.version.older:
            for stranger in self.peer.strangers(self.now_s):
                if stranger in self.ends:
                    self.ends[stranger].close()
            for detour in self.forwarder.tick(self.now_s):
                Tunnel(self.world.network, self, detour.hops).call(detour)
        for other in self.world.processes:
            end = self.ends.get(other.person.key)
            if other is not self and (end is None or end.hops > 1):
                self.world.network.dial(self, other, strangers=not self.mixes_with(other))

    def mixes_with(self, other):
        """Whether their beacons and knocks would let them link."""
        if self.world.game.pace is not Pace.TURNS or (self.version.older and other.version.older):
            return True
        return self.instance == other.instance

    # The client

    def _post(self):
        for message in self.replica.take_mail():
            if hasattr(message, "action"):
                self.world.sent[self.run, message.number] = self._actions[id(message.action)][1]
            self.peer.send(message, self.now_s)

    def _flush(self):
        self._post()
        for key, message in self.peer.take_messages():
            self.ends[key].send(_TUPLES + message)
        if self.peer.referee is not None:
            self.refereed_until_s = math.inf
        else:
            self._stop_refereeing()
        self._inbox.extend(self.peer.take_inbox())
        if self._inbox and not self._reading:
            self._reading = True
            self._timeline.after(self.lag_s * self.world.rng.random(), self._read_inbox)
        self.world.audit.board(self)
        alarms_s = [s for s in (self.peer.next_wake_s, self.replica.next_poll_s) if s is not None]
        if alarms_s and (self._alarm_s is None or min(alarms_s) < self._alarm_s):
            self._alarm_s = min(alarms_s)
            self._timeline.after(self._alarm_s - self.now_s + 1e-3, self._ring, self._alarm_s)

    def _ring(self, alarm_s):
        if self.awake and alarm_s == self._alarm_s and not self.world.clocks_stopped:
            self._alarm_s = None
            self.replica.poll(self.now_s)
            self.peer.wake(self.now_s)
            self._flush()

    def _read_inbox(self):
        """Not always all of it, so that the peer can run ahead of the replica."""
        self._reading = False
        while self._inbox and self.awake:
            message = self._inbox.popleft()
            self._timeline.note(self, "reads", _Brief(message))
            for outcome in self.replica.receive(message, self.now_s):
                getattr(self, f"_on_{type(outcome).__name__.lower()}")(outcome, message)
            if not self.alive:
                return
            self._post()
            if self.lag_s and self.world.rng.random() < 0.1:
                break
        if self.awake:
            if not self._inbox and not self.world.clocks_stopped:
                self.peer.wake(self.now_s)
            self._flush()

    def _on_advanced(self, step, message):
        before, after = self.version.shown(step.before), self.version.shown(step.after)
        if getattr(step, "branch", None) is after:
            self.person.history.pop(before.instance)
        self._keep(getattr(step, "branch", None))
        self._keep(after)
        self.joining = False
        self.world.audit.shown(self, step, message)
        self.world.witness.shown(self, before, after)

    def _on_answered(self, answer, message):
        self._timeline.note(self, f"#{answer.number}:", answer.error or "done")
        asked = self.unanswered.pop(answer.number)
        if answer.error is None and not self.version.older and self.confirmation_awaits_the_disk:
            self._write(self._writes)
        self.world.audit.answered(self, asked, answer.error)
        self.world.witness.answered(self, asked, answer.error)

    def _on_ended(self, ending, message):
        if self.replica.copy is not None:
            self.person.history.pop(self.replica.copy.instance, None)
        self._keep(getattr(ending, "branch", None))
        self.world.audit.ended(self, ending.error)
        if standing := self.world.dismissals.pop(self.person.key, None):
            self.world.witness.dismissed(self, standing)
        self.stop()

    def _keep(self, copy):
        if copy is not None:
            self.person.history.pop(copy.instance, None)
            self.person.history[copy.instance] = copy
            self._writes += 1
            self._timeline.after(_WRITE_S, self._write, self._writes)

    def _write(self, number):
        if self.alive and number == self._writes:
            self._on_disk = dict(self.person.history)


class _Brief:
    def __init__(self, message):
        self._message = message

    def __str__(self):
        if type(self._message).__name__ == Snapshot.__name__:
            copy = self._message.copy
            names = [m.name + "*" * m.seated + "?" * (not m.present) for m in copy.listed]
            return (
                f"Snapshot({copy.instance}, seq={copy.seq}, {copy.stamp}, {copy.progress}, {names})"
            )
        return str(self._message)[:200]
