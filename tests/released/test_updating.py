"""This checkout carries on in the home folders and the server's data that the release left."""

import shutil
from contextlib import ExitStack
from typing import NamedTuple

import pytest

import qtgames
from tests.released.games import TURN_BASED, fresh_name, holdings, play_round, seat_two
from tests.released.players import Player
from tests.released.servers import serving
from tests.released.versions import NEW, OLD, Computer

SETTINGS = {"name": "Zoë", "theme": "dark", "level": "hard", "options": {"gomoku": {"size": 11}}}


class Unfinished(NamedTuple):
    name: str
    game: str
    address: str
    password: str
    held: list


class Household(NamedTuple):
    ann: Computer
    bob: Computer
    server: Computer
    address: str
    """The server's."""
    games: list[Unfinished]

    def games_at(self, address):
        return [one for one in self.games if one.address == address]


@pytest.fixture(scope="module")
def left_by_the_release(computer):
    anns, bobs, server = computer(OLD), computer(OLD), computer(OLD)
    games = []
    with Player(anns) as first, Player(bobs) as second, serving(server) as served:
        first.ask("settings", changes=SETTINGS)
        for address in ("p2p", served):
            for game, password in [*((game, "tea") for game in TURN_BASED), ("scrabble", "")]:
                name = fresh_name()
                pair = seat_two(first, second, address, game, password=password, name=name)
                play_round(*pair)
                games.append(Unfinished(name, game, address, password, list(map(holdings, pair))))
                for seat in pair:
                    seat.leave()
    return Household(anns, bobs, server, served, games)


@pytest.fixture
def household(left_by_the_release, computer):
    """A copy for one test to change."""

    def copied(original):
        copy = computer(OLD)
        shutil.copytree(original.home, copy.home, dirs_exist_ok=True)
        return copy

    ann, bob, server, address, games = left_by_the_release
    return Household(copied(ann), copied(bob), copied(server), address, games)


def plays_on(held, ann, bob):
    for seat in (ann, bob):
        seat.until(lambda view: not view.paused)
    assert [holdings(ann), holdings(bob)] == held
    play_round(ann, bob)


def test_its_unfinished_games_are_listed_under_continue(household):
    with Player(household.ann.updated()) as ann:
        listed = ann.ask("unfinished", address="p2p")
    for one in household.games_at("p2p"):
        assert [one.name, one.game, ["Ann", "Bob"], bool(one.password)] in listed


@pytest.mark.parametrize("bobs_version", [OLD, NEW])
def test_continue_gives_the_same_seats_and_racks(household, bobs_version):
    bobs = household.bob._replace(version=bobs_version)
    with Player(household.ann.updated()) as first, Player(bobs) as second:
        for one in household.games_at("p2p"):
            ann, bob = (each.resume("p2p", one.name, one.password) for each in (first, second))
            plays_on(one.held, ann, bob)


def test_joining_a_game_that_the_release_continued_gives_the_same_seat_and_rack(household):
    with Player(household.ann) as old, Player(household.bob.updated()) as new:
        for one in household.games_at("p2p"):
            ann = old.resume("p2p", one.name, one.password)
            plays_on(one.held, ann, new.join("p2p", "Bob", one.name, password=one.password))


@pytest.mark.parametrize(
    ("servers_version", "bobs_version"), [(NEW, NEW), (NEW, OLD), (OLD, NEW)], ids=str
)
def test_a_servers_games_go_on_whoever_has_updated(household, servers_version, bobs_version):
    games = household.games_at(household.address)
    with ExitStack() as stack:
        first = stack.enter_context(Player(household.ann.updated()))
        second = stack.enter_context(Player(household.bob._replace(version=bobs_version)))
        server = household.server._replace(version=servers_version)
        address = stack.enter_context(serving(server, household.address))
        # Nobody has offered a copy yet, so these come from the database.
        assert sorted(first.ask("sessions_at", address=address)) == sorted(
            one.name for one in games
        )
        for one in games:
            ann = first.join(address, "Ann", one.name, password=one.password)
            plays_on(one.held, ann, second.join(address, "Bob", one.name, password=one.password))


def test_a_server_is_updated_while_its_players_wait(players, computer):
    server = computer(OLD)
    with serving(server) as address:
        ann, bob = seat_two(players[OLD], players[NEW], address, "scrabble", password="tea")
        play_round(ann, bob)
        held = [holdings(ann), holdings(bob)]
    with serving(server.updated(), address):
        for seat in (ann, bob):
            seat.say("Back")  # It returns once the new server has taken it.
        plays_on(held, ann, bob)


def test_a_servers_key_is_still_remembered(household, computer):
    anns = household.ann.updated()
    with Player(anns) as ann, serving(computer(NEW), household.address) as impostor:
        with pytest.raises(qtgames.ServerKeyChanged):
            ann.ask("sessions_at", address=impostor)
        anns.qtgames("forget", impostor)
        assert ann.ask("sessions_at", address=impostor) == []


def test_its_settings_are_used_and_kept(household):
    with Player(household.ann.updated()) as new:
        assert new.create("local", None, "Practice").view.me == SETTINGS["name"]
    with Player(household.ann) as old:
        assert SETTINGS.items() <= old.ask("settings", changes={}).items()
