"""Games written into the history as members would leave them, with no session around them."""

import os
from hashlib import sha256

import msgspec

from qtgames.games.gomoku.rules import GAME as GOMOKU
from qtgames.games.tictactoe.rules import GAME as TICTACTOE
from qtgames.session.state import Member, SessionState, Stamp
from qtgames.storage import history
from qtgames.storage.saves import SavedGame
from tests.games.table import Play, Player

LONG_AGO_S = 1_700_000_000
FIRST_WINS = "a1 b1 a2 b2 a3"
SECOND_WINS = "a1 b1 a2 b2 c3 b3"
DRAW = "a1 b2 c3 b1 b3 a3 c1 c2 a2"


def player(name):
    return Player(sha256(name.encode()).hexdigest()[:32], name, name.startswith("Computer"))


def duel(moves, first="Alice", second="Bob", *, gomoku=False):
    play = Play(GOMOKU if gomoku else TICTACTOE, player(first), player(second))
    for number, move in enumerate(moves.split()):
        play.move((first, second)[number % 2], move)
    return play


def keep(play, *owners, instance="a" * 16, number=1, at_s=LONG_AGO_S, name="Friday", **more):
    """A file for each owner. ``more`` are fields of ``SavedGame``. Gives the last one's path."""
    state = msgspec.structs.replace(play.state, number=number)
    members = [Member(p.key, p.name, True, level="hard" if p.bot else None) for p in state.players]
    moves = len(play.game.moves(state))
    copy = SessionState(
        **{"name": name, "game": play.game.id, "protocol": 1, "rules": 1, "started_ms": 0},
        instance=instance,
        state=state,
        progress=moves,
        lineage=(Stamp(1, moves),),
        members=tuple(members),
    )
    for owner in map(player, owners or ["Alice"]):
        who = {"player": owner.name, "key": owner.key, "address": "p2p", "secure": False}
        saved = SavedGame(saved_ms=at_s * 1000, copy=copy, **who, **more)
        folder = history.folder() / ("unfinished" if history.can_continue(saved) else "")
        folder.mkdir(parents=True, exist_ok=True)
        aside = f"-{saved.saved_ms}" if saved.replaced else ""
        path = folder / f"{instance}-{owner.key[:8]}-{number}{aside}.qtgame"
        path.write_bytes(msgspec.json.encode(saved))
        os.utime(path, (at_s, at_s))
    return path
