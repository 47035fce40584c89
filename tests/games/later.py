"""Gomoku as a later qtgames might have it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from qtgames.games.gomoku.rules import Gomoku, GomokuOptions, GomokuState
from qtgames.games.squares import Square


class LaterOptions(GomokuOptions, frozen=True, kw_only=True):
    opening: Annotated[Literal["free", "swap"], Meta(extra={"since": 2})] = "free"
    clock_s: Annotated[int, Meta(ge=0, le=9_999, extra={"since": 2})] = 3_600
    motto: Annotated[str, Meta(extra={"since": 2})] = "play well"
    handicaps: Annotated[dict[str, int], Meta(extra={"since": 3})] = {}  # noqa: RUF012


class LaterState(GomokuState, frozen=True, kw_only=True):
    options: LaterOptions = LaterOptions()


class WithOptions(Gomoku):
    """Plays version 1 as it is."""

    rules_version = 3
    state_type = LaterState

    def setup(self, options, rng):
        return LaterState(options=options, size=options.size, exact_five=options.exact_five)


class Raised(Gomoku):
    """Plays only its own version, whose state is no different."""

    rules_version = oldest_rules = 2


class RenamedState(LaterState, frozen=True, kw_only=True):
    placed: tuple[Square, ...] = field(default=(), name="stones")


class WithSteps(WithOptions):
    """Version 2 called the stones ``moves``, and version 3 calls them ``stones``."""

    oldest_rules = 3
    state_type = RenamedState

    def upgrade(self, state, version):
        old, new = {1: ("placed", "moves"), 2: ("moves", "stones")}[version]
        state[new] = state.pop(old)
        return state


def install(monkeypatch, kind):
    game = kind()
    monkeypatch.setattr("qtgames.games.gomoku.rules.GAME", game)
    return game
