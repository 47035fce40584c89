"""Gomoku, five stones in a row: ``rules``, ``bot``, ``records`` and the ``gomocup`` protocol."""
