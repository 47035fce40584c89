"""The little that the history shows and counts of one saved game."""

from __future__ import annotations

from hashlib import sha256
from typing import TYPE_CHECKING

from msgspec import Struct

from qtgames.client.ending import tally_text
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import load_game
from qtgames.games.values import Key, Pace, Phase, Player, Summary
from qtgames.session.fixtures import shown_name
from qtgames.session.state import wins
from qtgames.storage import history
from qtgames.storage.saves import SavedGame

if TYPE_CHECKING:
    from qtgames.games.scrabble.rules.state import ScrabbleState

VERSION = 1
"""Raise it when a saved game would give another digest, so that indexes are made afresh."""


class Finish(Struct, frozen=True, array_like=True, gc=False):
    """How one player came out of a game."""

    key: Key
    name: str
    level: str = ""
    """A bot's."""
    rank: tuple[int, ...] = ()
    """The greater did better."""
    score: int | None = None
    """In a game of Scrabble that they played to its end."""
    word: str = ""
    word_points: int = 0


class Digest(Struct, frozen=True, array_like=True, gc=False):
    game: str
    session: str
    instance: str
    number: int
    progress: int
    saved_ms: int
    owner: str
    owner_key: Key
    set_aside: str
    """Names the position, if the game was set aside."""
    over: bool
    can_continue: bool
    played: bool
    decided: bool
    """It is turn-based, and ended in a win or a draw."""
    result: str
    players: tuple[Finish, ...]
    fingerprint: str
    """Of the moves, where chance makes sure that no other game has the same."""


def digest_of(saved: SavedGame) -> Digest:
    copy, game = saved.copy, load_game(saved.copy.game)
    state, summary = copy.state, game.summary(copy.state)
    over = state.phase is Phase.OVER
    ended = over and game.pace is Pace.TURNS
    decided = ended and bool(summary.winners or game.record(state).winner == "draw")
    players = [
        Finish(one.key, one.name, _level(saved, one), (int(one.name in summary.winners),))
        for one in state.players or [member.player for member in copy.seated]
    ]
    fingerprint = ""
    if decided and copy.game == "scrabble":
        players, fingerprint = _with_scores(state, players)  # type: ignore[arg-type]
    return Digest(
        game=copy.game,
        session=shown_name(copy),
        instance=copy.instance,
        number=state.number,
        progress=copy.progress,
        saved_ms=saved.saved_ms,
        owner=saved.player,
        owner_key=saved.key,
        set_aside=f"{copy.stamp.reign} {copy.stamp.changes}" if saved.replaced else "",
        over=over,
        can_continue=history.can_continue(saved),
        played=bool(decided or any(summary.scores.values()) or game.moves(state)),
        decided=decided,
        result=str(_result(saved, game, summary)),
        players=tuple(players),
        fingerprint=fingerprint,
    )


def _level(saved: SavedGame, player: Player) -> str:
    member = saved.copy.member(player.key)
    return (member and member.level) or ("unknown" if player.bot else "")


def _result(saved: SavedGame, game: AnyGame, summary: Summary) -> str:
    if history.can_continue(saved):
        return _("Unfinished")
    if saved.replaced:
        return _("Set aside: {status}").format(status=summary.status)
    # Someone alone in a maze has a status that invites others in.
    alone = game.pace is Pace.REALTIME and len(saved.copy.state.players) < 2
    if not summary.winners and (game.pace is Pace.FREE or alone):
        return tally_text(wins(game, saved.copy)) or _("No winner")
    return summary.status


def _with_scores(state: ScrabbleState, players: list[Finish]) -> tuple[list[Finish], str]:
    plays = [turn for turn in state.turns if turn.kind == "play" and turn.words]
    scored = []
    for seat, one in enumerate(players):
        stayed, score = seat in state.active, state.scores[seat]
        best = max((p for p in plays if p.seat == seat), key=lambda p: p.points, default=None)
        rank = (1, score) if stayed else (0,)
        final = score if stayed and state.ending in ("out", "scoreless") else None
        word, points = (best.words[0], best.points) if best else ("", 0)
        scored.append(Finish(one.key, one.name, one.level, rank, final, word, points))
    moves = " ".join(turn.move for turn in plays)
    return scored, sha256(moves.encode()).hexdigest()[:16] if len(plays) > 1 else ""
