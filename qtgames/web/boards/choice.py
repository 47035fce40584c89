"""Which board a game gets."""

from qtgames.client.membership import Membership
from qtgames.common.loading import load
from qtgames.games.duel.state import DuelState
from qtgames.web.boards.base import Board
from qtgames.web.boards.pieces import DuelBoard

_BUILT_IN = {
    "take4": "qtgames.web.boards.pieces:Take4Board",
    "gomoku": "qtgames.web.boards.pieces:GomokuBoard",
    "scrabble": "qtgames.web.boards.scrabble:ScrabbleBoard",
    "mazewar": "qtgames.web.boards.mazewar:MazewarBoard",
}


def board_for(member: Membership) -> Board:
    if path := _BUILT_IN.get(member.game.id):
        board: Board = load(path)(member)
        return board
    return DuelBoard(member) if isinstance(member.view.state, DuelState) else Board(member)
