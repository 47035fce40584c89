"""Stand-ins for people in browsers. They speak the page's protocol, and draw nothing."""

import asyncio
import time
from contextlib import suppress
from functools import cache

from qtgames.games.attachments import no_attachments
from qtgames.games.mazewar.rules.maze import HEADINGS, maze_of
from qtgames.games.scrabble.bot.ranking import play_finder
from qtgames.games.scrabble.rules.board import SIZE
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.web.boards.scrabble_questions import laid_of
from tests.web.pages import Refusal

KEYS_A_SECOND = 4
TILE_GAP_S = 1.0
THOUGHT_S = 3.0


async def play_mazewar(page, rng, tally):
    """It keeps its pace however late the answers are, as a person would."""

    async def press(move):
        with suppress(Refusal):
            await page.ask("play", move=move, at=page.parts["at"])
            tally["keys"] += 1

    maze, due_s = maze_of(tuple(page.parts["board.maze"]["walls"])), time.monotonic()
    async with asyncio.TaskGroup() as presses:
        while True:
            due_s += rng.uniform(0.5, 1.5) / KEYS_A_SECOND
            await asyncio.sleep(due_s - time.monotonic())
            presses.create_task(press(_next_key(page.parts, maze, rng)))


def _next_key(parts, maze, rng):
    """Each changes something: nobody walks into a wall, or fires while reloading."""
    seat = [kind for _name, kind in parts["board.seats"]].index("me")
    _seat, x, y, angle, _deaths = parts["board.figures"][seat]
    if not maze.ahead((x, y), HEADINGS[angle // 90]) or rng.random() < 0.15:
        return rng.choice(("left", "right"))
    return "fire" if not parts["board.reload"] and rng.random() < 0.25 else "forward"


@cache
def _finder():
    options = ScrabbleOptions()
    return play_finder(options, options.words(no_attachments))


async def play_scrabble(page, rng, tally):
    """Each tile that is laid is scored. Those who wait for their turn try a word out too."""
    while True:
        await asyncio.sleep(rng.uniform(0, 2 * THOUGHT_S))
        letters, mine, move = page.parts["board.letters"], page.parts["status"]["mine"], "pass"
        rows = tuple(letters[start : start + SIZE] for start in range(0, len(letters), SIZE))
        plays = _finder().thrifty_plays(rows, page.parts["board.rack"])
        laid = laid_of(max(plays).draft) if plays else ()
        with suppress(Refusal):
            for count in range(1, len(laid) + 1):
                scored = await page.ask("ask", question={"ask": "score", "draft": laid[:count]})
                move = scored["move"]
                tally["tiles"] += 1
                await asyncio.sleep(TILE_GAP_S)
            if mine:
                await page.play(move)
                tally["plays"] += 1


PLAY = {"mazewar": play_mazewar, "scrabble": play_scrabble}
