"""What the simulation needs to know of a game. Each game has a module here, named by its id."""

from importlib import import_module


class Script:
    people = (2, 3, 4, 5)
    watchers = 0.2
    play_s = 12.0
    actions = 40

    def __init__(self, world):
        self.world, self.rng = world, world.rng

    def options(self):
        return {}

    def later_options(self):
        """Added to ``options`` where every member can play them."""
        return {}

    def move(self, copy, person, key):
        """A move, usually legal, that ``person`` makes for the player with this key."""
        raise NotImplementedError

    def check_position(self, copy):
        """Called for each position that any referee announces."""

    def check_housekeeping(self, before, after):
        """Called when an arrival, a departure or a handover has changed the state."""

    def check_event(self, before, after, changes):
        """Called for each event that a member applies."""

    def check_traffic(self, process, message):
        """Called with the bytes that a process receives."""


def script_for(game):
    return import_module(f"tests.simulation.games.{game}").SCRIPT
