"""What the features of a position are worth to the player to move, and to the one waiting.

Fitted by logistic regression to the engine's games against itself: a lead of 200 is odds of e to 1.
The features overlap, so a weight means little alone, and some are negative.
"""

MOVER_LINES = (5, 13, 9, 3, 8, 57, 36, 23, 19)
WAITER_LINES = (5, 13, 14, -1, 2, 34, 20, 9, 6)
"""By ``Stretch.counts``."""

MOVER_CROSSINGS = (-21, -9, 34, 13, 7)
WAITER_CROSSINGS = (-6, 4, 8, 29, 75)
"""By ``Position.crossings``."""

TEMPO = 95
