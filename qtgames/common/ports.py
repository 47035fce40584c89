"""The default ports."""

DISCOVERY = 24441
"""UDP. All the others are TCP."""
SERVER = 24442
WEB = 24443
"""A server's page for browsers."""
PHONES = 8444
"""The page of a table. It is typed on phones, so it is short."""
FIRST_LINK = 24450
TTT = 3333
GOMOKU = 5555
NATS = 4222
