"""The rules of Scrabble. Start at ``game``, and at ``judging`` for what a move may be."""
