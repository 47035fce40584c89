"""The rules of Mazewar. Start at ``game``."""
