"""Mazewar's board. Where the host hides opponents, a page is sent only those that are in sight."""

from collections.abc import Container, Mapping
from typing import Any, cast

from qtgames.client.colours import colours_of
from qtgames.client.mazewar import narration
from qtgames.client.mazewar.motion import Kind, degrees
from qtgames.client.mazewar.sight import cells_in_sight, next_followed, viewer_seat
from qtgames.client.membership import Membership
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.maze import Cell
from qtgames.games.mazewar.rules.state import (
    KEY_RATE,
    LEFT,
    RELOAD_TICKS,
    RIGHT,
    Casualty,
    MazeState,
)
from qtgames.games.values import Key, Phase
from qtgames.web.boards.base import Board

_HITS_SHOWN = 4


class MazewarBoard(Board):
    script = "mazewar"
    has_move_list = False

    def __init__(self, member: Membership) -> None:
        super().__init__(member)
        self._followed: Key = ""
        self._hits: dict[Casualty, object] = {}
        self._settled: tuple[object, dict[str, object]] = (None, {})

    def parts(self) -> dict[str, object]:
        """From the member's copy, since a view for each frame would cost as much as the rest."""
        member = self.member
        state = cast(MazeState, member.copy.state)
        seat, maze = viewer_seat(state, member.me.key, self._followed), state.maze
        over = state.phase is Phase.OVER
        seen: Container[Cell] = maze.exits
        if seat is not None and state.options.hide_opponents:
            seen = cells_in_sight(
                state.walls, state.runners[seat].cell, state.runners[seat].heading
            )
        viewer = "" if seat is None else state.players[seat].name
        # Each is worded once, so turning round later does not show where it was.
        self._hits = {
            hit: self._hits.get(hit)
            or _hit(hit, member.view.me, hit.victim == viewer or hit.cell in seen)
            for hit in state.casualties[-_HITS_SHOWN:]
        }
        return {
            **self._seldom_changing(state),
            "viewer": viewer,
            "figures": [
                (number, *one.cell, int(degrees(one.heading)), one.tally.deaths)
                for number, one in enumerate(state.runners)
                if number == seat or one.cell in seen
            ],
            "shots": [
                (one.number, one.owner, *one.cell, int(degrees(one.heading)))
                for one in state.projectiles
                if one.owner == seat or one.cell in seen
            ],
            "ticks": state.ticks,
            "reload": 0 if seat is None else state.runners[seat].reload,
            "hits": list(self._hits.values()),
            "goal": narration.goal(state),
            "result": member.view.status if over else "",
            "spoken": "" if over or seat is None else narration.surroundings(state, seat),
        }

    async def answer(self, question: Mapping[str, Any]) -> None:
        """A watcher asks to follow another player."""
        view, turn = self.member.view, question.get("follow")
        if turn not in (LEFT, RIGHT):
            raise Refused(_("A watcher follows the player to the left or to the right."))
        if (seat := viewer_seat(view.state, view.key, self._followed)) is not None:
            self._followed = next_followed(view.state, seat, turn)

    def _seldom_changing(self, state: MazeState) -> dict[str, object]:
        causes = state.number, state.walls, state.options, state.players, self.member.copy.members
        if causes != self._settled[0]:
            view = self.member.view
            maze = {
                "round": state.number,
                "walls": state.walls,
                "hidden": state.options.hide_opponents,
                "tickMs": state.options.tick_ms,
                "reloadTicks": RELOAD_TICKS,
                "rate": KEY_RATE._asdict(),
            }
            seats = [(player.name, Kind.of(player, view.key).value) for player in state.players]
            colours = list(colours_of(view.members).items())
            self._settled = causes, {"maze": maze, "seats": seats, "colours": colours}
        return self._settled[1]


def _hit(hit: Casualty, me: str, in_sight: bool) -> object:
    return {
        "number": hit.number,
        "victim": hit.victim,
        "cell": hit.cell if in_sight else None,
        "pieces": narration.hit_pieces(hit),
        "news": narration.news(hit, me),
    }
