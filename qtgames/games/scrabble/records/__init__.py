"""Scrabble games in the file formats of other programs."""
