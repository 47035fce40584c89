"""One seed's story: people gather, play through faults, and must agree once all is healed."""

import logging
from collections import Counter
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from qtgames.games.catalogue import load_game
from qtgames.games.options import changed_options, default_options
from qtgames.games.values import Pace
from qtgames.session import actions
from qtgames.session.state import away, needed, new_session_state
from qtgames.transports.p2p import peer
from tests.simulation import habits, stories
from tests.simulation.audit import Audit, NoAudit, audited_referee
from tests.simulation.clocks import ClockAudit, timeless
from tests.simulation.games.script import script_for
from tests.simulation.network import Network
from tests.simulation.process import Person, Process
from tests.simulation.timeline import Broken, Timeline, require
from tests.simulation.versions import Current, Released
from tests.simulation.witness import Witness

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_HEALING_S = 8.0


def simulate(game, seed, tell=None, *, later=False):
    """Counts of what happened; ``Broken`` if a promise was not kept.

    With ``later``, sessions use the options that version 1 lacks, and a seed tells another story.
    """
    world = World(game, seed, tell, later)
    logger, complaints = logging.getLogger("qtgames"), _Complaints(logging.WARNING)
    logger.addHandler(complaints)
    try:
        with ExitStack() as patches:
            for module in {peer, *(p.version.code.peer for p in world.people if p.version.older)}:
                audited = audited_referee(world, module.Referee)
                patches.enter_context(patch.object(module, "Referee", audited))
            world.play()
        require(not complaints.lines, f"something was logged: {complaints.lines[:1]}")
    except Broken as broken:
        flags = f"--game {game}{' --later' * later} --seed {seed}"
        broken.add_note(f"Replay: python -m tests.simulation {flags}")
        raise
    finally:
        logger.removeHandler(complaints)
    return world.count


class _Complaints(logging.Handler):
    def __init__(self, level):
        super().__init__(level)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class World:
    def __init__(self, game, seed, tell, later):
        self.rng = rng = Random(f"{game} {seed}{' later' * later}")
        self.later = later
        self.game = load_game(game)
        self.timeline = Timeline(tell)
        self.network = Network(self.timeline, rng)
        self.count = Counter()
        self.most_unanswered = Counter()
        self.clocks_stopped = self._healed = False
        self.script = script_for(game)(self)
        self.turns = self.game.pace is Pace.TURNS
        self.story = rng.choice(stories.FOR_TURNS) if self.turns else stories.chaos
        self.mixed = not later and self.story is not stories.chain and rng.random() < 0.15
        """Whether some members may speak only version 1."""
        current, other = Current(self.game), (Released if self.mixed else Current)(self.game)
        self.people = [
            Person(
                name,
                rng,
                other if rng.random() < 0.4 else current,
                watch=number > 1 and rng.random() < self.script.watchers,
            )
            for number, name in enumerate(NAMES[: rng.choice(self.script.people)])
        ]
        self.count["with version 1"] += any(person.version.older for person in self.people)
        self.sent = {}
        """Each request, by its run and number."""
        self.dismissals = {}
        self.older_referee_merged = False
        self.witness, self.clocks = Witness(self), ClockAudit(self)
        self.audit = NoAudit() if self.mixed else Audit(self)
        self._disturbed_s = {}

    @property
    def processes(self):
        return [person.process for person in self.people if person.process is not None]

    def options(self):
        return self.script.options() | (self.script.later_options() if self.later else {})

    def disturb(self, *paths):
        self._disturbed_s.update({frozenset(path): self.timeline.now_s for path in paths})

    def undisturbed(self, one, other, since_s):
        """Whether the two have been linked, and able to talk, since a little before then."""
        if one is other:
            return True
        pair, end = (one.person, other.person), one.ends.get(other.person.key)
        blocked = self.network.blocked[pair] or self.network.blocked[pair[::-1]]
        calm = self._disturbed_s.get(frozenset(pair), -1.0) < since_s - 1
        linked = end is not None and end.hearing and max(end.since_s, end.far.since_s) < since_s
        return linked and calm and not blocked

    def block(self, paths):
        self.timeline.note("blocked:", paths)
        self.network.blocked.update(paths)
        self.disturb(*paths)

    def unblock(self, paths):
        self.timeline.note("unblocked:", paths)
        self.network.blocked.subtract(paths)
        self.disturb(*paths)

    def continuable(self, person):
        """The instances under this person's Continue, the latest last."""
        return [i for i, copy in person.history.items() if person.key in needed(self.game, copy)]

    def start(self, person, *, create=False):
        """Press Continue, or else Join, or else New."""
        if person.process is not None or self._healed:  # A latecomer would get no time to join.
            return
        listed = [process.instance for process in self.processes if not process.joining]
        if kept := self.continuable(person):
            self.open(person, kept[-1] if self.rng.random() < 0.7 else self.rng.choice(kept))
        elif listed and not create:
            self.open(person, self.rng.choice(listed))
        else:
            # Wall clocks disagree, but sometimes two sessions start in the same millisecond.
            started_ms = 1_000_000 + self.rng.choice((0, 0, self.rng.randint(-60_000, 60_000)))
            if self.turns:  # The witness tells sessions apart by it.
                started_ms = started_ms * 1000 + self.count["sessions made"]
            self.count["sessions made"] += 1
            options = changed_options(default_options(self.game), self.options())
            copy = new_session_state(self.game, "Friday", options, started_ms, self.rng)
            self.timeline.note(person, "creates", copy.instance)
            person.process = Process(self, person, copy)

    def open(self, person, instance):
        brings = instance in self.continuable(person) or (self.turns and not person.version.older)
        copy = person.history.get(instance) if brings else None
        there = (p.copy for p in self.processes if not p.joining and p.instance == instance)
        joining = next(there, None)
        self.timeline.note(person, "joins" if joining else "continues", instance)
        person.process = Process(self, person, copy, joining=joining)

    def play(self):
        self.story(self)
        self._heal()
        self._check_agreement()
        if self.witness.set_aside and not self.mixed:
            self.clocks_stopped = False
            stories.continue_what_was_set_aside(self)

    def suffer(self, fault, habit=habits.act):
        self.count[fault.__name__.replace("_", " ")] += 1
        for _ in range(3):  # A fault does most harm to what is on its way.
            habit(self)
        self.timeline.after(self.rng.uniform(0, 2 * self.network.usual_delay_s), fault, self)

    def _heal(self):
        self.timeline.run(0.1)
        while any(self.network.blocked.values()) or not all(p.awake for p in self.processes):
            self.timeline.run(1.0)
        self.network.firewalled.clear()
        self.network.stale_contacts = False
        for process in self.processes:
            if process.joining:  # Perhaps waiting for people who have all gone.
                process.stop()
        for person in self.people:
            self.start(person)
        self._healed = True
        self.timeline.note("all is healed")
        self.timeline.run(_HEALING_S)

    def _check_agreement(self):
        for process in self.processes:
            if not process.joining:
                process.ask(actions.Say("still here"))
        self.timeline.run(3.0)
        self.clocks.check_screens([one for one in self.processes if not one.joining])
        self.clocks_stopped = True
        self.timeline.run(3.0)
        sessions = {}
        for process in self.processes:
            sessions.setdefault(process.instance if self.turns else "", []).append(process)
        for processes in sessions.values():
            self._check_session(processes)

    def _check_session(self, processes):
        members = [process for process in processes if not process.joining]
        stranded = [process for process in processes if process.joining]
        require(not (members and stranded), f"{stranded} never got the game")
        referees = [process for process in members if process.peer.referee]
        require(len(referees) == min(1, len(members)), f"{len(referees)} referees after healing")
        for process in members:
            copy, theirs = process.copy, referees[0].version.shown(referees[0].peer.referee.copy)
            agrees = _essence(copy, self.mixed) == _essence(theirs, self.mixed)
            require(process.replica.in_step and agrees, f"{process} disagrees after healing")
            # A move waits for as long as a player is away.
            waiting = [
                one for one in process.unanswered.values() if not _held(self.game, one, copy)
            ]
            require(not waiting, f"{process} never heard about {waiting}")
            # Version 1 members link to each other whatever their instances.
            company = len(process.ends) + 1 if process.version.older else len(members)
            tidy = len(process.peer.board) <= 2 * company + 1
            require(tidy, f"{process} has tuples that were left behind")
            present = {m.key for m in copy.members if m.present and m.level is None}
            require(present == {p.person.key for p in members}, "the roster is wrong")
            names = [member.name for member in copy.listed]
            require(len(set(names)) == len(names), "two members share a name")


def _held(game, request, copy):
    return isinstance(request.action, actions.Move) and away(game, copy)


def _essence(copy, mixed):
    if mixed:  # Version 1 has no such marks or tally, and writes skipped numbers in more runs.
        members = tuple(
            replace(member, elsewhere=False, wants_rematch=False) for member in copy.members
        )
        taken = {run: last[:2] for run, last in copy.taken.items()}
        copy = replace(copy, members=members, taken=taken, wins={})
    return timeless(copy)
