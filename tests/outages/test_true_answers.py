"""Promise 13: a refused move was not made, and a confirmed one is never lost."""

import sys

import psutil
import pytest

import qtgames
from tests.contract.moves import legal_move
from tests.outages.household import advance, agree, eventually, mover
from tests.released.servers import serving
from tests.released.versions import NEW, Computer, free_discovery_port


def stones(person):
    return 225 - "".join(person.view.board).count(".")


def test_a_move_whose_answer_is_lost_waits_and_is_then_confirmed(household):
    ann, bob = household.table("gomoku", "Ann", "Bob", moves=1)
    household.block((ann, bob))
    bob.ask("begin_move", seat=0, move="h8")
    eventually(lambda: stones(ann) == 2 and bob.view.paused)
    bob.say("Are you there?")
    assert bob.ask("move_is_waiting") and stones(bob) == 1
    household.heal()
    bob.ask("end_move")
    agree(ann, bob)
    assert stones(bob) == 2


def test_a_move_that_never_arrived_is_made_once_play_resumes(household):
    ann, bob = household.table("gomoku", "Ann", "Bob", moves=1)
    household.split([ann], [bob])
    bob.ask("begin_move", seat=0, move="h8")
    eventually(lambda: ann.view.paused and bob.view.paused)
    with pytest.raises(qtgames.IllegalMove, match="paused"):
        bob.play("a9")
    household.heal()
    bob.ask("end_move")
    agree(ann, bob)
    assert (stones(ann), ann.view.last_move) == (2, "h8")


def test_a_move_waits_through_a_servers_restart_and_for_the_other_player(household, tmp_path):
    computer = Computer(NEW, tmp_path / "server", free_discovery_port())
    with serving(computer) as address:
        ann, bob = household.table("gomoku", "Ann", "Bob", address=address)
        bob_is = psutil.Process(bob._process.pid)
        bob_is.suspend()
    ann.ask("begin_move", seat=0, move="h8")
    with serving(computer, address):
        ann.until(lambda view: view.paused)
        ann.say("Anyone?")
        assert ann.ask("move_is_waiting")
        bob_is.resume()
        ann.ask("end_move")
        agree(ann, bob)
        assert stones(bob) == 3


def test_a_confirmed_move_survives_every_member_being_killed_at_once(household):
    people = household.table("gomoku", "Ann", "Bob", moves=0)
    for made in range(1, 5):
        player = mover(*people)
        player.play(legal_move(player.view))
        for person in people:
            person._process.kill()
        people = [household.start(person.name) for person in people]
        agree(*(person.press_continue() for person in people))
        assert stones(people[0]) == made


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_the_history_catches_up_by_itself_once_a_full_disk_has_room(household):
    ann, bob = household.table("gomoku", "Ann", "Bob")
    process = psutil.Process(bob._process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (200, usual[1]))
    advance(ann, bob, moves=4)
    eventually(lambda: any("not being saved" in notice for notice in bob.do("told")["notices"]))
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    eventually(lambda: bob.do("told")["notices"][-1] == "This game is being saved again.")
    for person in ann, bob:
        person.kill()
    assert stones(household.start("Bob").press_continue()) == 6


def test_a_waiting_move_is_not_called_refused_in_the_game_that_was_left_behind(household):
    ann, bob = household.table("gomoku", "Ann", "Bob", moves=1)
    household.block((ann, bob))
    bob.ask("begin_move", seat=0, move="h8")
    eventually(lambda: stones(ann) == 2 and bob.view.paused)
    bob.stop()
    with pytest.raises(qtgames.IllegalMove, match="may have been in the original"):
        bob.ask("end_move")
