"""Which commands a table offers now. The referee still judges each one that is sent."""

from enum import Enum, auto
from typing import NamedTuple

from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.review.fair_play import fair_hints
from qtgames.client.review.game_review import has_review
from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.catalogue import entry
from qtgames.games.values import Pace, Phase
from qtgames.session.fixtures import may_chat
from qtgames.session.state import free_seats, needed
from qtgames.transports.base import Feature


class Command(Enum):
    SAVE = auto()
    LOAD = auto()
    EXPORT = auto()
    START = auto()
    STOP = auto()
    END_GAME = auto()
    """``STOP``, in a game that nothing else ends."""
    SIT = auto()
    STAND = auto()
    REMATCH = auto()
    REVIEW = auto()
    ANOTHER_GAME = auto()
    RESIGN = auto()
    QUIT_MATCH = auto()
    TAKE_BACK = auto()
    HINT = auto()
    ADD_BOT = auto()
    """At the usual level."""
    CHOOSE_BOT = auto()
    ADD_PLAYER = auto()
    INVITE = auto()
    """Someone nearby, or by copying an invitation."""
    INVITE_PHONE = auto()
    OPTIONS = auto()
    PAUSE = auto()
    ALLOW_CHAT = auto()
    KICK = auto()


_IN_A_TOURNAMENT = {Command.RESIGN, Command.EXPORT, Command.REVIEW}


class Availability(NamedTuple):
    visible: bool
    enabled: bool
    checked: bool = False
    """For a command that is a switch."""


class BoardButtons(Enum):
    """Which of the game's own buttons a screen shows."""

    NONE = auto()
    ENABLED = auto()
    ALL = auto()
    """Also those that wait for the player's turn, so that they keep their places."""


class Leaving(Enum):
    """What has to be settled before those at a screen leave."""

    FREELY = auto()
    ENDS_MATCH = auto()
    DISCARDS_GAME = auto()
    """Nothing has happened that is worth continuing, so the game should be stopped."""
    KEEP_SEAT_OR_RESIGN = auto()


def available_commands(
    local: LocalPlayers, *, has_takeback: bool, selected: str | None = None
) -> dict[Command, Availability]:
    """``selected`` is the member whom ``KICK`` would remove."""
    member = local.active
    game, copy, view = member.game, member.copy, member.view
    features, traits = member.features, member.traits
    live, turns = not local.first.gone, game.pace is Pace.TURNS
    has_games, realtime = game.pace is not Pace.FREE, game.pace is Pace.REALTIME
    managed = live and Feature.CREATE in features
    hosting = managed and local.host is not None and not member.cut_off
    deciding = managed and local.decider is not None
    playing = live and member.is_playing
    running, seated = copy.state.phase is Phase.PLAYING, view.me in view.seats
    room = live and has_free_seat(member)
    has_bot = bool(entry(game.id).bot) and Feature.BOTS in features
    others_can_come = not traits.in_process and Feature.CREATE in features
    asked = any(one.wants_rematch and one.key == member.me.key for one in copy.members)
    decider = local.decider.view.me if local.decider else None
    endless = game.ends_only_when_stopped(copy.state)
    offers: dict[Command, tuple[bool, ...]] = {
        Command.SAVE: (True, hosting),
        Command.LOAD: (True, hosting and not (turns and running)),
        Command.EXPORT: (bool(entry(game.id).records), copy.state.phase is not Phase.WAITING),
        Command.START: (has_games, hosting and member.can_start),
        Command.STOP: (has_games and not endless, deciding and running),
        Command.END_GAME: (endless, deciding and running),
        Command.SIT: (True, room and not seated),
        Command.STAND: (Feature.WATCH in features, live and seated and not playing),
        Command.REMATCH: (
            has_games,
            managed and view.over and (member.can_start if hosting else not asked),
        ),
        Command.REVIEW: (view.over and has_review(game.id), view.over),
        Command.ANOTHER_GAME: (Feature.CREATE in features, hosting and not (turns and running)),
        Command.RESIGN: (turns, playing),
        Command.QUIT_MATCH: (traits.single_match, live),
        Command.TAKE_BACK: (
            has_takeback,
            playing and not view.paused and Feature.TAKEBACK in features and bool(view.last_move),
        ),
        Command.HINT: hint_availability(member),
        Command.ADD_BOT: (has_bot and (room or not turns), hosting and room),
        Command.CHOOSE_BOT: (True, hosting and room and has_bot),
        Command.ADD_PLAYER: (
            not realtime and Feature.WATCH in features and (room or view.paused),
            live,
        ),
        Command.INVITE: (others_can_come, live),
        Command.INVITE_PHONE: (member.can_seat_guests, live),
        Command.OPTIONS: (bool(view.options), hosting and game.can_configure(copy.state)),
        Command.PAUSE: (
            traits.in_process and has_games,
            hosting and (running or copy.held),
            copy.held,
        ),
        Command.ALLOW_CHAT: (True, hosting and has_chat(local), copy.chat and has_chat(local)),
        Command.KICK: (True, deciding and selected not in (None, decider)),
    }
    if copy.fixture:
        offers |= dict.fromkeys(offers.keys() - _IN_A_TOURNAMENT, (False, False))
    return {command: Availability(*offer) for command, offer in offers.items()}


def hint_availability(member: Membership) -> Availability:
    """Only against the computer, and only in the member's own turn."""
    game, view = member.game, member.view
    has_bot = bool(entry(game.id).bot) and Feature.BOTS in member.features
    only_bots = all(one.level for one in member.copy.seated if one.key != member.me.key)
    may_move = view.me in view.seats and (view.turn == view.me or game.pace is not Pace.TURNS)
    visible = has_bot and game.pace is not Pace.REALTIME and only_bots and not member.copy.fixture
    return Availability(visible and game.allows_hints(view.state), may_move and not member.gone)


async def hint_for(member: Membership) -> tuple[Hint, ...]:
    """For a caller who may not have looked at ``hint_availability``."""
    offered = hint_availability(member)
    if not member.game.allows_hints(member.copy.state):
        raise Refused(_("There are no hints in a game with challenges."))
    if not offered.visible:
        raise Refused(_("Hints are only for board games against the computer."))
    if not offered.enabled:
        raise Refused(_("There are hints only when it is your turn."))
    return await fair_hints(member)


def has_free_seat(member: Membership) -> bool:
    return free_seats(member.game, member.copy, limits.SERVER_MEMBERS) > 0


def has_chat(local: LocalPlayers) -> bool:
    return Feature.CHAT in local.first.features


def why_no_chat(local: LocalPlayers) -> str:
    """Empty if a message can be sent."""
    first = local.first
    if not has_chat(local):
        return _("No chat here")
    if first.gone:
        return _("Session ended")
    if not may_chat(first.copy, first.me.key):
        return _("Watchers chat after the game")
    return "" if first.copy.chat else _("Chat is off")


def board_buttons(local: LocalPlayers, *, has_hosts_moves: bool) -> BoardButtons:
    member, view = local.active, local.active.view
    seated = view.me in view.seats
    if local.first.gone or not (seated or (has_hosts_moves and local.host is not None)):
        return BoardButtons.NONE
    if member.is_playing or (seated and member.game.pace is not Pace.TURNS):
        return BoardButtons.ALL
    return BoardButtons.ENABLED


def leaving(local: LocalPlayers) -> Leaving:
    first = local.first
    if first.traits.single_match:
        return Leaving.FREELY if first.gone else Leaving.ENDS_MATCH
    playing = needed(first.game, first.copy)
    if not any(member.me.key in playing and not member.gone for member in local.members):
        return Leaving.FREELY
    if first.traits.in_process and not first.game.moves(first.copy.state):
        return Leaving.DISCARDS_GAME
    return Leaving.KEEP_SEAT_OR_RESIGN
