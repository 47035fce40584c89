"""The window that steps through a saved game or a record."""
