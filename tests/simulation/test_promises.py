import pytest

from qtgames.games.catalogue import BUILT_IN, load_game
from qtgames.games.values import Pace
from tests.simulation.__main__ import main
from tests.simulation.world import simulate

SEEDS = {"take4": 200, "scrabble": 60, "mazewar": 16}


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_promises_hold_through_every_kind_of_fault(game):
    counts = [simulate(game, seed) for seed in range(SEEDS.get(game, 60))]
    happened = {what for count in counts for what, times in count.items() if times}
    assert happened >= {
        *("partition", "one sided partition", "lost link", "crash", "leave", "sleep"),
        *("handovers checked", "games replaced", "requests taken", "requests refused"),
        *("firewall", "with version 1"),
    }
    if load_game(game).pace is Pace.TURNS:
        assert happened >= {"went on separately", "tables kept", "chains", "blackouts"}
        assert happened >= {"games set aside", "games continued"}


@pytest.mark.parametrize(
    ("game", "its_own"),
    [("gomoku", {"colours chosen", "fouls tried", "out of time"}), ("scrabble", {"challenges"})],
)
def test_the_promises_hold_and_clocks_agree_with_the_later_options(game, its_own):
    counts = [simulate(game, seed, later=True) for seed in range(30)]
    happened = {what for count in counts for what, times in count.items() if times}
    assert happened >= {"clocks charged", "clocks compared", "crash", "partition", *its_own}


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(3171, id="a roll call just after a branch"),
        pytest.param(3301, id="two players meet an older referee's kick one after the other"),
        pytest.param(5884, id="a watcher comes back with a move that no player saw"),
    ],
)
def test_the_promises_hold_in_rare_stories(seed):
    assert simulate("gomoku", seed)


def test_a_seed_replays_to_the_same_transcript(capsys):
    transcripts = []
    for seed in ("7", "7", "8"):
        assert main(["--game", "scrabble", "--seed", seed]) == 0
        transcripts.append(capsys.readouterr().out.partition("scrabble: 0 of 1")[0])
    assert "takes over" in transcripts[0]
    assert transcripts[0] == transcripts[1] != transcripts[2]
