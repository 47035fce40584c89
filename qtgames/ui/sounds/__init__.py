"""Quiet sounds at the table. Each only repeats something that the window shows."""
