"""Putting players into the maze and taking them out of it."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from qtgames.games.mazewar.rules.maze import HEADINGS, Cell, Heading, generate
from qtgames.games.mazewar.rules.state import (
    REMEMBERED_ABSENTEES,
    Absentee,
    HitTally,
    MazeOptions,
    MazeState,
    Runner,
)
from qtgames.games.values import Phase, Player


def free_place(state: MazeState, rng: Random) -> tuple[Cell, Heading]:
    """An empty cell, facing along a corridor. A maze too crowded for that gives up a projectile."""
    exits = state.maze.exits
    runners = {runner.cell for runner in state.runners}
    projectiles = {projectile.cell for projectile in state.projectiles}
    unmanned = [cell for cell in exits if cell not in runners]
    cell = rng.choice([cell for cell in unmanned if cell not in projectiles] or unmanned)
    return cell, rng.choice(list(exits[cell]) or HEADINGS)


def first_round(options: MazeOptions, rng: Random) -> MazeState:
    walls = generate(options.width, options.height, rng)
    return MazeState(options=options, walls=walls, phase=Phase.PLAYING, number=1)


def next_round(state: MazeState, options: MazeOptions, rng: Random) -> MazeState:
    """A new maze, with the same players and no scores."""
    empty = replace(
        first_round(options, rng), number=state.number + 1, ticks=state.ticks, fired=state.fired
    )
    return reseated(empty, state.players, rng)


def reseated(state: MazeState, seated: Sequence[Player], rng: Random) -> MazeState:
    if set(state.players) == set(seated):
        return state
    state = _without_the_departed(state, seated)
    for player in seated:
        if state.seat_of(player.key) is None:
            state = _with_newcomer(state, player, rng)
    return state


def _without_the_departed(state: MazeState, seated: Sequence[Player]) -> MazeState:
    here = {player.key: player for player in seated}
    staying = [seat for seat, player in enumerate(state.players) if player.key in here]
    departed = (
        Absentee(player.key, runner.tally)
        for player, runner in zip(state.players, state.runners, strict=True)
        if player.key not in here and not player.bot and runner.tally != HitTally()
    )
    return replace(
        state,
        players=tuple(here[state.players[seat].key] for seat in staying),
        runners=tuple(state.runners[seat] for seat in staying),
        projectiles=tuple(
            replace(one, owner=staying.index(one.owner))
            for one in state.projectiles
            if one.owner in staying
        ),
        absentees=(*state.absentees, *departed)[-REMEMBERED_ABSENTEES:],
    )


def _with_newcomer(state: MazeState, player: Player, rng: Random) -> MazeState:
    cell, heading = free_place(state, rng)
    tally = next((one.tally for one in state.absentees if one.key == player.key), HitTally())
    return replace(
        state,
        players=(*state.players, player),
        runners=(*state.runners, Runner(cell, heading, tally=tally)),
        projectiles=tuple(one for one in state.projectiles if one.cell != cell),
        absentees=tuple(one for one in state.absentees if one.key != player.key),
    )
