"""The servers of the classic protocols. Start at ``listeners``."""
