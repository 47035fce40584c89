"""Why a game cannot be put back on a server that has lost it.

The server says this for older clients, and a client says it for older servers.
"""

from qtgames.common.errors import NameTaken
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.session.state import SessionState, unfinished


def lost_game(game: AnyGame, copy: SessionState) -> NameTaken:
    if unfinished(game, copy):
        sentence = _(
            "The server no longer has this game, and another session is now called “{name}”. "
            "Your game is kept under Continue, and can go on once that name is free."
        )
    else:
        sentence = _(
            "The server no longer has this session, and another is now called “{name}”. "
            "Yours can go on once that name is free."
        )
    return NameTaken(sentence.format(name=copy.name))
