"""What a player sees, in words: for screen readers, the feed of hits and the line after one."""

import math
from string import Formatter

from qtgames.common.i18n import _, ngettext
from qtgames.games.mazewar.rules.maze import turned
from qtgames.games.mazewar.rules.state import DEATH_COST, HIT_GAIN, Casualty, MazeState


def surroundings(state: MazeState, seat: int) -> str:
    """What is urgent comes first, since the next move will cut the reading short."""
    runner, maze = state.runners[seat], state.maze
    ahead = list(maze.corridor(runner.cell, runner.heading))
    sentences = []
    oncoming = turned(runner.heading, 2)
    if any(one.cell in ahead and one.heading == oncoming for one in state.projectiles):
        sentences.append(_("A shot is coming."))
    for count, cell in enumerate(ahead, start=1):
        if (other := state.seat_at(cell)) is not None:
            seen = ngettext(
                "{name} is {count} cell ahead.", "{name} is {count} cells ahead.", count
            )
            sentences.append(seen.format(name=state.players[other].name, count=count))
            break
    clear = ngettext("Open for {count} cell.", "Open for {count} cells.", len(ahead))
    sentences.append(clear.format(count=len(ahead)) if ahead else _("A wall is ahead."))
    for side, sentence in ((-1, _("A passage goes left.")), (1, _("A passage goes right."))):
        if maze.ahead(runner.cell, turned(runner.heading, side)):
            sentences.append(sentence)
    compass = {"^": _("north"), ">": _("east"), "v": _("south"), "<": _("west")}
    sentences.append(
        _("Facing {compass} in column {column}, row {row}.").format(
            compass=compass[runner.heading], column=runner.cell[0] + 1, row=runner.cell[1] + 1
        )
    )
    return " ".join(sentences)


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
