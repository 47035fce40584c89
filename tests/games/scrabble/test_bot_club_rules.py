"""Bots under challenges, against the clock, and in a game that only the host ends."""

from random import Random

import pytest
from msgspec.structs import replace

from qtgames.client.guarded_bot import GuardedBot
from qtgames.games.attachments import no_attachments
from qtgames.games.clocks import Clocks
from qtgames.games.scrabble.bot.challenges import looks_like_a_word
from qtgames.games.scrabble.bot.player import FOR_A_PERSON_S, PAUSE_S
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.values import LEVELS, Phase
from tests.games.scrabble.playing import Scrabble
from tests.games.table import robot


def answer(play, name, level):
    return play.bot(level).choose(*play.asked(name))


def pause_s(play, name):
    key = play.player(name).key
    assert play.bot("hard").due(play.state, key)
    return play.bot("hard").pause_in_seat_s(play.state, key)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("plays", [["8H XQZVK"], ["8H TEAIRN"], ["8H CAT", "9H OX"]])
def test_every_level_challenges_nonsense_in_or_out_of_turn_and_only_once(level, plays):
    play = Scrabble("Ann", "Bob", "Cy", challenge="double")
    play.lay(*plays)
    others = [name for name in ("Ann", "Bob", "Cy") if name != ("Ann", "Bob")[len(plays) - 1]]
    assert [answer(play, name, level) for name in others] == ["challenge"] * 2
    play.move(others[0], "challenge")
    assert play.state.turns[-1].kind == "withdrawn"
    assert "challenge" not in [answer(play, name, level) for name in others]


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_challenges_a_good_word_however_rare(level):
    play = Scrabble("Ann", "Bob", "Cy", challenge="single")
    play.lay("8H TAWNEYS")
    assert answer(play, "Cy", level) is None
    assert answer(play, "Bob", level) not in (None, "challenge")


def test_a_likely_word_fools_easy_more_than_medium_and_never_hard_nor_twice():
    play = Scrabble("Ann", "Bob", challenge="double")
    play.lay("8H TRAINES")
    caught = dict.fromkeys(LEVELS, 0)
    for number in range(12):
        play.become(replace(play.state, number=number))
        for level in LEVELS:
            caught[level] += answer(play, "Bob", level) == "challenge"
    assert caught["easy"] < caught["medium"] < caught["hard"] == 12
    play.move("Bob", "challenge", "pass")
    play.lay("8H TRAINES")
    for number in range(12):
        play.become(replace(play.state, number=number))
        assert answer(play, "Bob", "easy") == "challenge"


def test_tiles_in_the_order_that_they_were_drawn_hardly_ever_look_like_a_word():
    rng, words = Random(0), ScrabbleOptions().words(no_attachments)
    drawn = ["".join(rng.sample(ENGLISH.full.lstrip("?"), rng.randint(2, 7))) for _ in range(600)]
    assert sum(tiles not in words and looks_like_a_word(tiles, words) for tiles in drawn) <= 3


@pytest.mark.parametrize("phony", [False, True])
def test_bots_challenge_the_last_play_or_pass_to_end_the_game(phony):
    play = Scrabble("easy", "medium", "hard", challenge="five")
    while play.state.gone_out is None:
        before, name = play.state, play.mover
        play.move(name, move := answer(play, name, name))
    if phony:
        forbidden = replace(before.options, forbidden_words=play.state.open_play.words[:1])
        play.become(replace(before, options=forbidden))
        play.move(name, move)
    others = [level for level in LEVELS if level != name]
    assert [answer(play, other, other) for other in others] == [
        "challenge" if phony else "pass"
    ] * 2
    assert answer(play, name, name) is None
    if not phony:
        for other in others:
            play.move(other, "pass")
        assert play.state.ending == "out"


def test_a_bot_waits_before_its_move_only_while_someone_else_could_challenge():
    play = Scrabble("Ann", robot("One"), robot("Two"), challenge="double")
    play.lay("8H CAT")
    assert pause_s(play, "Two") == PAUSE_S < pause_s(play, "One") < FOR_A_PERSON_S
    play.lay("H9 OW")
    assert pause_s(play, "Two") == FOR_A_PERSON_S
    play.move("Ann", "challenge")
    assert pause_s(play, "Two") == PAUSE_S


def test_pauses_leave_most_of_a_turn_for_thinking():
    play = Scrabble("Ann", robot("One"), robot("Two"), challenge="double", turn_seconds=3)
    play.lay("8H CAT", "H9 OW")
    assert pause_s(play, "Two") < 1.5


def test_a_bots_clock_stops_while_it_waits_for_people_to_agree_on_a_takeback():
    play = Scrabble("Ann", robot("One"), "Bob", clock_seconds=60)
    play.lay("8H CAT")
    play.become(replace(play.state, clocks=Clocks(60_000, 0, (60_000,) * 3)))
    assert GAME.on_the_clock(play.state) == 1
    play.move("Ann", "takeback")
    assert GAME.on_the_clock(play.state) is None


def test_a_persons_clock_stops_only_once_they_have_answered_a_takeback_that_others_have_not():
    play = Scrabble("Ann", "Bob", "Cy", clock_seconds=60)
    play.lay("8H CAT")
    play.become(replace(play.state, clocks=Clocks(60_000, 0, (60_000,) * 3)))
    play.move("Ann", "takeback")
    assert GAME.on_the_clock(play.state) == 1
    play.move("Bob", "accept")
    assert GAME.on_the_clock(play.state) is None


def test_bots_stop_passing_in_a_game_that_only_the_host_ends_and_so_do_their_clocks():
    play = Scrabble(robot("One"), robot("Two"), endless=True, tournament=True)
    bot = play.bot("easy")
    for _turn in range(6):
        assert bot.due(play.state, play.player(play.mover).key)
        play.move(play.mover, "pass")
    assert not any(bot.due(play.state, player.key) for player in play.seated)
    assert (play.state.phase, GAME.on_the_clock(play.state)) == (Phase.PLAYING, None)
    assert "The host can end the game" in play.summary.status


def test_a_bot_goes_on_taking_its_turn_while_a_person_has_tiles():
    play = Scrabble("Ann", robot("One"), endless=True, tournament=True)
    for _turn in range(9):
        play.move(play.mover, "pass")
    assert answer(play, "One", "easy")


def test_guarded_bots_play_until_nothing_is_left_and_none_forfeits():
    play = Scrabble(robot("One"), robot("Two"), endless=True, challenge="single", seed=1)
    bot = GuardedBot(GAME, lambda: play.bot("hard"))
    while bot.due(play.state, play.player(play.mover).key):
        play.move(play.mover, bot.choose(*play.asked(play.mover)))
    assert (play.state.counts, play.state.open_play) == ((0, 0), None)
    assert play.state.phase is Phase.PLAYING
