"""The qtgames server, which runs a referee for each of its sessions. Start at ``server``."""
