"""Every game on a server at once, for the front of a room. Start at ``window``."""
