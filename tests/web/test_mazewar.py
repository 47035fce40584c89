"""What a page is told of the maze."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from qtgames.games.mazewar.rules.state import Casualty, Projectile
from qtgames.web.boards.mazewar import MazewarBoard
from tests.games.mazewar.drawn import drawn, view_for
from tests.waiting import until
from tests.web.pages import Refusal

# Ann has Bob behind her and Cy ahead, and a wall between her and Di.
MAZE = """
    #########
    #<.>...<#
    #########
    #..^....#
    #########
"""
BEHIND, ANN, AHEAD, WALLED_OFF = (0, 0), (1, 0), (3, 0), (1, 1)


def maze(**options):
    state = drawn(MAZE, **options).state
    behind, ann, *others = state.runners
    return replace(state, runners=(ann, behind, *others))


def cells(things, start):
    return {tuple(thing[start : start + 2]) for thing in things}


def shown(state, board=None):
    board, view = board or MazewarBoard(SimpleNamespace()), view_for(state)
    copy = SimpleNamespace(state=state, members=view.members)
    board.member = SimpleNamespace(view=view, copy=copy, me=SimpleNamespace(key=view.key))
    return board.parts()


def test_a_page_is_sent_everyone_unless_the_host_hides_them():
    assert cells(shown(maze())["figures"], 1) == {BEHIND, ANN, AHEAD, WALLED_OFF}
    assert cells(shown(maze(hide_opponents=True))["figures"], 1) == {ANN, AHEAD}


def test_a_hidden_shot_is_sent_only_to_its_owner():
    shots = (
        Projectile(1, 3, (0, 1), "<"),
        Projectile(2, 0, (3, 1), ">"),
        Projectile(3, 2, (2, 0), "<"),
    )
    state = replace(maze(hide_opponents=True), projectiles=shots)
    assert cells(shown(state)["shots"], 2) == {(3, 1), (2, 0)}


def test_turning_round_does_not_show_where_a_hidden_hit_was():
    hits = Casualty(1, "Di", "Bob", BEHIND), Casualty(2, "Di", "Cy", AHEAD)
    state = replace(maze(hide_opponents=True), casualties=hits)
    board = MazewarBoard(SimpleNamespace())
    assert [hit["cell"] for hit in shown(state, board)["hits"]] == [None, AHEAD]
    ann, *others = state.runners
    turned = shown(replace(state, runners=(replace(ann, heading="<"), *others)), board)
    assert cells(turned["figures"], 1) == {ANN, BEHIND}
    assert turned["hits"][0]["cell"] is None


async def test_only_a_watcher_can_look_through_other_eyes(room):
    _alice, link = await room.table("mazewar", options={"hide_opponents": True})
    bob, _cy = await room.page(link, "Bob"), await room.page(link, "Cy")
    await bob.ask("ask", question={"follow": "right"})
    assert bob.parts["board.viewer"] == "Bob"
    await bob.ask("command", command="stand")
    await until(lambda: bob.parts["board.viewer"] != "Bob")
    first = bob.parts["board.viewer"]
    await bob.ask("ask", question={"follow": "left"})
    assert {first, bob.parts["board.viewer"]} == {"Alice", "Cy"}
    with pytest.raises(Refusal, match="left or to the right"):
        await bob.ask("ask", question={"follow": ["Alice"]})
