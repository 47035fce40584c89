from random import Random
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta
from msgspec.structs import replace

from qtgames.games.catalogue import BUILT_IN, load_game
from qtgames.games.gomoku.rules import GAME, GomokuOptions
from qtgames.games.options import as_mapping, as_sent, changed_options, default_options
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.values import Options
from tests.games.later import LaterOptions, WithOptions

LATER = WithOptions()
FORMATS = pytest.mark.parametrize("format", [msgspec.msgpack, msgspec.json])


@FORMATS
@pytest.mark.parametrize("chosen", [{}, {"size": 9}, {"size": 15, "exact_five": True}])
def test_with_later_options_at_their_defaults_the_bytes_are_version_1s(format, chosen):
    released = format.encode(GAME.setup(GomokuOptions(**chosen), Random(0)))
    assert format.encode(LATER.setup(LaterOptions(**chosen), Random(0))) == released
    assert format.encode(format.decode(released, type=LATER.state_type)) == released


@FORMATS
def test_a_default_that_was_spelled_out_is_left_out_again(format):
    spelled = format.encode(as_mapping(LaterOptions()))
    assert b"play well" in spelled
    decoded = format.decode(spelled, type=LaterOptions)
    put_back = replace(LaterOptions(clock_s=5), clock_s=int("3600"))
    changed = changed_options(LaterOptions(motto="win"), {"motto": "PLAY WELL".lower()})
    for options in (decoded, put_back, changed):
        assert format.encode(options) == format.encode(GomokuOptions())


@pytest.mark.parametrize(
    ("chosen", "version"),
    [
        ({}, 1),
        ({"size": 9, "clock_s": 3_600, "handicaps": {}}, 1),
        ({"opening": "swap"}, 2),
        ({"clock_s": 0, "handicaps": {"Bob": 1}}, 3),
    ],
)
def test_options_need_the_lowest_version_that_has_them(chosen, version):
    options = changed_options(default_options(LATER), chosen)
    assert LATER.rules_for(options) == version
    assert msgspec.json.decode(msgspec.json.encode(options), type=LaterOptions) == options


def test_every_option_is_shown_but_only_those_in_use_are_sent():
    options = LaterOptions(opening="swap")
    assert tuple(as_mapping(options)) == LaterOptions.__struct_fields__
    assert as_sent(options) == {"size": 15, "exact_five": False, "opening": "swap"}


def test_a_game_keeps_its_own_checks_and_its_empty_defaults():
    class Later(ScrabbleOptions, frozen=True, kw_only=True):
        language: Annotated[str, Meta(extra={"since": 2})] = "en"

    assert msgspec.json.encode(Later()) == msgspec.json.encode(ScrabbleOptions())
    assert Later(letter_values={"q": 3}).letter_values == {"Q": 3}


def test_a_later_option_whose_default_cannot_be_left_out_is_refused():
    with pytest.raises(TypeError, match="order needs a default"):

        class Later(Options, frozen=True):
            order: Annotated[list[int], Meta(extra={"since": 2})] = msgspec.field(
                default_factory=lambda: [1]
            )


def test_a_game_that_only_raises_its_version_plays_no_other():
    class Plugin(type(GAME).__base__):
        rules_version = 4
        setup = GAME.setup

    assert Plugin().oldest_rules == Plugin().rules_for(Options()) == 4


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_built_in_game_with_its_default_options_is_version_1(game):
    assert load_game(game).rules_for(default_options(load_game(game))) == 1
