from qtgames.common import limits
from qtgames.net.broadcast import Origin
from qtgames.transports.p2p.directory import Directory
from qtgames.transports.sightings import SILENCE_S
from tests.transports.p2p.sightings import THEIRS, beacon

THERE = Origin("127.0.0.2", 5000)


def heard(*beacons):
    directory = Directory()
    for now_s, one in enumerate(beacons):
        directory.hear(one, THERE, now_s / 1e6)
    return directory


def test_only_a_new_member_a_change_or_a_new_address_is_news():
    directory = heard(beacon("a"))
    assert not directory.hear(beacon("a"), THERE, 1)
    assert directory.hear(beacon("a", members=2), THERE, 2)
    assert directory.hear(beacon("a", members=2), Origin("127.0.0.3", 5000), 3)


def test_members_add_up_to_one_listing_with_the_latest_head_count():
    directory = heard(beacon("a", members=3), beacon("b", members=2), beacon("c", members=0))
    assert [listing.members for listing in directory.listings()] == [2]


def test_a_joiner_alone_is_no_session():
    assert heard(beacon("a", members=0)).listings() == ()


def test_sessions_of_one_name_are_listed_apart_unless_they_will_merge():
    assert len(heard(beacon("a"), beacon("b", instance=THEIRS)).listings()) == 1
    assert len(heard(beacon("a"), beacon("b", game="gomoku")).listings()) == 2
    assert len(heard(beacon("a"), beacon("b", secure=True)).listings()) == 2
    secure = beacon("a", secure=True), beacon("b", secure=True, instance=THEIRS)
    assert len(heard(*secure).listings()) == 2


def test_silence_leads_to_a_probe_and_then_to_removal():
    directory = heard(beacon("a"))
    assert directory.sweep(SILENCE_S - 0.1) == (set(), False)
    assert directory.sweep(SILENCE_S + 0.1) == ({THERE}, False)
    assert directory.sweep(SILENCE_S + 1.1) == (set(), True)
    assert directory.listings() == ()


def test_a_forged_goodbye_removes_nobody_who_answers_the_probe():
    directory = heard(beacon("a"))
    assert list(directory.farewell("a", 1)) == [THERE]
    directory.hear(beacon("a"), THERE, 1.01)
    assert directory.sweep(2) == (set(), False)


def test_a_flood_of_beacons_meets_a_bound():
    directory = heard(*(beacon(str(n), name=str(n)) for n in range(6_000)))
    assert len(directory.listings()) == limits.NEARBY_SESSIONS
    assert len(list(directory)) < 6_000
