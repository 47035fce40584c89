"""A game that one version saves, the other loads."""

import json

import pytest

from tests.released.games import GAMES, TURN_BASED, agree, holdings, play_round, seat_two
from tests.released.versions import BOTH_WAYS

pytestmark = pytest.mark.parametrize(("saver", "loader"), BOTH_WAYS)


def walls(seat):
    return [[square == "#" for square in row] for row in seat.view.board]


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_loaded_and_played_on(players, tmp_path, saver, loader, game):
    path = tmp_path / "game.qtgame"
    before = seat_two(players[saver], players[loader], "p2p", game)
    play_round(*before)
    before[0].save(path)

    ann, bob = after = seat_two(players[loader], players[saver], "p2p", game)
    if game in TURN_BASED:
        ann.stop()
    ann.load(path)
    agree(ann, bob)
    if game == "mazewar":  # Its players are not matched to the saved ones.
        assert walls(ann) == walls(before[0])
    else:
        assert list(map(holdings, after)) == list(map(holdings, before))
    play_round(ann, bob)


def test_check_reads_the_others_saves_as_that_one_does(players, tmp_path, saver, loader):
    paths = [tmp_path / f"{game}.qtgame" for game in GAMES]
    for path in paths:
        ann, bob = seat_two(players[saver], players[loader], "p2p", path.stem)
        play_round(ann, bob)
        ann.save(path)
    reports = {}
    for version, player in players.items():
        printed = player.computer.qtgames("check", "--json", *paths)
        reports[version] = [json.loads(line) for line in printed.splitlines()]
    assert [report["game"] for report in reports[loader]] == list(GAMES)
    for old, new in zip(reports["old"], reports["new"], strict=True):
        assert old.items() <= new.items()
