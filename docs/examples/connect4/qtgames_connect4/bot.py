from qtgames.plugin import Appraisal, DuelBot, Square


class Connect4Bot(DuelBot):
    slow = True  # It is quick, but a deeper search would belong in the worker process.

    def place(self, state):
        return max(drops(state), key=lambda square: (worth(state, square), self.rng.random()))

    def appraise(self, before, after):
        best = self.place(before)
        if worth(before, after.last) == worth(before, best):
            return Appraisal("best", str(after.last))
        return Appraisal("blunder", str(best), "Overlooked four in a row.")


def worth(state, square):
    after = state.after(square)
    if after.ending:
        return 1
    return -any(after.after(reply).lines for reply in drops(after))


def drops(state):
    tops = (Square(column, 0) for column in range(state.size))
    return [state.landing(top) for top in tops if top not in state.placed]
