"""Promises 9 to 13, checked from outside: by what people were shown and told, and what they keep.

Nothing here asks the product who has the table or which copy should stand. Positions form a tree:
each has the one it grew from as its parent, and a fork has two children.
"""

from collections import defaultdict

from qtgames.games.values import Pace, Phase
from qtgames.session.actions import Move
from qtgames.session.vault import unseal
from tests.simulation.timeline import require


class Witness:
    def __init__(self, world):
        self._world, self._game = world, world.game
        self._parents = {}
        self.causes = {}
        """The action that made each position, unless the referee made it unasked."""
        self._made = defaultdict(list)
        """The positions that each request made."""
        self._refused = defaultdict(list)
        self.confirmed = []
        self.set_aside = []
        """Each game that lost a meeting: who had it, and as they now keep it."""

    def grew(self, before, after, request=None):
        if after != before:
            self._parents[after] = before
            if request is not None:
                self.causes[after] = request.action
                self._made[request].append(after)

    def path(self, stamp):
        """From this position back to the first."""
        while stamp is not None:
            yield stamp
            stamp = self._parents.get(stamp)

    def descends(self, stamp, ancestor):
        while stamp is not None and stamp.changes > ancestor.changes:
            stamp = self._parents.get(stamp)
        return stamp == ancestor

    def racks(self, person, copy):
        """What this person can read of their own rack; None if it is sealed against them."""
        sealed = self._game.rack(copy.state, person.key)
        if sealed is None:
            return ""
        opened = (unseal(sealed, key) for key in person.seat_keys(copy.instance))
        return next((tiles for tiles in opened if tiles is not None), None)

    def shown(self, process, before, after):
        if self._game.pace is not Pace.TURNS or process.version.older:
            return
        require(after.started_ms == process.started_ms, f"promise 11: {process} changed sessions")
        if before is not None and not self.descends(after.stamp, before.stamp):
            self._refused.pop(process, None)  # Two sides both had reason to decide.
            if before.state != after.state:
                self.lost(process, before)
        if before is not None and before.instance != after.instance:
            self._world.count["went on separately"] += 1
            self._refused.pop(process, None)
            self._require_kept(process, before)
        for request in self._refused[process]:
            made = self._shows(after, request)
            require(not made, f"promise 13: {process} was refused {request}, which was made")

    def dismissed(self, process, standing):
        """``standing`` is the copy of the referee who sent them away."""
        copy = process.copy
        if self._game.pace is not Pace.TURNS or copy is None or process.version.older:
            return
        if not self.descends(standing.stamp, copy.stamp) and copy.state != standing.state:
            self.lost(process, copy)

    def lost(self, process, copy):
        if kept := self._require_kept(process, copy):
            self._world.count["games set aside"] += 1
            self.set_aside.append((process.person, kept))

    def answered(self, process, request, error):
        if self._game.pace is not Pace.TURNS or not isinstance(request.action, Move):
            return
        if process.version.older:
            return
        shows = self._shows(process.copy, request)
        if error is None:
            self.confirmed.append(request)
        if self._world.older_referee_merged:  # It forgets which copy took which request.
            return
        if error is None:
            require(shows, f"promise 13: {process} was told that {request} was taken")
        else:
            require(not shows, f"promise 13: {process} is told that {request} was refused")
            self._refused[process].append(request)

    def require_confirmed_moves(self, copy):
        for request in self.confirmed:
            require(self._shows(copy, request), f"promise 13: {request} was confirmed, and is lost")

    def _shows(self, copy, request):
        return any(self.descends(copy.stamp, stamp) for stamp in self._made[request])

    def _require_kept(self, process, copy):
        person = process.person
        if copy.state.phase is not Phase.PLAYING:
            return None
        others = (one for one in person.history.values() if one.stamp == copy.stamp)
        kept = next((one for one in others if one.state == copy.state), None)
        require(kept, f"promise 10: the game of {person} was destroyed")
        same = self.racks(person, kept) == self.racks(person, copy)
        require(same, f"promise 10: {person} cannot read the rack in the game that they keep")
        return kept
