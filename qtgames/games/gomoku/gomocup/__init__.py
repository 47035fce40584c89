"""The Gomocup protocol, both ways: ``pbrain`` answers it, and ``external_engine`` asks in it."""
