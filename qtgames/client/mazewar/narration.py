"""What a player sees, in words: for screen readers, the feed of hits and the line after one."""

import math
from functools import lru_cache
from string import Formatter

from qtgames.common.i18n import Language, _, current_language, ngettext
from qtgames.games.mazewar.rules.maze import Cell, Heading, Maze, turned
from qtgames.games.mazewar.rules.state import DEATH_COST, HIT_GAIN, Casualty, MazeState


def surroundings(state: MazeState, seat: int) -> str:
    """What is urgent comes first, since the next move will cut the reading short."""
    runner = state.runners[seat]
    ahead, place = _place(state.maze, runner.cell, runner.heading, current_language())
    sentences = []
    oncoming = turned(runner.heading, 2)
    if any(one.cell in ahead and one.heading == oncoming for one in state.projectiles):
        sentences.append(_("A shot is coming."))
    seats = enumerate(state.runners)
    if met := [(ahead.index(one.cell) + 1, other) for other, one in seats if one.cell in ahead]:
        count, other = min(met)
        seen = ngettext("{name} is {count} cell ahead.", "{name} is {count} cells ahead.", count)
        sentences.append(seen.format(name=state.players[other].name, count=count))
    return " ".join((*sentences, place))


@lru_cache(maxsize=1024)
def _place(
    maze: Maze, cell: Cell, heading: Heading, _language: Language
) -> tuple[tuple[Cell, ...], str]:
    """The cells ahead, and the words for all that does not move."""
    ahead = tuple(maze.corridor(cell, heading))
    clear = ngettext("Open for {count} cell.", "Open for {count} cells.", len(ahead))
    sentences = [clear.format(count=len(ahead)) if ahead else _("A wall is ahead.")]
    for side, sentence in ((-1, _("A passage goes left.")), (1, _("A passage goes right."))):
        if maze.ahead(cell, turned(heading, side)):
            sentences.append(sentence)
    compass = {"^": _("north"), ">": _("east"), "v": _("south"), "<": _("west")}
    sentences.append(
        _("Facing {compass} in column {column}, row {row}.").format(
            compass=compass[heading], column=cell[0] + 1, row=cell[1] + 1
        )
    )
    return ahead, " ".join(sentences)


def news(casualty: Casualty, me: str) -> str:
    """Empty for a hit between two others."""
    if casualty.victim == me:
        sentence = _("{name} vaporised you. You lose {points}.")
        return sentence.format(name=casualty.shooter, points=DEATH_COST)
    if casualty.shooter == me:
        sentence = _("You vaporised {name}. You gain {points}.")
        return sentence.format(name=casualty.victim, points=HIT_GAIN)
    return ""


def hit_pieces(casualty: Casualty) -> list[tuple[str, bool]]:
    """The sentence for a hit, and whether each piece of it is a name, to be shown in colour."""
    names, pieces = {"shooter": casualty.shooter, "victim": casualty.victim}, []
    for words, field, _format, _conversion in Formatter().parse(_("{shooter} vaporised {victim}")):
        pieces.append((words, False))
        if field:
            pieces.append((names[field], True))
    return pieces


def overheard(casualty: Casualty) -> str:
    return "".join(text for text, _is_name in hit_pieces(casualty))


def goal(state: MazeState) -> str:
    """Empty for a round that only the host ends."""
    parts = []
    if state.left_ms is not None:
        minutes, seconds = divmod(math.ceil(state.left_ms / 1000), 60)
        parts.append(_("{time} left").format(time=f"{minutes}:{seconds:02}"))
    if state.options.score_limit:
        parts.append(_("First to {score}").format(score=state.options.score_limit))
    return " · ".join(parts)
