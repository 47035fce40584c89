"""Which words exist: the built-in dictionaries, their stored form, and a host's own list."""
