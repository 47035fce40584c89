from string import ascii_lowercase

from tests.simulation.clocks import clock_options
from tests.simulation.games.script import Script
from tests.simulation.timeline import require


class Duel(Script):
    people = (2, 3, 3, 4, 5)

    def later_options(self):
        return clock_options(self.rng)

    def move(self, copy, person, key):
        rng, state = self.rng, copy.state
        if state.takeback is not None and rng.random() < 0.5:
            return rng.choice(("accept", "decline"))
        if rng.random() < 0.08:
            return rng.choice(("takeback", "takeback", "resign"))
        near = min(state.size, 6)
        return f"{ascii_lowercase[rng.randrange(near)]}{rng.randint(1, near)}"

    def check_position(self, copy):
        placed = copy.state.placed
        require(len(set(placed)) == len(placed), "two pieces share a square")

    def check_housekeeping(self, before, after):
        if before.state.number == after.state.number:
            require(before.state.placed == after.state.placed, "a piece moved by itself")
