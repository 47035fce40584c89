"""Challenges, overtime, and the game that only the host ends."""

from random import Random

import pytest

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.options import changed_options
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.values import Phase
from qtgames.session import actions
from tests.games.scrabble.playing import Scrabble
from tests.games.table import person
from tests.session.room import Room


def kinds(play):
    return [turn.kind for turn in play.state.turns]


def played_out(*names, challenge="double"):
    """Nonsense, until someone has laid their last tile. Returns the game and who that is."""
    play = Scrabble(*names, challenge=challenge)
    while play.state.gone_out is None:
        play.dump()
    return play, play.state.players[play.state.gone_out].name


@pytest.mark.parametrize("rule", ["single", "double", "five"])
def test_a_phony_stays_unless_challenged_and_then_gives_back_exactly_its_tiles(rule):
    play = Scrabble("Ann", "Bob", challenge=rule)
    play.deal("CATZQ?E")
    before = play.racks, play.state.bag_count
    play.move("Ann", "8H CaTZ")
    assert play.state.scores == (28, 0)
    play.move("Bob", "challenge")
    assert (play.racks, play.state.bag_count) == before
    assert (play.state.scores, play.mover, set("".join(play.board))) == ((0, 0), "Bob", {"."})
    assert play.state.turns[-1].words == ("CATZ",)


@pytest.mark.parametrize(
    ("rule", "points", "mover"), [("single", 10, "Bob"), ("double", 10, "Ann"), ("five", 15, "Bob")]
)
def test_a_wrong_challenge_costs_what_the_rule_says(rule, points, mover):
    play = Scrabble("Ann", "Bob", challenge=rule)
    play.lay("8H CAT")
    racks = play.racks
    play.move("Bob", "challenge")
    assert (play.state.scores, play.mover, play.racks) == ((points, 0), mover, racks)
    with pytest.raises(IllegalMove, match="challenged once"):
        play.move("Bob", "challenge")


def test_someone_who_challenges_wrongly_out_of_turn_loses_their_next_turn_only():
    play = Scrabble("Ann", "Bob", "Cy", challenge="double", tournament=True)
    play.lay("8H CAT")
    play.move("Cy", "challenge")
    play.move("Bob", "pass")
    play.move("Ann", "pass")
    play.move("Bob", "pass")
    assert (kinds(play), play.mover) == (
        ["play", "challenge", "pass", "lost", "pass", "pass"],
        "Cy",
    )


def test_only_another_players_latest_play_can_be_challenged():
    play = Scrabble("Ann", "Bob", challenge="single")
    play.lay("8H CATZ")
    with pytest.raises(IllegalMove, match="your own"):
        play.move("Ann", "challenge")
    play.move("Bob", "pass")
    with pytest.raises(IllegalMove, match="before the next turn"):
        play.move("Bob", "challenge")
    with pytest.raises(IllegalMove, match="without challenges"):
        Scrabble("Ann", "Bob").move("Bob", "challenge")


def test_someone_alone_has_their_words_judged_at_once():
    with pytest.raises(IllegalMove, match="not in the dictionary"):
        Scrabble("Ann", challenge="double").lay("8H CATZ")


def test_the_last_play_ends_the_game_only_when_every_other_player_lets_it_stand():
    play, out = played_out("Ann", "Bob", "Cy")
    first = play.mover
    with pytest.raises(IllegalMove, match="has gone out"):
        play.move(first, "swap A")
    with pytest.raises(IllegalMove, match="have yet to"):
        play.move(out, "pass")
    play.move(first, "pass")
    assert play.mover not in (first, out)
    play.move(play.mover, "pass")
    assert (play.state.ending, kinds(play)[-4:]) == ("out", ["play", "out", *["leftover"] * 2])


def test_the_last_play_can_be_challenged_off_and_the_game_goes_on():
    play, out = played_out("Ann", "Bob")
    laid = len(play.state.turns[-1].laid)
    play.move(play.mover, "challenge")
    assert play.state.phase is Phase.PLAYING
    assert play.state.counts[play.state.seat_of(person(out).key)] == laid
    play.check_tiles()


def test_a_last_play_that_survives_a_challenge_earns_its_five_and_ends_the_game(monkeypatch):
    play, _out = played_out("Ann", "Bob", challenge="five")
    monkeypatch.setattr(ScrabbleOptions, "words", lambda *_: play.state.turns[-1].words)
    play.move(play.mover, "challenge")
    assert [(t.kind, t.points) for t in play.state.turns][-3] == ("challenge", 5)
    assert play.state.ending == "out"


def test_withdrawn_plays_count_as_scoreless_turns():
    play = Scrabble("Ann", "Bob", challenge="single")
    for _turn in range(6):
        play.lay("8H CATZ")
        play.move(play.mover, "challenge")
    assert play.state.ending == "scoreless"


def test_a_withdrawn_play_gives_its_tiles_to_whoever_has_taken_the_seat():
    play = Scrabble("Ann", "Bob", challenge="single")
    play.move("Ann", "pass")
    play.lay("8H CATZ")
    play.hand_over("Bob", person("Cy"))
    play.vault.missing.add(person("Bob").key)
    play.move("Ann", "challenge")
    assert set("CATZ") <= set(play.racks[1])
    play.check_tiles()


def test_a_take_back_reaches_past_a_challenge():
    play = Scrabble("Ann", "Bob", challenge="double")
    play.lay("8H CAT")
    play.move("Bob", "challenge")
    play.move("Ann", "takeback")
    play.move("Bob", "accept")
    assert (kinds(play), play.mover) == ([], "Ann")


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_challenges_and_departures_loses_a_tile(seed):
    rng = Random(seed)
    rule, language = rng.choice(["single", "double", "five"]), rng.choice(["en", "es", "pl"])
    play = Scrabble("Ann", "Bob", "Cy", "Di", challenge=rule, language=language, seed=seed)
    while play.state.phase is Phase.PLAYING:
        anyone = play.state.players[rng.choice(play.state.active)].name
        move = rng.choices(["lay", "challenge", "pass", "resign"], [30, 10, 6, 1])[0]
        if len(play.state.active) == 1:
            break
        try:
            play.dump() if move == "lay" else play.move(anyone, move)
        except (IllegalMove, IndexError):
            continue
        play.check_tiles()
    assert [position.turns for position in GAME.replay(play.state)][-1] == play.state.turns


def club(*names):
    room = Room("scrabble", *names, clock_seconds=60, tournament=True)
    room.ask(names[0], actions.Start())
    return room


@pytest.mark.parametrize(("spent_s", "penalty"), [(60, 0), (60.5, 10), (120, 10), (120.5, 20)])
def test_each_started_minute_of_overtime_costs_ten_points_at_the_end(spent_s, penalty):
    room = club("Ann", "Bob")
    for _turn in range(5):
        room.play(room.summary.turn, "pass")
    room.wait(spent_s)
    room.play(room.summary.turn, "pass")
    lines = [(turn.seat, turn.points) for turn in room.copy.state.turns if turn.kind == "overtime"]
    assert lines == [(1, -penalty)] * bool(penalty)


def test_ten_minutes_of_overtime_lose_the_game():
    room = club("Ann", "Bob")
    slow = room.summary.turn
    room.wait(659)
    assert room.summary.turn == slow
    room.wait(2)
    assert room.summary.status.endswith("wins on time.")
    assert (slow in room.summary.winners, room.summary.scores[slow]) == (False, -100)


def test_the_others_play_on_when_one_of_three_loses_on_time():
    room = club("Ann", "Bob", "Cy")
    room.wait(661)
    assert (room.copy.state.phase, room.copy.state.active) == (Phase.PLAYING, (1, 2))


def test_a_limit_for_the_turn_works_beside_the_clock():
    room = club("Ann", "Bob")
    room.ask("Ann", actions.Configure({"turn_seconds": 20}))
    room.wait(25)
    assert room.copy.state.clocks.left_ms == (40_000, 60_000)


def test_until_we_stop_has_no_bonus_and_only_the_host_ends_it():
    options = dict(GAME.presets[2].options)
    play = Scrabble("Ann", "Bob", judge="none", **options)
    play.deal("RETAINS")
    play.dump()
    assert play.state.turns[0].points < 50
    for _turn in range(8):
        play.move(play.mover, "pass")
    while any(play.state.counts):
        play.dump()
    assert play.summary.status == "No more plays. The host can end the game."
    assert GAME.stop(play.state, play.table).winners


def test_each_preset_undoes_the_others_and_the_first_is_the_default():
    for preset in GAME.presets:
        chosen = changed_options(ScrabbleOptions(), preset.options)
        assert changed_options(chosen, GAME.presets[0].options) == ScrabbleOptions()


def test_club_rules_change_only_between_games_and_clear_the_old_sheet():
    play = Scrabble("Ann", "Bob", challenge="five")
    for change in ({"challenge": "none"}, {"clock_seconds": 5}, {"allowed_words": ["catz"]}):
        with pytest.raises(Refused, match="game"):
            play.configure(**change)
    play.move("Ann", "resign")
    play.configure(challenge="none")
    assert (play.state.phase, GAME.rules_of(play.state)) == (Phase.WAITING, 1)
