"""The computer opponent for Gomoku."""

from qtgames.games.duel.bot import DuelBot
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.squares import Square

_THINKING_S = 1.0


class GomokuBot(DuelBot[GomokuState]):
    slow = True

    def place(self, state: GomokuState) -> Square:
        # The host's own process only asks whether a move is due, and need not load the engine.
        from qtgames.games.gomoku.bot.budget import SearchLimit
        from qtgames.games.gomoku.bot.engine import best_move

        return best_move(
            state.size,
            state.placed[state.to_move :: 2],
            state.placed[1 - state.to_move :: 2],
            exact_five=state.exact_five,
            level=self.level,
            limit=SearchLimit(_THINKING_S),
            rng=self.rng,
        )
