"""What the referee announces, and what each announcement does to the state."""

from functools import lru_cache
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from qtgames.games.mazewar.rules import projectiles
from qtgames.games.mazewar.rules.maze import Cell, Heading, beside, turned
from qtgames.games.mazewar.rules.state import (
    BACK,
    FIRE,
    FORWARD,
    LEFT,
    RELOAD_TICKS,
    REMEMBERED_HITS,
    RIGHT,
    Casualty,
    MazeSeat,
    MazeState,
    Runner,
)
from qtgames.games.values import Phase


class Turned(Struct, frozen=True, array_like=True, tag="turn"):
    seat: MazeSeat
    right: bool


class Stepped(Struct, frozen=True, array_like=True, tag="step"):
    seat: MazeSeat
    forward: bool


class Fired(Struct, frozen=True, array_like=True, tag="fire"):
    seat: MazeSeat


class Ticked(Struct, frozen=True, array_like=True, tag="tick"):
    pass


class Hit(Struct, frozen=True, array_like=True, tag="hit"):
    """The victim is vaporised and reappears, in one event, so that nobody is ever nowhere."""

    shooter: MazeSeat
    victim: MazeSeat
    at: Cell
    reappears: Cell
    heading: Heading


class RoundEnded(Struct, frozen=True, array_like=True, tag="end"):
    pass


MazeEvent = Turned | Stepped | Fired | Ticked | Hit | RoundEnded


@lru_cache(maxsize=8)  # A computer with many guests applies each event once for each.
def apply(state: MazeState, event: MazeEvent) -> MazeState:
    match event:
        case Turned(seat, right):
            runner = state.runners[seat]
            runner = replace(runner, heading=turned(runner.heading, 1 if right else -1))
            return replace(
                state, runners=_with(state, {seat: runner}), last_move=RIGHT if right else LEFT
            )
        case Stepped(seat, forward):
            runner = state.runners[seat]
            runner = replace(runner, cell=beside(runner.cell, stride(runner, forward=forward)))
            return replace(
                state, runners=_with(state, {seat: runner}), last_move=FORWARD if forward else BACK
            )
        case Fired(seat):
            return _fired(state, seat)
        case Ticked():
            return _ticked(state)
        case Hit():
            return _hit(state, event)
        case RoundEnded():
            runners = tuple(replace(runner, reload=0) for runner in state.runners)
            return replace(
                state, phase=Phase.OVER, runners=runners, projectiles=(), winners=state.leaders
            )
    assert_never(event)


def stride(runner: Runner, *, forward: bool) -> Heading:
    return runner.heading if forward else turned(runner.heading, 2)


def _fired(state: MazeState, seat: int) -> MazeState:
    runner = state.runners[seat]
    tally = replace(runner.tally, shots=runner.tally.shots + 1)
    return replace(
        state,
        runners=_with(state, {seat: replace(runner, reload=RELOAD_TICKS, tally=tally)}),
        projectiles=projectiles.launch(state, seat).projectiles,
        fired=state.fired + 1,
        last_move=FIRE,
    )


def _ticked(state: MazeState) -> MazeState:
    return replace(
        state,
        runners=tuple(replace(r, reload=r.reload - 1) if r.reload else r for r in state.runners),
        projectiles=projectiles.advance(state).projectiles,
        ticks=state.ticks + 1,
        elapsed_ms=state.elapsed_ms + state.options.tick_ms,
    )


def _hit(state: MazeState, hit: Hit) -> MazeState:
    shooter, victim = state.runners[hit.shooter], state.runners[hit.victim]
    shooter = replace(shooter, tally=replace(shooter.tally, hits=shooter.tally.hits + 1))
    tally = replace(victim.tally, deaths=victim.tally.deaths + 1)
    victim = Runner(hit.reappears, hit.heading, victim.reload, tally)
    names = state.players[hit.shooter].name, state.players[hit.victim].name
    casualty = Casualty(state.casualty_count + 1, *names, hit.at)
    return replace(
        state,
        runners=_with(state, {hit.shooter: shooter, hit.victim: victim}),
        projectiles=tuple(p for p in state.projectiles if p.cell not in (hit.at, hit.reappears)),
        casualties=(*state.casualties, casualty)[-REMEMBERED_HITS:],
    )


def _with(state: MazeState, changed: dict[int, Runner]) -> tuple[Runner, ...]:
    runners = list(state.runners)
    for seat, runner in changed.items():
        runners[seat] = runner
    return tuple(runners)
