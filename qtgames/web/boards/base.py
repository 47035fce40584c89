"""What a table expects of a game's board. As it stands, it is the board of a game that has none."""

from collections.abc import Mapping
from typing import Any, ClassVar

from qtgames.client.membership import Membership
from qtgames.client.view import Question, View


class Board:
    """The page holds no rules, so a board tells it all that it may draw."""

    script: ClassVar[str] = "text"
    """The module under ``resources/web/boards`` that draws it."""
    has_takeback: ClassVar[bool] = False
    has_move_list: ClassVar[bool] = True

    def __init__(self, member: Membership) -> None:
        self.member = member

    def parts(self) -> Mapping[str, object]:
        """Plain values that are never changed afterwards. Each is sent only when it differs."""
        view = self.member.view
        return {"text": "\n".join((*view.board, view.rack))}

    def question(self, view: View) -> Question | None:
        return None

    def piece(self, view: View, name: str) -> str:
        """That player's mark, for their card."""
        return ""

    def listed_move(self, text: str) -> str:
        """A move as the list of moves shows it."""
        return text

    async def answer(self, question: Mapping[str, Any]) -> object:
        """The question comes from the page, unchecked. Raise an ``Error`` to refuse it."""
        return None
