"""Play From Here: a new game against the computer, which begins at a position of an old one."""

from typing import Any

from msgspec.structs import replace

from qtgames.client.connection import LobbyConnection
from qtgames.client.membership import Membership
from qtgames.client.new_session import computer_game_name
from qtgames.client.replay import loose_copy
from qtgames.common.names import unused_name
from qtgames.games.catalogue import load_game
from qtgames.games.options import as_sent
from qtgames.games.values import Player, level_named
from qtgames.session.state import Member


async def play_from(
    lobby: LobbyConnection, game: str, state: Any, *, side: str, player: str, level: str
) -> Membership:
    """``player`` takes the seat of the one called ``side``. The state's secrets are in clear."""
    rules, names = load_game(game), [player]
    players = []
    for old in state.players:
        if old.name != side:
            names.append(unused_name(rules.bot_name, names))
        players.append(Player(old.key, player if old.name == side else names[-1], old.name != side))
    known = level_named(level)
    bots = tuple(Member(one.key, one.name, level=known) for one in players if one.bot)
    saved = loose_copy(rules, replace(state, players=tuple(players)), bots)
    name = computer_game_name(await lobby.sessions())
    member = await lobby.create(
        name, player, game=game, password="", options=as_sent(state.options)
    )
    try:
        await member.load(saved)
    except BaseException:
        await member.leave()
        raise
    return member
