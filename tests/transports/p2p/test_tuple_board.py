from typing import NamedTuple

import pytest

from qtgames.transports.p2p.tuple_board import (
    MOST_BYTES,
    MOST_TUPLES,
    Template,
    TooManyTuples,
    TupleBoard,
)


class Offer(NamedTuple):
    fruit: str
    price: int = 1


OFFERS = Template(Offer)


def link(boards, one, other):
    boards[one].link_up(other)
    boards[other].link_up(one)


def carry(boards):
    """Deliver every edit, and say who was sent any."""
    reached = set()
    for sender, board in boards.items():
        for member, edits in board.take_edits().items():
            boards[member].receive(sender, edits)
            reached |= {member} if edits else set()
    return reached


@pytest.fixture
def boards():
    boards = {name: TupleBoard(name) for name in "abc"}
    link(boards, "a", "b")
    link(boards, "a", "c")
    return boards


def test_a_template_matches_by_type_and_by_the_fields_it_names(boards):
    for value in (Offer("fig"), Offer("pear", 2), "pear"):
        boards["a"].post(value)
    carry(boards)
    assert boards["b"].read(Template(Offer, fruit="pear")) == [("a", Offer("pear", 2))]
    assert len(boards["a"].read(OFFERS)) == 2 and boards["b"].read(OFFERS, owner="b") == []


def test_a_new_link_gets_the_live_tuples_only_and_nothing_is_passed_on(boards):
    boards["b"].withdraw(boards["b"].post(Offer("fig")))
    boards["b"].post(Offer("pear"))
    carry(boards)
    assert boards["c"].read(OFFERS) == []
    link(boards, "b", "c")
    carry(boards)
    assert boards["c"].read(OFFERS) == [("b", Offer("pear"))]


def test_an_addressed_tuple_crosses_only_that_link(boards):
    boards["a"].post(Offer("fig"), to=["b"])
    assert carry(boards) == {"b"}
    link(boards, "a", "c")
    assert carry(boards) == set()


def test_a_watcher_hears_posts_withdrawals_and_a_dead_links_tuples_vanish(boards):
    heard = []
    boards["b"].watch(OFFERS, lambda owner, offer, posted: heard.append((offer.fruit, posted)))
    fig = boards["a"].post(Offer("fig"))
    boards["a"].post(Offer("pear"))
    boards["a"].withdraw(fig)
    carry(boards)
    boards["b"].link_down("a")
    assert heard == [("fig", True), ("pear", True), ("fig", False), ("pear", False)]
    assert len(boards["b"]) == 0


def test_a_member_cannot_withdraw_anothers_tuple(boards):
    boards["a"].receive("b", [(boards["a"].post(Offer("fig")), None)])
    assert boards["a"].read(OFFERS) == [("a", Offer("fig"))]


def test_a_watcher_that_posts_does_not_reorder_the_news_for_the_next(boards):
    board, heard = boards["a"], []
    board.watch(Template(Offer, fruit="fig"), lambda *news: board.post(Offer("pear")))
    board.watch(OFFERS, lambda owner, offer, posted: heard.append(offer.fruit))
    board.post(Offer("fig"))
    assert heard == ["fig", "pear"]


def test_what_one_member_can_post_is_bounded(boards):
    with pytest.raises(TooManyTuples):
        boards["a"].receive("b", [(number, Offer("fig")) for number in range(MOST_TUPLES + 1)])
    with pytest.raises(TooManyTuples):
        boards["a"].receive("c", [(1, Offer("melon"))], size=MOST_BYTES + 1)
