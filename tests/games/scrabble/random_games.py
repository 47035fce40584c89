"""Seeded games of nonsense, in any language and by any rules, left at any point."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from qtgames.common.errors import IllegalMove
from qtgames.games.attachments import digest_of
from qtgames.games.clocks import new_clocks
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.tile_sets import LANGUAGES, to_notation
from qtgames.games.scrabble.words.compiled_list import compile_words
from qtgames.games.values import Phase
from tests.games.scrabble.playing import Scrabble

NAMES = ["Ann: Lee", "Ann__Lee", "Çem", "ann: lee", "Łucja", "#7"]


def random_game(seed, players=None, **fixed):
    rng = Random(seed)
    options = {
        "language": rng.choice(LANGUAGES),
        "challenge": rng.choice(["none", "single", "double", "five"]),
        "tournament": rng.random() < 0.5,
        "bingo_bonus": rng.choice([50, 50, 0]),
        "endless": rng.random() < 0.15,
        "clock_seconds": rng.choice([0, 60]),
        "turn_seconds": 9,
    } | fixed
    names = NAMES[: players or rng.choice([1, 2, 2, 2, 3, 4, 5, 6])]
    play = Scrabble(*names, seed=seed, judge="none", max_players=6, **options)
    if options["challenge"] != "none":
        _use_a_list_of_one_word(play)
    play.become(replace(play.state, clocks=new_clocks(play.state.options, len(names))))
    passes_from = rng.choice([5, 99, 99, 99])
    for step in range(rng.choice([rng.randint(0, 30), 80, 80])):
        if play.state.phase is not Phase.PLAYING or not any(play.state.counts):
            break
        if play.state.gone_out is not None and rng.random() < 0.2:
            return play
        with suppress(IllegalMove):
            if step >= passes_from or play.state.gone_out is not None:
                play.move(play.mover, rng.choice(["pass", "pass", "challenge"]))
            else:
                _take_a_step(play, rng, "letter_values" in fixed)
    if play.state.phase is Phase.PLAYING and rng.random() < 0.4:
        play.become(GAME.stop(play.state, play.table))
    return play


def _use_a_list_of_one_word(play):
    data = compile_words({"AA": ""}, play.state.options.tiles)
    play.attachments[digest_of(data)] = data
    options = replace(play.state.options, word_list=digest_of(data), word_list_name="Our words")
    play.become(replace(play.state, options=options))


def _take_a_step(play, rng, values_are_fixed):
    someone, seat = rng.choice(GAME.playing(play.state)).name, play.state.turn
    chance, clocks = rng.random(), play.state.clocks
    if chance < 0.6 and play.state.judge == "none":
        play.dump(rng.choice([1, 2, 4, 7, 7, 7]))
    elif chance < 0.72:
        _challenge(play, someone, stands=rng.random() < 0.6)
    elif chance < 0.78:
        play.move(play.mover, rng.choice(["pass", "pass keep"]))
    elif chance < 0.88:
        tiles = rng.sample(play.racks[seat], min(rng.randint(1, 7), len(play.racks[seat])))
        play.move(play.mover, "swap " + to_notation("".join(tiles)))
    elif chance < 0.90:
        play.wake()
    elif chance < 0.905:
        play.move(someone, "resign")
    elif chance < 0.91:
        play.unseat(someone)
    elif chance < 0.93 and not values_are_fixed:
        letters = rng.sample(play.state.options.tiles.letters, 9)
        play.configure(letter_values={to_notation(tile): rng.randint(0, 3) for tile in letters})
    elif clocks:
        play.become(replace(play.state, clocks=clocks.charged(seat, 90_000)))
        if chance > 0.99:
            play._apply(GAME.out_of_time(play.state, play.table, seat))


def _challenge(play, challenger, *, stands):
    """The words are nonsense, so they are allowed here: all of them, or all but one."""
    if doubted := play.state.open_play:
        spell = play.state.options.tiles.spell
        words = [to_notation(w) for w in doubted.words[0 if stands else 1 :] if spell(w) == w]
        options = replace(play.state.options, allowed_words=tuple(words))
        play.become(replace(play.state, options=options))
        play.move(challenger, "challenge")
