import asyncio
import json

import pytest
from msgspec.structs import replace

from qtgames.common.errors import BadFile
from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.tournaments import folder as folders
from qtgames.hosting.server.tournaments import table
from qtgames.tournament import changes
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Result, Slot
from tests.hosting.server.serving import Served
from tests.hosting.tournaments.club import DRAWN, FIRST_WINS, Club, play, play_out
from tests.waiting import until


async def test_a_swiss_runs_to_its_end_though_its_server_is_killed_in_every_round(tmp_path):
    names, served = ["Ann", "Bob", "Cy", "Di", "Ed"], Served(tmp_path)
    seen, gate = {}, asyncio.Event()

    async def choose(view):
        made = sum(mark in "XO" for mark in "".join(view.board).upper())
        if made == 3:
            await gate.wait()
        return (FIRST_WINS if view.seats[0] < view.seats[1] else DRAWN)[made]

    async def entrant(name):
        async for member in club.people[name].my_tables(club.id, name):
            await play_out(member, choose)
            seen[Slot(member.copy.fixture.round, member.copy.fixture.table)] = member.view

    def tournament():
        return (listing := club.people["Ann"].find(club.id)) and listing.tournament

    async with Club(served.data) as club:
        await club.start()
        await club.open(*names, rounds=3, break_s=0)
        await club.organiser.set_automatic(True)
        await club.organiser.start_round()
        await club.stop()
        served.port = club.config.port
        async with served, asyncio.TaskGroup() as playing:
            for name in names:
                playing.create_task(entrant(name))
            for round in (1, 2, 3):
                await until(lambda: tournament() and len(tournament().rounds) >= round)  # noqa: B023
                await until(lambda: all(t.begun for t in club.people["Ann"].find(club.id).tables))
                if round == 2:  # As the games end.
                    gate.set()
                    await until(lambda: any(slot.round == 2 for slot in seen))
                served.kill()
                gate.clear()
                await served.start()
                if round != 2:
                    gate.set()
                    await until(lambda: sum(s.round == round for s in seen) == 2)  # noqa: B023
                    gate.clear()
            gate.set()
        assert "Traceback" not in served.log.read_text(encoding="utf-8")
        await club.start()
        final, folder = club.listing.tournament, club.server.tournaments.folder(club.id)
    points = dict.fromkeys(names, 0)
    for slot, view in seen.items():
        # Whoever is back only after the end finds the seats empty.
        players = tuple(player.name for player in view.state.players)
        assert final.pairing(slot).names == players
        assert folder.game(slot).state == view.state
        for name in players:
            points[name] += name in view.winners if view.winners else 0.5
    for pairings in final.rounds:
        points[pairings[-1].first] += 1
    assert (final.finished, len(seen)) == (True, 6)
    assert {row.name: row.points for row in standings(final)} == points


async def test_a_game_that_ended_just_before_a_crash_gets_its_result_and_record(club):
    await club.open("Ann", "Bob")
    members = await club.begin("Ann", "Bob")
    folder = club.server.tournaments.folder(club.id)
    folder.keep_game, listing = _failing, club.listing
    await play(members, FIRST_WINS)
    await until(lambda: club.organiser.trouble == "The disk is full.")
    for member in members:
        await member.leave()
    await club.stop()
    await club.start()
    assert await club.result() == Result("first")
    assert len(folder.game(Slot(1, 1)).state.placed) == 5
    for name in ("Ann", "Bob"):  # The crash may have come before they were shown the last move.
        member = await club.people[name].sit(listing, listing.tables[0], name)
        assert member.view.winners == ("Ann",)
        await member.leave()
        await until(lambda: not any(one.links for one in club.server.hosted()))


async def test_a_result_stored_just_before_a_crash_ends_its_game(club):
    await club.open("Ann", "Bob")
    members = await club.begin("Ann", "Bob")
    await play(members, FIRST_WINS[:2])
    folder = club.server.tournaments.folder(club.id)
    await club.stop()
    stored = folder.read()
    folder.write(replace(stored, tournament=changes.withdraw(stored.tournament, "Ann")))
    await club.start()
    copy = await until(lambda: folder.game(Slot(1, 1)))
    assert (len(copy.state.placed), copy.state.winner) == (2, 1)


async def test_a_change_that_cannot_be_stored_is_refused_and_has_not_happened(club):
    await club.open("Ann", "Bob")
    club.server.tournaments.folder(club.id).write = _failing
    with pytest.raises(BadFile):
        await club.organiser.start_round()
    assert not club.listing.tournament.rounds and not club.server.sessions()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda stored: stored | {"version": folders.VERSION + 1}, "newer qtgames"),
        (lambda stored: stored | {"entries": {}}, "an entrant has no entry"),
        (lambda stored: [stored], "is damaged"),
    ],
)
async def test_a_stored_tournament_that_cannot_be_read_is_left_alone(club, change, why):
    await club.open("Ann")
    path = club.server.tournaments.folder(club.id).path / folders.STATE_FILE
    await club.stop()
    path.write_bytes(data := json.dumps(change(json.loads(path.read_bytes()))).encode())
    await club.start()
    assert why in club.server.tournaments.unreadable[0]
    assert path.read_bytes() == data


def _failing(*_arguments):
    raise BadFile("The disk is full.")


async def test_a_bot_takes_up_its_game_after_a_restart(club):
    await club.open("Ann")
    await club.organiser.add_program("Hal", "Zoë", Program("bot", "hard"))
    (ann,) = await club.begin("Ann")
    await ann.play("a1")
    await until(lambda: ann.view.turn == "Ann")
    await club.stop()
    await club.start()
    await until(lambda: ann.status.linked and ann.in_step and not ann.view.paused)
    assert len(ann.view.state.placed) == 2

    async def first_free(view):
        taken = set(map(str, view.state.placed))
        return next(square for square in sorted(DRAWN) if square not in taken)

    await play_out(ann, first_free)
    assert await club.result() == Result("second")


async def test_nobody_forfeits_while_the_whole_class_is_away(club):
    await club.open("Ann", "Bob", turn_up_s=3)
    cup = club.id
    await play(await club.begin("Ann", "Bob"), FIRST_WINS[:2])
    for lobby in club.lobbies.values():
        await lobby.aclose()
    await club.stop()
    folder = folders.TournamentFolder(club.config.data / "tournaments" / cup)
    folder.write(replace(folder.read(), timing=folders.Timing(turn_up_s=0.01)))
    await club.start()
    await club.open("Cy", "Di", name="Marker", turn_up_s=0.3)
    await club.organiser.start_round()
    assert await club.result() == Result("neither", "absent")
    club.id = cup
    assert club.listing.tournament.unplayed()
    await club.person("Ann")
    assert (await club.result()).cause == "absent"


async def test_a_game_that_was_forfeited_can_be_finished_but_no_longer_counts(club):
    await club.open("Ann", "Bob")
    members = await club.begin("Ann", "Bob")
    await play(members, FIRST_WINS[:2])
    for member in members:
        await member.leave()
    await club.organiser.withdraw("Ann")
    await until(lambda: not club.server.sessions())
    saved = members[0]._autosave.saved(members[0].copy)
    ann = await club.lobbies["Ann"].resume(saved, password="")
    assert (len(ann.view.state.placed), ann.is_host, bool(ann.copy.fixture)) == (2, True, False)
    await ann.stop()
    assert await club.result() == Result("second", "withdrawn")


async def test_a_script_is_not_timed_until_its_table_is_back_after_a_restart(club, monkeypatch):
    await club.open(move_s=60)
    for name in ("Ann", "Bob"):
        await (await club.person(name)).enter(club.id, name, script=True)
    await club.begin("Ann", "Bob")
    await club.stop()
    for lobby in club.lobbies.values():
        await lobby.aclose()
    monkeypatch.setattr(table, "_SCRIPT_SLACK_S", 0)
    folder = folders.TournamentFolder(club.config.data / "tournaments" / club.id)
    folder.write(replace(folder.read(), timing=folders.Timing(move_s=0.1)))
    await club.start()
    await club.person("Ann")
    cup = club.id
    await club.open("Cy", "Di", name="Marker", turn_up_s=1)
    await club.organiser.start_round()
    assert await club.result() == Result("neither", "absent")
    club.id = cup
    assert not club.listing.faults
