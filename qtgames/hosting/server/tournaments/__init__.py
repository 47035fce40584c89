"""A server's tournaments: a session for each pairing, and results that outlast the server."""
