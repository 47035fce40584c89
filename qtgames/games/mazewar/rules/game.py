"""The rules of Mazewar. Moves are judged as they arrive; only projectiles wait for the tick."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.base import Game
from qtgames.games.mazewar.rules import events, projectiles, seating, wording
from qtgames.games.mazewar.rules.events import (
    Fired,
    Hit,
    MazeEvent,
    RoundEnded,
    Stepped,
    Ticked,
    Turned,
)
from qtgames.games.mazewar.rules.maze import Cell
from qtgames.games.mazewar.rules.projectiles import Strike
from qtgames.games.mazewar.rules.state import (
    FIRE,
    FORWARD,
    KEY_RATE,
    LEFT,
    MOVES,
    RIGHT,
    SEATS,
    MazeOptions,
    MazeState,
)
from qtgames.games.values import Deadline, Pace, Phase, Place, Player, RefereeContext, Summary

PROJECTILE = "*"
_WITHIN_A_ROUND = ("robots", "tick_ms", "hide_opponents")


class Mazewar(Game[MazeState, MazeEvent]):
    id = "mazewar"
    rules_version = 2
    oldest_rules = 1
    pace = Pace.REALTIME
    state_type = MazeState
    event_type = MazeEvent
    move_rate = KEY_RATE
    bot_name = _("Robot")

    # Playing

    def setup(self, options: MazeOptions, rng: Random) -> MazeState:
        return seating.first_round(options, rng)

    def judge(
        self, state: MazeState, table: RefereeContext, player: Player, move: str
    ) -> Sequence[MazeEvent]:
        seat, word = state.seat_of(player.key), move.strip().lower()
        if word not in MOVES:
            raise IllegalMove(_("A move is one of: {moves}.").format(moves=", ".join(MOVES)))
        if seat is None:
            raise IllegalMove(_("You are watching this game."))
        if state.phase is not Phase.PLAYING:
            raise IllegalMove(_("This round is over. The host can start the next one."))
        if word in (LEFT, RIGHT):
            return [Turned(seat, right=word == RIGHT)]
        if word != FIRE:
            return _step(state, seat, table.rng, forward=word == FORWARD)
        if state.runners[seat].reload:
            raise IllegalMove(_("You are still reloading."))
        return _follow(state, Fired(seat), projectiles.launch(state, seat).strikes, table.rng)

    def apply(self, state: MazeState, event: MazeEvent) -> MazeState:
        return events.apply(state, event)

    def deadline(self, state: MazeState) -> Deadline | None:
        if state.phase is not Phase.PLAYING:
            return None
        return Deadline((state.number, state.ticks), state.options.tick_ms / 1000)

    def wake(self, state: MazeState, table: RefereeContext) -> Sequence[MazeEvent]:
        return _follow(state, Ticked(), projectiles.advance(state).strikes, table.rng)

    # Seats and rounds

    def capacity(self, state: MazeState) -> int:
        return SEATS

    def house_bots(self, state: MazeState) -> int:
        return state.options.robots

    def reseat(self, state: MazeState, table: RefereeContext) -> MazeState:
        # Two copies of a session that merge can bring more seated members than there are seats.
        seated = sorted(table.seated, key=lambda player: state.seat_of(player.key) is None)
        return seating.reseated(state, seated[:SEATS], table.rng)

    def begin(self, state: MazeState, table: RefereeContext) -> MazeState:
        if state.phase is Phase.PLAYING:
            raise Refused(_("A round is being played."))
        return seating.next_round(state, state.options, table.rng)

    def stop(self, state: MazeState, table: RefereeContext) -> MazeState:
        if state.phase is not Phase.PLAYING:
            raise Refused(_("No round is being played."))
        return events.apply(state, RoundEnded())

    def configure(self, state: MazeState, options: MazeOptions, table: RefereeContext) -> MazeState:
        """A new size or a new goal begins a new round, since the old scores were not for it."""
        changed_in_play = {name: getattr(options, name) for name in _WITHIN_A_ROUND}
        if replace(state.options, **changed_in_play) == options:
            return replace(state, options=options)
        return seating.next_round(state, options, table.rng)

    def restore(self, state: MazeState, saved: MazeState, table: RefereeContext) -> MazeState:
        """Keys differ from session to session, so places and scores go by name."""
        here = {folded(player.name): player for player in table.seated}
        nobody = Player("", "", bot=True)
        players = tuple(here.pop(folded(player.name), nobody) for player in saved.players)
        options = replace(saved.options, robots=state.options.robots)
        restored = replace(saved, players=players, options=options, number=state.number + 1)
        return self.reseat(restored, table)

    # Showing

    def board(self, state: MazeState) -> tuple[str, ...]:
        lines = list(state.walls)
        marks = [(one.cell, PROJECTILE) for one in state.projectiles]
        for (column, row), mark in [*marks, *((r.cell, r.heading) for r in state.runners)]:
            x, y = 2 * column + 1, 2 * row + 1
            lines[y] = lines[y][:x] + mark + lines[y][x + 1 :]
        return tuple(lines)

    def summary(self, state: MazeState) -> Summary:
        runners = {p.name: runner for p, runner in zip(state.players, state.runners, strict=True)}
        return Summary(
            wording.status(state),
            last_move=state.last_move,
            winners=state.winners,
            scores={name: runner.tally.score for name, runner in runners.items()},
            positions={name: Place(*one.cell, one.heading) for name, one in runners.items()},
        )

    def notices(self, before: MazeState, after: MazeState) -> Sequence[str]:
        return wording.notices(before, after)


def _step(state: MazeState, seat: int, rng: Random, *, forward: bool) -> list[MazeEvent]:
    """A wall, another player or the player's own projectile is in the way, and nothing happens."""
    runner = state.runners[seat]
    cell = state.maze.ahead(runner.cell, events.stride(runner, forward=forward))
    if cell is None or state.seat_at(cell) is not None:
        return []
    projectile = state.projectile_at(cell)
    if projectile is None:
        return [Stepped(seat, forward)]
    if projectile.owner == seat:
        return []
    return _follow(state, _hit(state, Strike(projectile.owner, seat), cell, rng), (), rng)


def _follow(
    state: MazeState, cause: MazeEvent, strikes: Iterable[Strike], rng: Random
) -> list[MazeEvent]:
    """An event, with the hits that it brings about and the end of the round if that has come."""
    announced, state = [cause], events.apply(state, cause)
    for strike in strikes:
        announced.append(_hit(state, strike, state.runners[strike.victim].cell, rng))
        state = events.apply(state, announced[-1])
    if state.left_ms == 0 or 0 < state.options.score_limit <= state.best_score:
        announced.append(RoundEnded())
    return announced


def _hit(state: MazeState, strike: Strike, at: Cell, rng: Random) -> Hit:
    return Hit(strike.shooter, strike.victim, at, *seating.free_place(state, rng))


GAME = Mazewar()
