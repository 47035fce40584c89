"""Peer to peer: members link to each other, share a tuple board and elect one of them referee.

``tuple_board``, ``election``, ``peer`` and ``directory`` touch no socket or clock. The rest moves
their messages over a ``Carrier``.
"""
