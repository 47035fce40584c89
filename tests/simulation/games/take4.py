from tests.simulation.games.script import Script
from tests.simulation.timeline import require


class Take4(Script):
    def move(self, copy, person, key):
        luck, state = self.rng.random(), copy.state
        if luck < 0.2 and state.marks:
            return f"unmark {self.rng.choice(state.marks)}"
        if luck > 0.96:
            return self.rng.choice(("clear", "mark z9"))
        return f"mark {self.rng.choice('abcdef')}{self.rng.randint(1, 6)}"

    def check_housekeeping(self, before, after):
        require(before.state == after.state, "the board changed though nobody moved")


SCRIPT = Take4
