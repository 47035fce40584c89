"""What windows, bots and scripts all use. Whatever two of them would both decide is decided here.

Nothing in it imports Qt. A face imports nothing of ``session``, ``net`` or ``transports``: the
plain values that it needs from those are in ``values``.
"""
