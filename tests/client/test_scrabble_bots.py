"""Scrabble bots in a real session, thinking in their worker."""

import qtgames
from tests.games.scrabble.stacked import stack_the_deal
from tests.waiting import view_where


async def test_a_bot_challenges_a_phony_out_of_turn(monkeypatch):
    stack_the_deal(monkeypatch, "KQVVXZJ")
    async with (
        qtgames.connect("local", name="Ann") as lobby,
        qtgames.connect("local", name="Bob") as other,
    ):
        ann = await lobby.create("Club", game="scrabble", options={"challenge": "double"})
        await other.join("Club")
        await ann.add_bot("easy")
        await ann.start()
        await ann.play("8H XQZVK")
        view = await view_where(ann, lambda view: view.last_move == "challenge")
        assert (view.turn, view.scores["Ann"], view.rack) == ("Bob", 0, "JKQVVXZ")
