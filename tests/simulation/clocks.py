"""The game clock, checked against the simulation's own time, which no member can read."""

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.client.view import clocks_in
from qtgames.games.clocks import clocks_of
from qtgames.games.values import Phase
from qtgames.session.state import paused
from tests.simulation.timeline import require

_FAST = 1.03
"""No member's clock gains more than this on the true time."""
_SLACK_S = 0.01
_APART_S = 1.5
"""How far two screens may differ: an event's delay, and the drift since it."""


def clock_options(rng):
    return {"clock_seconds": rng.choice((0, 6, 20, 600)), "increment_seconds": rng.choice((0, 1))}


def timeless(copy):
    """Without what a snapshot brings up to date between events."""
    return replace(copy, clock_ms=None, running_ms=UNSET)


class ClockAudit:
    def __init__(self, world):
        self._world, self._game = world, world.game
        self._reached_s = {}
        """For each position, since when the time on the clock has gone uncharged."""

    def announced(self, before, after):
        """A change charges only the player on the clock, and only for time that has passed."""
        now_s = self._world.timeline.now_s
        self._reached_s.setdefault(after.stamp, now_s)
        if (clocks := clocks_of(after.state)) is None or after.stamp == before.stamp:
            return
        follows = self._world.witness.descends(after.stamp, before.stamp)
        if not follows or before.state.number != after.state.number:
            return
        was, now = (_left_s(copy.state) for copy in (before, after))
        turn = self._game.summary(before.state).turn
        since_s = self._reached_s.get(before.stamp, 0)
        if was == now and turn == self._game.summary(after.state).turn:
            self._reached_s[after.stamp] = since_s
        passed_s = (now_s - since_s) * _FAST
        for name in was.keys() & now.keys():
            least_s, most_s = (-passed_s, clocks.increment_ms / 1000) if name == turn else (0, 0)
            fair = least_s - _SLACK_S <= now[name] - was[name] <= most_s + _SLACK_S
            require(fair, f"the clock of {name} went from {was[name]} to {now[name]}")
        self._world.count["clocks charged"] += was != now
        ended = (before.state.phase, after.state.phase) == (Phase.PLAYING, Phase.OVER)
        self._world.count["out of time"] += ended and min(now.values()) <= 0

    def check_screens(self, members):
        """Everyone at one position is shown the same times."""
        shown = {}
        for process in members:
            if process.replica.in_step and clocks_of(process.copy.state):
                copy = process.replica.copy_at(process.now_s)
                mine = clocks_in(self._game, copy)
                theirs = shown.setdefault((copy.instance, copy.seq), mine)
                most_s = _SLACK_S if paused(self._game, copy) else _APART_S
                agree = all(abs(mine[name] - theirs[name]) <= most_s for name in mine)
                require(agree, f"{process} is shown the clocks {mine}, and another {theirs}")
                self._world.count["clocks compared"] += mine is not theirs


def _left_s(state):
    seats = zip(state.players, state.clocks.left_ms, strict=True)
    return {player.name: left_ms / 1000 for player, left_ms in seats}
