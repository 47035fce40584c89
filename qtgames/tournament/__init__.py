"""Tournaments as values: who has entered, who meets whom, and who is ahead."""
