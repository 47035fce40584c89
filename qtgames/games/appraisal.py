"""What a review says of one move."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["best", "good", "mistake", "blunder"]
VERDICTS: tuple[Verdict, ...] = ("best", "good", "mistake", "blunder")


class Appraisal(Struct, frozen=True):
    verdict: Verdict | None
    """A move as good as the best is ``best``. None where the record does not show enough."""
    best: str | None = None
    """As move text."""
    reason: str = ""
    """In a player's words."""
    standing: dict[str, float] = {}
    """For each player by name, after the move: from -1 for lost to 1 for won."""
    line: tuple[str, ...] = ()
    """How play could have gone on after ``best``."""
    punishment: tuple[str, ...] = ()
    """How the move that was made can be answered."""
    costs: dict[str, int] = {}
    """Added up in the mover's summary, each under its title, such as "Wins missed"."""
    move: str | None = None
    """The move that was made, where the summary's ``last_move`` is not its whole text."""
    caption: str = ""
    """That move in the reader's language, where its text is an English word."""

    @property
    def is_error(self) -> bool:
        return self.verdict in ("mistake", "blunder")
