"""The Gomoku bot. ``player`` takes the seat and asks ``engine``, which the other modules serve."""
