"""Rounds of Mazewar set up from a drawing, and rounds that robots play by themselves."""

from random import Random

from msgspec.structs import replace

from qtgames.client.view import view_of
from qtgames.games.mazewar.bot import Robot
from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.mazewar.rules.maze import HEADINGS
from qtgames.games.mazewar.rules.state import MazeOptions, Runner
from qtgames.games.values import Phase
from qtgames.session.state import Member, new_session_state
from tests.games.table import Play, person, robot

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_SESSION = new_session_state(GAME, "Maze", MazeOptions(), 0, Random(0))


def drawn(picture, seed=0, **options):
    """The players are named from ``NAMES``, in the order that their arrows are read."""
    lines = picture.split()
    runners = tuple(
        Runner((x // 2, y // 2), mark)
        for y, line in enumerate(lines)
        for x, mark in enumerate(line)
        if mark in HEADINGS
    )
    walls = tuple(line.translate(str.maketrans("^>v<", "....")) for line in lines)
    play = Play(GAME, *NAMES[: len(runners)], seed=seed, **options)
    play.become(replace(play.state, walls=walls, runners=runners))
    return play


def corridor(cells, **options):
    """One row, with a character for each cell, above a closed room to reappear in."""
    wall = "#" * (2 * len(cells) + 1)
    room = f"#{'.' * (2 * len(cells) - 1)}#"
    return drawn(f"{wall} #{'.'.join(cells)}# {wall} {room} {wall}", **options)


def top_row(play):
    return play.board[1][1::2]


def view_for(state, name="Ann"):
    """As that member sees it. A name that has no seat is a watcher's."""
    members = [Member(p.key, p.name, True, level="easy" if p.bot else None) for p in state.players]
    me = person(name)
    if state.seat_of(me.key) is None:
        members.append(Member(me.key, name))
    copy = replace(_SESSION, state=state, members=tuple(members))
    return view_of(GAME, copy, me.key, None)


def ticks(play, count):
    for _ in range(count):
        play.wake()


def robot_round(levels, seed, **options):
    """Each state of a round in simulated time, with every robot looking as often as it may."""
    play = Play(GAME, *(robot(NAMES[seat]) for seat in range(len(levels))), seed=seed, **options)
    state, table = play.state, play.table
    bots = [Robot(level, Random(f"{seed} {seat}")) for seat, level in enumerate(levels)]
    tick_s = state.options.tick_ms / 1000
    due_s = [play.rng.uniform(0, bot.pause_s(state)) for bot in bots] + [tick_s]
    while state.phase is Phase.PLAYING:
        seat = due_s.index(min(due_s))
        if seat == len(bots):
            events = GAME.wake(state, table)
            due_s[seat] += tick_s
        else:
            player = state.players[seat]
            move = bots[seat].choose(state, player.key, "")
            events = GAME.judge(state, table, player, move) if move else ()
            due_s[seat] += bots[seat].pause_s(state) * play.rng.uniform(1, 1.05)
        for event in events:
            state = GAME.apply(state, event)
        yield state


def final_scores(levels, seed, **options):
    *_, last = robot_round(levels, seed, **options)
    return [runner.tally.score for runner in last.runners]
