from collections import Counter

from qtgames.games.mazewar.rules.events import Fired, Hit
from qtgames.games.mazewar.rules.state import MOVES
from qtgames.session.changes import Played
from tests.simulation.games.script import Script
from tests.simulation.timeline import require


class Mazewar(Script):
    people = (8,)
    watchers = 0.0
    play_s = 8.0
    actions = 200

    def options(self):
        return {"width": 5, "height": 4}

    def move(self, copy, person, key):
        return self.rng.choice((*MOVES, "forward", "fire"))

    def check_position(self, copy):
        cells = [thing.cell for thing in (*copy.state.runners, *copy.state.projectiles)]
        require(len(set(cells)) == len(cells), "two things are in one cell")

    def check_housekeeping(self, before, after):
        old, new = self._scores(before), self._scores(after)
        kept = all(old[key] == new[key] for key in old.keys() & new.keys())
        require(kept, "a score changed in a handover")

    def check_event(self, before, after, changes):
        """The scores follow from the events alone: 11 a hit, -5 a death and -1 a shot."""
        if not all(isinstance(change, Played) for change in changes):
            return
        scores, players = Counter(self._scores(before)), before.state.players
        for event in (event for change in changes for event in change.events):
            if isinstance(event, Fired):
                scores[players[event.seat].key] -= 1
            elif isinstance(event, Hit):
                scores[players[event.shooter].key] += 11
                scores[players[event.victim].key] -= 5
                self.world.count["hits shown"] += 1
        require(dict(scores) == self._scores(after), "the scores do not follow from the events")

    def _scores(self, copy):
        shown = self.world.game.summary(copy.state).scores
        return {player.key: shown[player.name] for player in copy.state.players}


SCRIPT = Mazewar
