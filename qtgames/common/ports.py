"""The default ports."""

DISCOVERY = 24441
"""UDP. All the others are TCP."""
SERVER = 24442
FIRST_LINK = 24450
TTT = 3333
GOMOKU = 5555
NATS = 4222
