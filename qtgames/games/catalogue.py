"""The one table that names the games. Reading it imports none of them.

Other packages add to it through the entry points ``qtgames.games`` (a ``GameEntry``, named by
the game's id) and ``qtgames.boards`` (a board widget class, named likewise).
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from qtgames.common.errors import Refused
from qtgames.common.i18n import _, again
from qtgames.common.loading import BrokenPlugin, entry_points, load

if TYPE_CHECKING:
    from qtgames.games.base import AnyGame

DEFAULT_GAME = "take4"


class GameEntry(NamedTuple):
    """A game. The strings are ``module:attribute`` paths, imported when first needed."""

    title: str
    blurb: str
    rules: str
    board: str = ""
    bot: str = ""
    engine_bot: str = ""
    """A bot that is built with a third argument: the command of another program to ask."""
    opponents: int = 1
    """How many bots *Play the computer* seats."""
    records: Mapping[str, str] = {}
    """A ``record.Format`` for each file suffix."""


# Plug-ins know it as ``qtgames.plugin.Entry``, so that is the name that it shows them.
GameEntry.__name__ = "Entry"


BUILT_IN: Mapping[str, GameEntry] = {
    "take4": GameEntry(
        _("Take 4"),
        _("No turns and any number of players. Whoever completes four in a row wins."),
        rules="qtgames.games.take4.rules:GAME",
        board="qtgames.ui.boards.take4:Take4Board",
        bot="qtgames.games.take4.bot:Take4Bot",
    ),
    "gomoku": GameEntry(
        _("Gomoku"),
        _("Two players take turns with black and white stones. Five in a row wins."),
        rules="qtgames.games.gomoku.rules:GAME",
        board="qtgames.ui.boards.gomoku:GomokuBoard",
        bot="qtgames.games.gomoku.bot.player:GomokuBot",
        engine_bot="qtgames.games.gomoku.gomocup.engine_bot:EngineBot",
        records={
            ".psq": "qtgames.games.gomoku.records.psq:FORMAT",
            ".sgf": "qtgames.games.gomoku.records.sgf:FORMAT",
        },
    ),
    "tictactoe": GameEntry(
        _("Tic-tac-toe"),
        _("Two players take turns with X and O. Three in a row wins."),
        rules="qtgames.games.tictactoe.rules:GAME",
        board="qtgames.ui.boards.tictactoe:TicTacToeBoard",
        bot="qtgames.games.tictactoe.bot:TicTacToeBot",
    ),
    "scrabble": GameEntry(
        _("Scrabble"),
        _("One to six players build crosswords from a rack of seven tiles."),
        rules="qtgames.games.scrabble.rules.game:GAME",
        board="qtgames.ui.boards.scrabble:ScrabbleBoard",
        bot="qtgames.games.scrabble.bot.player:ScrabbleBot",
        records={".gcg": "qtgames.games.scrabble.records.gcg:FORMAT"},
    ),
    "mazewar": GameEntry(
        _("Mazewar"),
        _("Up to eight players and robots hunt each other through a maze, in real time."),
        rules="qtgames.games.mazewar.rules.game:GAME",
        board="qtgames.ui.boards.mazewar:MazewarBoard",
        bot="qtgames.games.mazewar.bot:Robot",
        opponents=3,
    ),
}


@cache
def all_games() -> Mapping[str, GameEntry]:
    """With other packages' games, which takes a while to find."""
    games = dict(BUILT_IN)
    boards = entry_points("qtgames.boards")
    for game, path in entry_points("qtgames.games").items():
        if game not in games:
            with suppress(BrokenPlugin):
                found = _plugged_in(path)
                games[game] = found._replace(board=boards.get(game, found.board))
    return games


def _plugged_in(path: str) -> GameEntry:
    """With its rules tried at once, so that every game on offer can be played."""
    from qtgames.games.base import Game

    found: GameEntry = load(path, kind=GameEntry)
    load(found.rules, kind=Game)
    return found


def entry(game: str) -> GameEntry:
    found = BUILT_IN.get(game) or all_games().get(game)
    if found is None and (path := entry_points("qtgames.games").get(game)):
        return _plugged_in(path)  # It raises the reason why the game was left out.
    if found is None:
        raise Refused(
            _("This qtgames has no game called “{game}”. It has: {known}.").format(
                game=game, known=", ".join(all_games())
            )
        )
    return found


def title(game: str) -> str:
    """Also for a game that someone else is playing and this computer lacks."""
    found = BUILT_IN.get(game) or all_games().get(game)
    return again(found.title) if found else game


def load_game(game: str) -> AnyGame:
    rules: AnyGame = load(entry(game).rules)
    return rules


def merges_by_name(game: str) -> bool:
    """Whether two sessions of one name become one. Turn-based games never do."""
    from qtgames.games.values import Pace

    return (game in BUILT_IN or game in all_games()) and load_game(game).pace is not Pace.TURNS
