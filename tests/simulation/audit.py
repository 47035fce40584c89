"""Promises 1 to 8, checked against a record of what every referee really did."""

from collections import defaultdict

from qtgames.games.values import RESIGN, Pace
from qtgames.session.actions import Move
from qtgames.session.changes import Said
from qtgames.session.majority import DECISION_PROGRESS
from qtgames.session.messages import Dismissal, Event, Refusal
from qtgames.session.roster import kicked_reason
from qtgames.session.state import away, needed
from tests.simulation.clocks import timeless
from tests.simulation.timeline import require

_STANDING_TUPLES = 3
"""A member's presence, its hello and its latest announcement."""


class Audit:
    def __init__(self, world):
        self._world, self._game = world, world.game
        self._descends = world.witness.descends
        self._announced = defaultdict(list)
        """For each event number: the referees that used it, and their copies after it."""
        self._logs = {}
        self._applied = defaultdict(list)
        self._refused = set()
        self._receipts = set()

    # At the referees

    def took_over(self, referee):
        process = referee.process
        self._world.count["takeovers"] += 1
        self._world.timeline.note(process, "takes over")

    def opening(self, referee, since_s):
        """Promise 4. Whoever could have handed over a later position has been waited for."""
        process, world = referee.process, self._world
        for member in (process, *(end.far.process for end in process.ends.values())):
            copy = member.replica.copy
            if member.awake and copy is not None and world.undisturbed(member, process, since_s):
                if self._played_apart(member, process, since_s):
                    continue
                if member.person.key in referee.copy.kicked:
                    continue
                world.count["handovers checked"] += 1
                mine = referee.copy.stamp
                lost = copy.stamp != mine and self._descends(copy.stamp, mine)
                lost = lost and copy.instance == referee.copy.instance
                lost = lost and referee.copy.progress < copy.progress + DECISION_PROGRESS // 2
                require(not lost, f"promise 4: {process} took over without a move {member} showed")

    def _played_apart(self, member, process, since_s):
        """Whether their referee outlived the start of the wait, so that the merge decides."""
        return any(
            rival is not process and rival.refereed_until_s > since_s
            for rival in member.linked_since(since_s)
        )

    def announced(self, referee, before, *, housekeeping):
        after = referee.copy
        self._announced[after.seq].append((referee, timeless(after)))
        self._world.clocks.announced(before, after)
        if after.state is not before.state:
            self._world.script.check_position(after)
            if housekeeping:
                self._world.script.check_housekeeping(before, after)
        players = needed(self._game, before)
        if housekeeping and not players & set(after.kicked):
            kept = players <= {member.key for member in after.seated} & needed(self._game, after)
            require(kept, "promise 5: a player lost their seat by dropping out")

    def applied(self, referee, request, before):
        self._world.count["requests taken"] += 1
        for earlier, stamp in self._applied[request]:
            again = earlier is referee or (stamp and self._descends(before.stamp, stamp))
            require(not again, f"promise 2: request {request} took effect twice")
        moved = referee.copy.stamp != before.stamp
        self._applied[request].append((referee, referee.copy.stamp if moved else None))
        action, position = request.action, request.position
        if isinstance(action, Move) and self._game.pace is Pace.TURNS:
            require(before.state == position, f"promise 3: {action} met another position")
            waiting = away(self._game, before) and action.text != RESIGN
            require(not waiting, f"promise 6: {action} was made while a player was away")

    def refused(self, request):
        self._world.count["requests refused"] += 1
        self._refused.add(request)

    # At the members

    def shown(self, process, step, message):
        before, after = step.before, step.after
        announcers = self._announcers(after)
        require(announcers, f"promise 1: {process} shows event {after.seq} as no referee did")
        require(not set(after.kicked) & {m.key for m in after.members}, "a kicked key is back")
        if before is None:
            return
        require(after.seq >= before.seq, f"promise 1: the events of {process} ran backwards")
        if (after.stamp, after.progress) == (before.stamp, before.progress):
            require(set(after.kicked) >= set(before.kicked), "a kick was undone")
        if isinstance(message, Event):
            in_order = after.seq == before.seq + 1 and announcers & self._announcers(before)
            require(in_order, f"promise 1: {process} applied event {after.seq} out of order")
            if not any(isinstance(change, Said) for change in step.changes) and step.changes:
                logged = self._logs.setdefault((*announcers, after.seq), step.changes)
                require(logged == step.changes, f"promise 1: {process} has another event log")
                self._world.script.check_event(before, after, step.changes)
            if message.receipt is not None:
                seen = process, message.receipt
                require(seen not in self._receipts, f"promise 2: {process} saw a request twice")
                self._receipts.add(seen)
        else:
            self._check_snapshot(process, step)

    def _announcers(self, copy):
        copy = timeless(copy)
        return {referee for referee, theirs in self._announced[copy.seq] if theirs == copy}

    def _check_snapshot(self, process, step):
        before, after = step.before, step.after
        was, now = (
            self._game.seniority(c.state, c.started_ms, c.progress) for c in (before, after)
        )
        require(now >= was, f"promise 4: the copy of {process} lost to a lesser one")
        self._world.count["games replaced"] += step.replaced
        if self._descends(after.stamp, before.stamp):
            require(not step.replaced, f"{process} is told of a loss that did not happen")
        elif before.state != after.state and self._game.blend(before.state, after.state) is None:
            require(step.replaced, f"{process} is not told that its game was replaced")

    def answered(self, process, request, error):
        if error is None:
            require(self._applied[request], f"{process} is told that {request} was taken")
        elif request not in self._refused:
            shown = process.copy.stamp
            taken = any(s and self._descends(shown, s) for _referee, s in self._applied[request])
            require(not taken, f"{process} is told that {request} was refused")
            fell_with_its_copy = self._game.pace is Pace.TURNS and self._applied[request]
            left_behind = "in the original" in str(error)
            explained = self._game.pace is Pace.REALTIME or fell_with_its_copy or left_behind
            require(explained, f"{process} is told of a refusal of {request} that nobody made")

    def ended(self, process, error):
        self._world.count["dismissals"] += 1
        require(str(error) == kicked_reason(), f"{process} was sent away: {error}")
        kicked = any(
            process.person.key in copy.kicked
            for copies in self._announced.values()
            for _referee, copy in copies
        )
        require(kicked, f"{process} was sent away though nobody kicked them")

    def board(self, process):
        waiting = sum(len(end.far.process.unanswered) for end in process.ends.values())
        most = len(process.unanswered) + waiting + _STANDING_TUPLES * (len(process.ends) + 1)
        if len(process.peer.board) > most:
            # Withdrawals may still be on their way, but only of requests that were waiting.
            most += sum(self._world.most_unanswered[e.far.process] for e in process.ends.values())
            require(len(process.peer.board) <= most, f"the tuple board of {process} is growing")
        most_unanswered = self._world.most_unanswered
        most_unanswered[process] = max(most_unanswered[process], len(process.unanswered))


class NoAudit:
    """For a table with a version 1 referee, who keeps its own release's promises."""

    def __getattr__(self, name):
        return lambda *arguments, **more: None


def audited_referee(world, real):
    """The real referee of either version, which also tells the audit and witness what it does."""

    class Audited(real):
        def __init__(self, game, copy, **more):
            super().__init__(game, copy, **more)
            self._since_s = world.timeline.now_s
            self._runs = {}
            self._reported = copy.seq
            self.process = None

        def take_mail(self):
            mail = super().take_mail()
            for to, message in mail:
                if isinstance(message, Dismissal):
                    world.dismissals[to[0]] = self.copy
            return mail

        def hear(self, key, message, now_s):
            before, mail = self.copy, len(self._mail)
            if hasattr(message, "greeting"):
                self._runs[key] = message.run
            super().hear(key, message, now_s)
            judged = hasattr(message, "action") and key in self._runs
            request = world.sent.get((self._runs[key], message.number)) if judged else None
            # A move that comes too late is refused, and the referee calls time as well.
            refused = judged and any(isinstance(m.message, Refusal) for m in self._mail[mail:])
            self._report(before, None if refused else request, housekeeping=not judged)
            if refused:
                world.audit.refused(request)
            elif judged and self.copy.seq != before.seq:
                world.audit.applied(self, request, before)

        def open(self, now_s):
            if self.gathering:
                self.process = next(p for p in world.processes if p.peer.referee is self)
                world.audit.took_over(self)
                world.audit.opening(self, self._since_s)
            world.older_referee_merged |= self.process.version.older and bool(self.copy.taken)
            before = self.copy
            super().open(now_s)
            self._report(before, housekeeping=True)

        def drop(self, key, now_s, *, for_good=False):
            before = self.copy
            super().drop(key, now_s, for_good=for_good)
            self._report(before, housekeeping=True)

        def wake(self, now_s):
            before = self.copy
            super().wake(now_s)
            self._report(before, housekeeping=False)

        def _report(self, before, request=None, *, housekeeping):
            if not self.gathering and self.copy.seq != self._reported:
                self._reported = self.copy.seq
                world.witness.grew(before.stamp, self.copy.stamp, request)
                world.audit.announced(self, before, housekeeping=housekeeping)

    return Audited
