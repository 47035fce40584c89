"""A tournament's two windows: the entrant's, and the organiser's."""
