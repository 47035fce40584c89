"""Each version takes over as referee from the other."""

import pytest

from tests.released.games import (
    GAMES,
    TURN_BASED,
    agree,
    fresh_name,
    holdings,
    play_round,
    seat_two,
)
from tests.released.players import Player
from tests.released.versions import BOTH_WAYS, OLD


def referees(candidate, other):
    """Of two members who agree, one referees, and the old one knows which."""
    agree(candidate, other)
    return candidate.is_referee() if candidate.player.version == OLD else not other.is_referee()


@pytest.mark.parametrize("password", ["", "tea"], ids=["open", "secure"])
@pytest.mark.parametrize(("killed", "heir"), BOTH_WAYS)
def test_every_game_goes_on_when_its_referee_is_killed(players, computer, killed, heir, password):
    """Ann's process referees all five at once. Cy watches, on Ann's version, and follows Bob."""
    names, anns = {game: fresh_name() for game in GAMES}, computer(killed)
    bobs, cys, held = {}, {}, {}
    with Player(anns) as doomed:
        for game, name in names.items():
            ann, bob = seat_two(doomed, players[heir], "p2p", game, password=password, name=name)
            play_round(ann, bob)
            assert referees(ann, bob)
            bobs[game], held[game] = bob, [holdings(ann), holdings(bob)]
            if game in TURN_BASED:  # Only there does a player outrank a watcher in an election.
                cys[game] = players[killed].join("p2p", "Cy", name, password=password, watch=True)
                agree(ann, bob, cys[game])
        doomed.kill()

    for game, bob in bobs.items():
        if game in TURN_BASED:
            bob.until(lambda view: view.paused)
            cys[game].until(lambda view: view.paused)
            assert referees(bob, cys[game])
        else:
            bob.until(lambda view: view.members == ["Bob"])
            play_round(bob)

    with Player(anns) as restarted:
        for game, bob in bobs.items():
            ann = restarted.join("p2p", "Ann", names[game], password=password)
            if game in TURN_BASED:
                for seat in (ann, bob):
                    seat.until(lambda view: not view.paused)
                assert [holdings(ann), holdings(bob)] == held[game]
                play_round(ann, bob, watching=[cys[game]])
            else:
                play_round(ann, bob)
                assert referees(bob, ann)
