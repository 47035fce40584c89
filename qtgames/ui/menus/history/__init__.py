"""File > History."""
