"""Scrabble: ``rules``, ``bot`` and ``records``, and the ``words`` that may be played."""
