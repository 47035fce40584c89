"""Promise 11: sessions that were made separately stay separate."""

from tests.outages.household import SESSION, advance, agree, eventually


def sessions_seen_by(person):
    return person.ask("sessions_at", address="p2p")


def test_continue_and_join_find_their_own_game_beside_another_of_its_name(household):
    ann, bob = household.table("scrabble", "Ann", "Bob", moves=3)
    left = [(person.view.board, person.view.rack) for person in (ann, bob)]
    for person in ann, bob:
        person.leave()
    eventually(lambda: not sessions_seen_by(ann))
    cy, di = household.table("scrabble", "Cy", "Di", moves=1)
    ann.press_continue()
    eventually(lambda: sessions_seen_by(bob) == [SESSION, SESSION])
    agree(ann, bob.enter())
    assert [(person.view.board, person.view.rack) for person in (ann, bob)] == left
    advance(ann, bob, moves=2)
    advance(cy, di, moves=2)
    assert (ann.view.members, cy.view.members) == (["Ann", "Bob"], ["Cy", "Di"])


def test_two_games_made_apart_both_go_on_when_the_networks_meet(household):
    ann, bob, cy, di, ed = (household.start(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed"))
    household.split([ann, bob], [cy, di])
    advance(ann.new("gomoku"), bob.enter(), moves=5)
    cy.new("gomoku")
    household.heal()
    eventually(lambda: all(len(sessions_seen_by(one)) == 2 for one in (ann, cy, ed)))
    advance(cy, ed.enter(), moves=2)  # The one with a free seat.
    advance(ann, bob)
    assert (ann.view.members, cy.view.members) == (["Ann", "Bob"], ["Cy", "Ed"])
    assert ["".join(one.view.board).count(".") for one in (ann, cy)] == [225 - 6, 225 - 2]
