from qtgames.plugin import DuelBot, Square


class Connect4Bot(DuelBot):
    slow = True  # It is quick, but a deeper search would belong in the worker process.

    def place(self, state):
        def worth(square):
            after = state.after(square)
            if after.ending:
                return 1
            return -any(after.after(reply).lines for reply in drops(after))

        return max(drops(state), key=lambda square: (worth(square), self.rng.random()))


def drops(state):
    tops = (Square(column, 0) for column in range(state.size))
    return [state.landing(top) for top in tops if top not in state.placed]
