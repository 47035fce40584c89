"""Random games in which everything that can happen at a table does."""

from contextlib import suppress
from random import Random

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.values import Phase
from tests.games.scrabble.playing import Scrabble
from tests.games.table import person, robot


def disturb(play, rng, step):
    someone = rng.choice(GAME.playing(play.state))
    chance = rng.random()
    if chance < 0.45:
        play.dump(rng.randint(2, 7))
    elif chance < 0.55:
        play.move(play.vault.host.removeprefix("key-"), "accept")
    elif chance < 0.60:
        play.move(play.mover, "pass")
    elif chance < 0.65:
        play.move(play.mover, "swap " + play.racks[play.state.turn][: rng.randint(1, 7)])
    elif chance < 0.68:
        play.wake()
    elif chance < 0.76:
        play.move(someone.name, rng.choice(["takeback", "accept", "accept", "decline"]))
    elif chance < 0.77:
        play.move(someone.name, "resign")
    elif chance < 0.78:
        play.unseat(someone.name)
    elif chance < 0.82:
        play.hand_over(someone.name, rng.choice([person, robot])(f"New{step}"))
    elif chance < 0.85:
        play.vault.missing.add(play.vault.reader(someone))
    elif chance < 0.88:
        play.vault.host = f"key-Watcher{step}" if someone.bot else someone.key
    elif chance < 0.90:
        play.become(GAME.restore(play.state, GAME.export(play.state, play.table), play.table))
    elif chance < 0.92:
        play.configure(judge=rng.choice(["none", "none", "host"]))
    else:
        play.vault.missing.clear()


def test_the_hundred_tiles_are_conserved_whatever_happens():
    endings, redeals = set(), 0
    for seed in range(120):
        rng = Random(seed)
        names = [f"P{n}" for n in range(rng.randint(1, 6))]
        options = {"judge": "none", "max_players": 6, "turn_seconds": 9}
        play = Scrabble(*names, seed=seed, tournament=seed % 3 == 0, **options)
        for step in range(300):
            before = play.state
            with suppress(IllegalMove, Refused):
                disturb(play, rng, step)
            play.paused = rng.random() < 0.2
            play.reseat()
            play.check_tiles()
            assert GAME.reseat(play.state, play.table) is play.state
            assert all(GAME.notices(before, play.state))
            if play.state.phase is Phase.OVER:
                break
            assert all(rack.reader for rack in play.state.racks if rack)
            assert all(turn.rack.reader for turn in play.state.turns if turn.rack)
        assert len(GAME.replay(play.state)) == len(GAME.moves(play.state)) + 1
        endings.add(play.state.ending)
        redeals += play.state.redeals
    assert endings >= {"out", "resigned", "scoreless"}
    assert redeals
