"""The release and this checkout at one table."""

import pytest

import qtgames
from tests.released.games import GAMES, agree, fresh_name, in_turn, play_out, seat_two
from tests.released.versions import BOTH_WAYS, OLD, PLACES

pytestmark = pytest.mark.parametrize(("host", "guest"), BOTH_WAYS)
everywhere = pytest.mark.parametrize("place", PLACES)


@pytest.mark.parametrize(("place", "password"), [("peers", ""), *((one, "tea") for one in PLACES)])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end(players, addresses, place, host, guest, game, password):
    ann, bob = seat_two(players[host], players[guest], addresses[place], game, password=password)
    play_out(ann, bob)
    if place == "peers":  # The host referees, so each version has a turn at it.
        assert ann.is_referee() if host == OLD else not bob.is_referee()


@everywhere
def test_chat_and_the_reasons_for_refusals_get_through(players, addresses, place, host, guest):
    ann, bob = seat_two(players[host], players[guest], addresses[place], "tictactoe")
    ann.say("Grüß dich")
    bob.say("psst", "Ann")
    agree(ann, bob)
    assert ann.chat == bob.chat == [["Ann", "Grüß dich", False], ["Bob", "psst", True]]
    for seat in in_turn(ann, bob):
        with pytest.raises(qtgames.IllegalMove, match="z9"):
            seat.play("z9")
        seat.play("a1" if seat.view.board[0] == "..." else "b1")
        agree(ann, bob)
    with pytest.raises(qtgames.Refused, match="Ann"):
        bob.stop()


@everywhere
def test_a_wrong_password_is_reported_as_one(players, addresses, place, host, guest):
    address, name = addresses[place], fresh_name()
    players[host].create(address, "Ann", name, password="tea")
    with pytest.raises(qtgames.WrongPassword):
        players[guest].join(address, "Bob", name, password="coffee")


@everywhere
def test_a_watcher_sees_a_bot_play_and_can_be_kicked(players, addresses, place, host, guest):
    address, name = addresses[place], fresh_name()
    ann = players[host].create(address, "Ann", name, game="tictactoe")
    bob = players[guest].join(address, "Bob", name, watch=True)
    ann.add_bot("easy")
    ann.play("b2")
    bob.until(lambda view: "O" in "".join(view.board))
    agree(ann, bob)
    assert bob.view.seats == ["Ann", "Computer"]
    ann.kick("Bob")
    bob.until(lambda view: bob.ended)
    assert bob.ended[0] == "Refused"


@everywhere
def test_a_session_with_named_players_is_listed_by_both(players, addresses, place, host, guest):
    address, name = addresses[place], fresh_name()
    players[host].create(address, "Ann", name, game="gomoku")
    players[guest].join(address, "Bob", name)
    for one in (host, guest):
        assert name in players[one].ask("sessions_at", address=address)
