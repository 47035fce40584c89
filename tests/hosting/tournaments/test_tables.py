from functools import partial

import pytest

from qtgames.client import tournament_texts as texts
from qtgames.client.roster import roster_of
from qtgames.common.errors import Error, IllegalMove, Refused
from qtgames.storage.records import read_game
from qtgames.tournament.state import Result, Slot
from tests.hosting.tournaments.club import DRAWN, FIRST_WINS, play
from tests.waiting import until


async def test_the_pairing_decides_the_sides_and_the_game_decides_the_result(club):
    await club.open("Ann", "Bob", system="double-round-robin")
    members = await club.begin("Bob", "Ann")
    assert members[0].view.seats == ("Ann", "Bob")
    await play(members, FIRST_WINS)
    assert await club.result() == Result("first")
    members = await club.begin("Ann", "Bob")
    assert members[0].view.seats == ("Bob", "Ann")
    await play(members, DRAWN)
    bob = club.people["Bob"]
    await until(lambda: bob.find(club.id).tournament.finished)
    assert texts.status(bob.find(club.id), "Bob") == (
        "Ann has won. Your place is 2 of 2, with a score of ½."
    )
    assert (await bob.past_game(club.id, Slot(2, 1))).record[1:3] == (9, "draw")
    for lobby in club.lobbies.values():
        await lobby.aclose()
    await until(lambda: not club.server.sessions())


async def test_nobody_can_take_anothers_entry_or_seat_by_typing_their_name(club):
    await club.open("Ann", "Bob")
    eve = await club.person("Eve")
    with pytest.raises(Refused, match="already entered as Ann"):
        await eve.enter(club.id, "ann")
    with pytest.raises(Refused, match="not entered as Ann"):
        await eve.withdraw(club.id, "Ann")
    assert eve.find(club.id).mine == ()
    await club.organiser.start_round()
    table = club.listing.table_of("Ann")
    impostor = await club.lobbies["Eve"].join(table.session, "Ann", password="")
    bob, ann = await club.sit("Bob"), await club.sit("Ann")
    await until(lambda: bob.is_playing and impostor.view.seats == ("Ann", "Bob"))
    assert (ann.view.me, ann.is_playing, impostor.is_playing) == ("Ann", True, False)
    assert impostor.view.me != "Ann"


async def test_no_request_but_a_move_can_change_a_tournaments_game(club, tmp_path):
    await club.open("Ann", "Bob")
    ann, bob = await club.begin("Ann", "Bob")
    watcher = await (await club.person("Eve")).watch(club.listing, club.listing.tables[0], "Eve")
    await ann.play("b2")
    requests = [
        *(ann.stop, ann.start, ann.stand, ann.ask_rematch, watcher.sit),
        partial(ann.kick, "Bob"),
        partial(ann.set_paused, True),
        partial(ann.configure, {"clock_seconds": 60}),
        partial(ann.add_bot, "hard"),
        partial(ann.save, tmp_path / "racks.qtgame"),
    ]
    for request in requests:
        with pytest.raises(Refused, match="cannot be done in a tournament"):
            await request()
    with pytest.raises(IllegalMove, match="cannot be taken back"):
        await ann.play(" TakeBack")
    with pytest.raises(Refused, match="watchers can chat once"):
        await watcher.say("Try a1", to="Bob")
    await bob.say("Well played")
    await bob.resign()
    assert await club.result() == Result("first")
    await watcher.say("Bad luck")
    with pytest.raises(Refused, match="cannot be done in a tournament"):
        await ann.ask_rematch()


async def test_whoever_does_not_come_forfeits_and_their_opponent_is_told(club):
    await club.open("Ann", "Bob", "Cy", "Di", turn_up_s=1.5)
    await club.organiser.start_round()
    ann = await club.sit("Ann")
    assert ann.view.status == "Waiting for Cy"
    assert await club.result() == Result("first", "absent")
    assert await club.result(table=2) == Result("neither", "absent")
    await until(lambda: ann.gone and not club.server.sessions())
    assert str(ann.error) == "Cy did not come, so Ann wins by forfeit."


async def test_a_player_who_leaves_gets_their_seat_back_until_their_time_is_up(club):
    await club.open("Ann", "Bob", turn_up_s=2)
    ann, bob = await club.begin("Ann", "Bob")
    await ann.play("b2")
    await bob.leave()
    bob = await club.sit("Bob")
    await bob.play("a1")
    await bob.leave()
    assert await club.result() == Result("first", "absent")
    await until(lambda: ann.view.winners == ("Ann",))


async def test_a_result_set_by_the_organiser_ends_the_game(club):
    await club.open("Ann", "Bob")
    ann, _bob = await club.begin("Ann", "Bob")
    await club.organiser.correct(Slot(1, 1), "second")
    await until(lambda: ann.view.winners == ("Bob",))
    assert await club.result() == Result("second", "corrected")


async def test_a_game_that_the_owner_stops_scores_nothing_and_a_closed_table_is_replayed(club):
    await club.open("Ann", "Bob")
    await club.begin("Ann", "Bob")
    (old,) = club.listing.tables
    club.server.close_session(old.session)
    await until(lambda: club.listing.tables[0].instance != old.instance)
    ann, _bob = await club.sit("Ann"), await club.sit("Bob")
    await until(lambda: ann.is_playing)
    club.server.stop_game(ann.copy.name)
    assert await club.result() == Result("neither", "stopped")


async def test_in_scrabble_each_has_their_own_rack_and_the_record_opens_both(club, tmp_path):
    await club.open("Ann", "Bob", game="scrabble", system="double-round-robin")
    for number, order in enumerate([("Ann", "Bob"), ("Bob", "Ann")], 1):
        first, second = await club.begin(*order)
        assert first.view.turn == order[0]
        racks = [first.view.rack, second.view.rack]
        assert list(map(len, racks)) == [7, 7]
        await play([first, second], ["pass", "pass"])
        await club.organiser.correct(Slot(number, 1), "draw")
        await until(lambda: club.server.tournaments.folder(club.id).game(Slot(number, 1)))  # noqa: B023
    folder, problems = await club.organiser.export(tmp_path, "Cup")
    assert problems == []
    game, record = read_game(folder / "round-02-table-01.qtgame")
    assert (game, len(record.state.turns)) == ("scrabble", 2)
    written = (folder / "round-02-table-01.gcg").read_text(encoding="utf-8")
    turns = [line.split()[1] for line in written.splitlines() if line.startswith(">")]
    assert list(map(sorted, turns)) == list(map(sorted, racks))


async def test_a_script_that_does_not_move_loses_and_its_author_is_told_why(club):
    await club.open("Ann", move_s=0)
    script = await club.person("Slow")
    await script.enter(club.id, "Slow", script=True)
    ann, _slow = await club.begin("Ann", "Slow")
    await ann.play("b2")
    assert await club.result() == Result("first", "fault")
    (fault,) = (await script.past_game(club.id, Slot(1, 1))).faults
    assert (fault.name, fault.cause) == ("Slow", "It made no move within 0 s.")
    assert "b2" in fault.transcript


async def test_someone_whom_the_organiser_withdrew_cannot_come_back_by_themselves(club):
    await club.open("Ann", "Bob", "Cy", "Di")
    await club.organiser.start_round()
    await club.people["Bob"].withdraw(club.id, "Bob")
    await club.people["Bob"].enter(club.id, "Bob")
    await club.organiser.withdraw("Ann")
    with pytest.raises(Refused, match="organiser has withdrawn you"):
        await club.people["Ann"].enter(club.id, "Ann")
    assert [one.name for one in club.listing.tournament.active] == ["Bob", "Cy", "Di"]
    await club.organiser.reinstate("Ann")
    assert len(club.listing.tournament.active) == 4


async def test_one_computer_cannot_fill_the_field_and_removal_withdraws_it(club):
    await club.open()
    guest = await club.person("Eve", source="192.0.2.7")
    for number in range(4):
        await guest.enter(club.id, f"Eve {number}")
    with pytest.raises(Refused, match="At most 4"):
        await guest.enter(club.id, "Eve 4")
    club.lobbies["Eve"].appear("Eve 0")
    club.server.moderation.remove((await until(club.server.people.present))[0])
    await until(lambda: not club.listing.tournament.entrants)


async def test_deleting_a_tournament_closes_its_tables_and_leaves_nothing(club):
    await club.open("Ann", "Bob")
    ann, _bob = await club.begin("Ann", "Bob")
    await club.server.tournaments.delete(club.id)
    await until(lambda: ann.gone and not club.people["Ann"].current())
    assert "deleted this tournament" in str(ann.error)
    assert not list((club.config.data / "tournaments").iterdir())
    with pytest.raises(Error, match="no longer on the server"):
        await club.people["Ann"].enter(club.id, "Ann")


async def test_a_new_class_password_spares_an_entrant_whose_lobby_shows_no_name(club):
    await club.open("Ann", "Bob")
    await club.person("Eve")
    await club.lobbies["Eve"].catch_up()
    assert not club.server.people.present()
    await club.server.moderation.set_class_password("chalk")
    await until(lambda: club.lobbies["Eve"].transport.kept_out)
    ann, _bob = await club.begin("Ann", "Bob")
    assert ann.is_playing


async def test_everyone_is_told_whom_a_table_is_waiting_for(club):
    await club.open("Ann", "Bob")
    await club.organiser.start_round()
    await club.sit("Ann")
    waiting = "1 game is still going. Waiting for Bob."
    await until(lambda: texts.status(club.listing) == waiting)
    bob = await club.sit("Bob")
    await until(lambda: [row.note for row in texts.round_rows(club.listing)] == ["Playing"])
    await bob.leave()
    await until(lambda: texts.status(club.listing) == waiting)
    assert [row.note for row in texts.round_rows(club.listing)] == ["Waiting for Bob"]


async def test_a_finished_table_shows_a_winner_who_has_left_and_promises_no_next_game(club):
    await club.open("Ann", "Bob")
    ann, bob = members = await club.begin("Ann", "Bob")
    await play(members, FIRST_WINS)
    await ann.leave()
    await until(lambda: bob.view.members == ("Bob",))
    cards = roster_of(bob.view, bob.copy)
    assert [(one.name, one.score, one.winner) for one in cards] == [
        ("Ann", 1, True),
        ("Bob", 0, False),
    ]
    with pytest.raises(IllegalMove, match=r"^The game is over\.$"):
        await bob.play("c3")
