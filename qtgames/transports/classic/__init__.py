"""The classic plain-text protocols for tic-tac-toe and Gomoku, as docs/protocols.md gives them.

Each end of a connection is an ``Endpoint``: a state machine with no socket and no clock. A
``ClassicConnection`` joins one to a wire, and a ``ClassicChannel`` shows its match to a member.
"""
