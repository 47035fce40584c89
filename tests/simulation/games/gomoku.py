from qtgames.games.gomoku.renju import foul_at
from qtgames.games.gomoku.rules.swap2 import COLOURS, Step
from qtgames.games.squares import Square
from tests.simulation.games.duel import Duel
from tests.simulation.timeline import require

_CROSSING_THREES = (Square(2, 4), Square(3, 4), Square(4, 2), Square(4, 3), Square(4, 4))


class Gomoku(Duel):
    def later_options(self):
        renju, opening = self.rng.random() < 0.6, self.rng.choice(("free", "swap2", "swap2"))
        return super().later_options() | {"renju": renju, "opening": opening}

    def move(self, copy, person, key):
        rng, state = self.rng, copy.state
        odds = {Step.CHOOSE: 0.4, Step.FINAL: 0.8}.get(state.swap2_step)
        if odds and rng.random() < odds:
            return rng.choice(COLOURS)
        # Games here are short, so black heads straight for a foul.
        wanted = [square for square in _CROSSING_THREES if square not in state.placed]
        if state.renju and wanted and rng.random() < 0.9:
            far = Square(rng.randrange(state.size), rng.randrange(8, state.size))
            self.world.count["fouls tried"] += wanted[0] in state.forbidden
            return str(far if state.to_move else wanted[0])
        return super().move(copy, person, key)

    def check_position(self, copy):
        super().check_position(copy)
        state, placed = copy.state, copy.state.placed
        if state.renju and len(placed) % 2:
            foul = foul_at(placed[-1], placed[:-1:2], placed[1::2], state.size)
            require(foul is None, "black was allowed a foul")

    def check_event(self, before, after, changes):
        old, new = before.state, after.state
        if old.number == new.number and old.choice is None and new.choice is not None:
            self.world.count["colours chosen"] += 1
            chooser = old.players[1 if len(old.placed) == 3 else 0]
            taken = new.players[COLOURS.index(new.choice.colour)]
            require(taken == chooser, "a player did not get the colour that they chose")
            kept = dict(zip(old.players, old.wins, strict=True))
            require(new.wins == tuple(map(kept.get, new.players)), "wins went with a colour")


SCRIPT = Gomoku
