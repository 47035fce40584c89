"""From the command line to a running event loop, and back. Only ``cli`` imports this."""
