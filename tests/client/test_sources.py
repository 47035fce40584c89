"""Addresses that are kept open, and what is assumed of a transport that declares little."""

import pytest

from qtgames import Unreachable
from qtgames.client.sources import SessionSources
from qtgames.client.values import parse_address
from qtgames.plugin import Address, Feature, Listing, PeerTransport, Traits
from qtgames.transports.p2p.lan import LanCarrier
from tests.waiting import until

FRIDAY = Listing("Friday", "take4", False, 1, 1)


class Plain:
    """Implements ``Transport`` and nothing more."""

    def __init__(self, features=frozenset(Feature), failures=None):
        self.features, self.failures, self.closed = features, failures, False

    async def start(self):
        if self.failures:
            raise Unreachable(self.failures.pop())

    async def catch_up(self):
        pass

    async def listings(self):
        yield (FRIDAY,)

    async def aclose(self):
        self.closed = True


class Troubled(Plain):
    async def troubles(self):
        yield "The cable is out."


@pytest.fixture
async def sources():
    made = SessionSources(lambda: None)
    yield made
    await made.aclose()


async def test_a_source_that_fails_says_why_and_is_tried_again(sources, monkeypatch):
    monkeypatch.setattr("qtgames.client.sources._RETRY_S", 0.01)
    failures = ["Not yet."] * 1000
    source = sources.add(Address("club"), lambda: Plain(failures=failures))
    source.show_in_lobby()
    await until(lambda: source.problem == "Not yet.")
    failures.clear()
    await until(lambda: source.listings == (FRIDAY,))
    assert source.problem == ""


async def test_a_dropped_source_stays_open_for_a_table(sources):
    plain = Plain()
    source = sources.add(Address("club"), lambda: plain)
    source.show_in_lobby()
    await source.ready()
    await sources.drop(source, keep_open=True)
    assert (sources.listed, sources.all, plain.closed) == ([], [source], False)
    await sources.drop(source, keep_open=False)
    assert (sources.all, plain.closed) == ([], True)


async def test_a_login_is_lent_only_to_its_own_server(sources):
    sources.at(parse_address("nats://ann:tea@club.invalid/hall"))
    assert sources.with_login(parse_address("nats://club.invalid/hall")).password == "tea"
    assert sources.with_login(parse_address("nats://other.invalid/hall")).password == ""


@pytest.mark.parametrize(
    ("features", "traits"),
    [
        (frozenset(Feature), Traits()),
        (frozenset({Feature.CHAT}), Traits()),
        (frozenset(), Traits(plain_text=True, single_match=True)),
    ],
)
async def test_a_plain_transport_is_classic_only_if_it_has_no_features(sources, features, traits):
    source = sources.add(Address("club"), lambda: Plain(features))
    transport = (await source.ready()).transport
    assert (transport.features, transport.traits, source.server_key) == (features, traits, "")


async def test_a_plain_transport_may_report_troubles(sources):
    source = sources.add(Address("club"), Troubled)
    await source.ready()
    await until(lambda: source.problem == "The cable is out.")


async def test_a_carrier_of_ones_own_is_peer_to_peer():
    assert PeerTransport(LanCarrier(Address("p2p"))).traits == Traits(peer_to_peer=True)


def test_every_feature_is_one_that_a_plug_in_could_have_meant():
    released = {"create", "chat", "watch", "password", "takeback", "bots"}
    assert {feature.value for feature in Feature} == released
