"""People in open lobbies, their invitations, and the names in beacons."""

import socket
import time

import pytest
from msgspec.structs import replace

import qtgames
from qtgames.client.people import invite, nearby_people, next_invitation
from qtgames.client.sources import NEARBY, SessionSources
from qtgames.common import limits
from qtgames.net import beacons
from qtgames.net.beacons import Announcement, Farewell, Invitation, Person, ServerBeacon
from qtgames.net.broadcast import Origin
from qtgames.storage.settings import update_settings
from qtgames.transports.open_lobbies import INVITATION_S
from qtgames.transports.p2p.directory import Directory
from tests.transports.p2p.sightings import beacon
from tests.waiting import until

LONG_NAMES = tuple(chr(0x1F600 + number) * limits.PLAYER_NAME_CHARS for number in range(32))
ELSEWHERE = Origin("127.0.0.9", 9)


@pytest.fixture
async def lobby():
    opened = []

    async def open_as(name):
        opened.append(sources := SessionSources(lambda: None))
        sources.appear(name)
        sources.at(NEARBY).show_in_lobby()
        await sources.at(NEARBY).ready()
        return sources

    yield open_as
    for sources in opened:
        await sources.aclose()


def names(sources):
    return [one.person.name for one in nearby_people(sources)]


async def hosting(sources, password=""):
    source = sources.at(NEARBY)
    await until(lambda: source.people)
    member = await source.connection.create(
        "Friday", "Alice", game="gomoku", password=password, options={}
    )
    return source, member


async def test_people_come_change_their_names_and_go(lobby):
    alice, bob = await lobby("Alice"), await lobby("Bob")
    await until(lambda: (names(alice), names(bob)) == (["Bob"], ["Alice"]))
    bob.appear("Alice")
    await until(lambda: names(alice) == ["Alice"])
    bob.appear("")
    await until(lambda: not names(alice), timeout_s=4)
    assert names(bob) == ["Alice"]


async def test_the_preference_hides_a_script_too():
    async with qtgames.connect(name="Alice") as alice:
        update_settings(lambda settings: settings._replace(visible=False))
        async with qtgames.connect(name="Bob") as bob:
            assert (await bob.people(), await alice.people()) == (["Alice"], [])


async def test_an_invitation_reaches_only_its_person_and_an_ignored_sender_stays_quiet(lobby):
    alice, bob = await lobby("Alice"), await lobby("Bob")
    source, member = await hosting(alice, password="tea")
    (person,) = source.people
    carol = await lobby("Carol")
    invite(source, member, [person])
    received = await until(lambda: next_invitation(bob))
    assert (received.sender, received.listing.name) == ("Alice", "Friday")
    assert (received.listing.players, next_invitation(carol)) == ((), None)
    assert member.transcript[-1].text == "You invited Bob."
    received.ignore()
    invite(source, member, [person])
    source.lobbies.invite([person], "Dora", member.copy.instance)
    assert (await until(lambda: next_invitation(bob))).sender == "Dora"


async def test_a_sender_is_held_back_for_one_person_and_then_for_all(lobby):
    alice, _bob = await lobby("Alice"), await lobby("Bob")
    source, member = await hosting(alice)
    with pytest.raises(qtgames.Refused, match="Wait a few seconds"):
        for _again in range(20):
            invite(source, member, source.people)
    told = [line.text for line in member.transcript]
    assert told.count("You invited Bob.") == limits.INVITATIONS_BETWEEN_TWO.burst
    assert told[-1] == "Bob cannot be invited just now."


async def test_forged_invitations_are_few_lead_nowhere_and_lapse(lobby):
    bob = await lobby("Bob")
    lobbies, now_s = bob.at(NEARBY).lobbies, time.monotonic()
    key = lobbies.own[0].key
    for number in range(500):
        lobbies.hear_invitation(Invitation(key, f"A{number}", "f" * 16, number), ELSEWHERE, now_s)
    assert len(lobbies.invitations()) == limits.INVITATIONS_BETWEEN_TWO.burst
    for number in range(500, 1_000):
        origin = Origin(f"host{number}", 9)
        lobbies.hear_invitation(Invitation(key, f"A{number}", "f" * 16, number), origin, now_s)
    assert len(lobbies.invitations()) == limits.INVITATIONS_HEARD.burst
    assert next_invitation(bob) is None
    lobbies.sweep(now_s + INVITATION_S + 1)
    assert lobbies.invitations() == ()


async def test_a_forged_goodbye_or_crowd_does_no_lasting_harm(lobby):
    alice, _bob = await lobby("Alice"), await lobby("Bob")
    lobbies = alice.at(NEARBY).lobbies
    (bob,) = await until(lobbies.people)
    sighting = lobbies.sightings.get(bob.key)
    heard_s = sighting.heard_s
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        own = await until(lambda: lobbies.sightings.get(lobbies.own[0].key))
        udp.sendto(beacons.pack(Farewell(bob.key)), next(iter(own.origins)))
    await until(lambda: lobbies.sightings.get(bob.key).heard_s > heard_s)
    for number in range(1_000):
        lobbies.hear_person(Person(f"{number:016x}", "Crowd"), ELSEWHERE, time.monotonic())
    assert len(lobbies.people()) <= limits.NEARBY_PEOPLE


@pytest.mark.parametrize("name", ["A\nB", "\u202eboB", "x" * 33])
def test_a_datagram_with_a_name_that_is_not_plain_is_dropped(name):
    for datagram in (
        Announcement((), people=(Person("a" * 16, name),)),
        Announcement((beacon("a", players=(name,)),)),
        Invitation("a" * 16, name, "f" * 16, 1),
    ):
        assert beacons.unpack(beacons.pack(datagram)) is None


def test_a_full_table_of_the_longest_names_fits_and_is_listed_whole():
    session, directory = "\U0001f600" * limits.SESSION_NAME_CHARS, Directory()
    servers, people = (ServerBeacon("a" * 32, 65_535),) * 5, (Person("a" * 16, LONG_NAMES[0]),)
    for number, own in enumerate(LONG_NAMES):
        players = beacons.fitted_players(LONG_NAMES, session, own)
        one = replace(beacon(f"{number:032x}", players=players), name=session, game="g" * 32)
        (data,) = beacons.announcements([one], servers, people)
        directory.hear(beacons.unpack(data).beacons[0], ELSEWHERE, number)
    assert [listing.players for listing in directory.listings()] == [LONG_NAMES]


def test_a_beacon_without_names_does_not_hide_those_of_the_others():
    directory = Directory()
    directory.hear(beacon("a", players=("Ann", "Bob")), ELSEWHERE, 1)
    directory.hear(beacon("b"), ELSEWHERE, 2)
    assert directory.listings()[0].players == ("Ann", "Bob")
