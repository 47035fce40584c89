"""A guest's table, as the parts of a page. All of it comes from that guest's own view."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from qtgames.client.banner import banner_for
from qtgames.client.clock_faces import clock_faces
from qtgames.client.colours import initial_of
from qtgames.client.commands import BoardButtons, available_commands, board_buttons, why_no_chat
from qtgames.client.ending import ending_of
from qtgames.client.local_players import LocalPlayers
from qtgames.client.roster import roster_of
from qtgames.client.status import is_my_turn, status_text
from qtgames.client.update import Update
from qtgames.client.values import shown_name
from qtgames.common.asyncio_helpers import Alarm
from qtgames.games.catalogue import title
from qtgames.games.values import Pace
from qtgames.web.boards.choice import board_for
from qtgames.web.messages import AskBoard, Configure, Order, Play, Say, TableRequest
from qtgames.web.orders import carry_out, offers_of

_MOVES_LISTED = 250
_BLIP_S = 0.6
_REAL_TIME_SURROUNDINGS_S = 0.4
"""In a real-time game, what surrounds the board is worked out no more often than this."""


class Table:
    def __init__(self, local: LocalPlayers, wake: Callable[[], None]) -> None:
        self.local, self.member = local, local.first
        self._board = board_for(self.member)
        self._alarm = Alarm(wake)
        self._surroundings: dict[str, object] = {}
        self._fresh_until_s = 0.0
        self._lost_step_s: float | None = None

    @property
    def awaited(self) -> bool:
        """The game cannot go on until this guest does something."""
        view = self.member.view
        return self.member.is_playing and (is_my_turn(view) or bool(self._board.question(view)))

    def follow(self, update: Update) -> None:
        member = self.member
        if member.in_step or self._lost_step_s is None:
            self._lost_step_s = None if member.in_step else time.monotonic()
        if member.original_game.listing is not None:
            member.original_game.decline()  # Going back is for the computer that the guest is on.

    async def do(self, request: TableRequest) -> object:
        member = self.member
        match request:
            case Play(move=text, at=(reign, changes, seen)):
                move = member.move(text)
                stamp = move.stamp._replace(reign=reign, changes=changes)
                await member.send_move(replace(move, stamp=stamp, seen=min(seen, move.seen)))
                return None
            case AskBoard():
                return await self._board.answer(request.question)
            case Say():
                await member.say(request.text, request.to)
            case Configure():
                await member.configure(request.values)
            case Order():
                try:
                    return await carry_out(request, self.local)
                finally:
                    self._fresh_until_s = 0
        return None

    async def aclose(self) -> None:
        self._alarm.set(None)
        await self.local.leave()

    def parts(self) -> dict[str, object]:
        member, now_s = self.member, time.monotonic()
        if now_s >= self._fresh_until_s:
            self._surroundings = self._surroundings_now(now_s)
            if member.game.pace is Pace.REALTIME:
                self._fresh_until_s = now_s + _REAL_TIME_SURROUNDINGS_S
        else:
            self._alarm.set(self._fresh_until_s)
        board = {f"board.{name}": part for name, part in self._board.parts().items()}
        return {**self._surroundings, **board, "at": (*member.copy.stamp, member.copy.seq)}

    def _surroundings_now(self, now_s: float) -> dict[str, object]:
        local, member, board = self.local, self.member, self._board
        view, copy = member.view, member.copy
        roster, clocks = roster_of(view, copy, local.names), clock_faces(member)
        lost_s = self._lost_step_s
        out_of_step = lost_s is not None and now_s - lost_s > _BLIP_S
        banner = banner_for(local, board.question, out_of_step=out_of_step)
        wait_s = _BLIP_S if lost_s is not None and not out_of_step else clocks.change_in_s
        self._alarm.set(None if wait_s is None else now_s + wait_s + 0.02)
        commands = available_commands(local, has_takeback=board.has_takeback, selected="")
        moves = member.game.moves(copy.state)[-_MOVES_LISTED:] if board.has_move_list else ()
        ending = ending_of(view, roster)
        buttons = board_buttons(local, has_hosts_moves=bool(member.game.host_moves))
        return {
            "screen": "table",
            "table": {
                "instance": copy.instance,
                "name": shown_name(copy),
                "game": copy.game,
                "title": title(copy.game),
                "script": board.script,
                "me": view.me,
                "live": not member.gone,
                "paused": view.paused,
                "playing": member.is_playing,
                "buttons": buttons is not BoardButtons.NONE,
                "cutOff": member.cut_off,
            },
            "status": {"text": status_text(view), "mine": is_my_turn(view)},
            "players": [
                {
                    **one._asdict(),
                    "initial": initial_of(one.name),
                    "piece": board.piece(view, one.name),
                    "clocks": [face._asdict() for face in clocks.of(one.name, to_move=one.to_move)],
                }
                for one in roster
            ],
            "moves": [line._replace(text=board.listed_move(line.text)) for line in moves],
            "banner": {"text": banner.text, "offers": offers_of(banner, local)},
            "ending": ending and ending._asdict(),
            "commands": {
                command.name.lower(): offer.checked
                for command, offer in commands.items()
                if offer.visible and offer.enabled
            },
            "chat": {"others": local.others, "closed": why_no_chat(local)},
        }
