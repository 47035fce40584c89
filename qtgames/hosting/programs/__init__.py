"""Programs as entrants of a tournament. Start at ``runner.py``."""
