from qtgames.net.broadcast import Origin
from qtgames.transports.p2p.dialling import Contact, Dialling
from qtgames.transports.sightings import Sighting
from tests.transports.p2p.sightings import OURS, THEIRS, beacon


def seen(key, hosts=("127.0.0.2",), **changes):
    return Sighting(beacon(key, **changes), {Origin(host, 1): 0 for host in hosts}, 0, 0)


def calls(dialling, sightings, now_s=0, *, linked=(), joining=False, refereeing=False):
    made = dialling.calls(
        sightings, linked, now_s, instance=OURS, joining=joining, refereeing=refereeing
    )
    return [call.contact for call in made]


def keys(*arguments, **more):
    return "".join(contact.key for contact in calls(*arguments, **more))


def fail(dialling, key, now_s):
    dialling.under_way.remove(key)
    dialling.failed(key, now_s)


def test_a_member_dials_everyone_who_is_neither_linked_nor_being_dialled():
    dialling, others = Dialling("m", secure=False), [*map(seen, "abcm")]
    assert keys(dialling, others, linked="a") == "bc"
    assert keys(dialling, others, linked="a") == ""


def test_a_joiner_tries_one_member_at_a_time_until_it_is_in():
    dialling, others = Dialling("m", secure=True), [*map(seen, "abcd")]
    assert keys(dialling, others, 0.0, joining=True) == "a"
    assert keys(dialling, others, 0.1, joining=True) == ""
    assert keys(dialling, others, 0.3, joining=True) == "b"
    assert keys(dialling, others, 0.3, joining=True, linked="a") == "cd"


def test_a_joiner_who_cannot_dial_in_is_dialled():
    dialling, joiner = Dialling("m", secure=False), [seen("a", members=0)]
    assert (keys(dialling, joiner, 0), keys(dialling, joiner, 0.5)) == ("", "a")


def test_a_failed_call_is_tried_again_within_a_second_at_each_address_in_turn():
    dialling, other = Dialling("m", secure=False), [seen("a", ("127.0.0.2", "127.0.0.3"))]
    hosts = []
    for now_s in range(8):
        hosts += [contact.host for contact in calls(dialling, other, now_s)]
        fail(dialling, "a", now_s)
        assert keys(dialling, other, now_s) == ""
    assert hosts == ["127.0.0.2", "127.0.0.3"] * 4


def test_a_secure_stranger_is_dialled_by_the_referee_alone_and_ever_more_rarely():
    dialling, strangers = Dialling("m", secure=True), [seen(key, instance=THEIRS) for key in "ab"]
    assert keys(dialling, strangers) == ""
    dialled_s = []
    for now_s in range(300):
        for key in keys(dialling, strangers, now_s, refereeing=True):
            dialled_s.append(now_s)
            dialling.under_way.remove(key)
            dialling.mismatched(THEIRS, now_s)
    assert dialled_s == [0, 5, 35, 155]


def test_a_call_to_a_secure_stranger_is_not_doubled_while_it_is_under_way():
    dialling, strangers = Dialling("m", secure=True), [seen(key, instance=THEIRS) for key in "abc"]
    assert keys(dialling, strangers, refereeing=True) == "a"
    assert keys(dialling, strangers, 0.01, refereeing=True) == ""
    assert keys(dialling, strangers, 0.5, refereeing=True) == "b"


def test_an_instance_that_shares_the_password_is_no_stranger():
    dialling, others = Dialling("m", secure=True), [seen(key, instance=THEIRS) for key in "ab"]
    assert keys(dialling, others, linked="a") == "b"


def test_a_member_whom_no_beacon_reaches_is_dialled_for_a_while_on_anothers_word():
    dialling, contact = Dialling("m", secure=False), Contact("a", "127.0.0.2", 24450)
    dialling.remember(contact, 0)
    assert calls(dialling, [], 1) == [contact]
    fail(dialling, "a", 1)
    assert calls(dialling, [], 200) == []


def test_forged_beacons_cannot_make_a_member_dial_without_end():
    dialling, made = Dialling("m", secure=True), 0
    for number in range(1_000):
        made += len(calls(dialling, [seen(str(number))], number / 1_000))
        dialling.under_way.clear()
    assert 32 < made <= 150
