"""Learning from a game: judging its moves, trying others, and playing on from a position."""
