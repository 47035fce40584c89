import pytest

import qtgames
from qtgames.common import limits
from tests.contract.club import advance


async def test_a_latecomer_is_told_the_member_limit_and_the_others_play_on(club, monkeypatch):
    monkeypatch.setattr(limits, "PEER_MEMBERS", 2)
    alice, bob = await club.playing("take4")
    with pytest.raises(qtgames.Refused, match="full: it can have 2 members"):
        await club.join("Cy")
    await advance(alice, bob)
    assert alice.view.members == ("Alice", "Bob")
