import msgspec
import pytest

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.values import Phase
from tests.games.scrabble.playing import Scrabble
from tests.games.table import Play, robot


@pytest.fixture
def play():
    return Scrabble("Alice", "Bob")


@pytest.fixture
def judged():
    play = Scrabble("Alice", "Bob", judge="host", turn_seconds=30)
    play.lay("8H CAT")
    play.move("Alice", "accept")
    play.lay("K8 ZO")
    return play


def run_down(play, bag):
    while play.state.bag_count > bag:
        play.dump(min(7, play.state.bag_count - bag))


def test_the_host_starts_the_game_in_a_random_order():
    orders = set()
    for seed in range(30):
        play = Play(GAME, "Alice", "Bob", "Carol", seed=seed)
        with pytest.raises(IllegalMove, match="not started"):
            play.move("Alice", "pass")
        play.begin()
        assert (play.state.counts, play.state.bag_count) == ((7, 7, 7), 79)
        orders.add(play.state.players)
    assert len(orders) == 6


def test_a_play_scores_refills_the_rack_and_hands_on_the_turn(play):
    play.deal("?CTJKQZ")
    play.move("Alice", "8H CaT")
    assert play.board[7] == ".......CaT....."
    assert (play.summary.scores, play.summary.turn) == ({"Alice": 8, "Bob": 0}, "Bob")
    assert (play.summary.last_move, GAME.moves(play.state)[0].points) == ("8H CaT", 8)
    assert set("JKQZ") <= set(play.racks[0])
    assert (play.state.bag_count, len(play.state.unseen(play.racks[0]))) == (83, 90)


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("Bob", "K8 ZQ", "^ZQ, CATZ are not in the dictionary"),
        ("Bob", "K8 SO", "lacks S"),
        ("Bob", "K8 sO", "lower case is a blank"),
        ("Bob", "swap S", "lacks S"),
        ("Bob", "swap", "swap ABC"),
        ("Bob", "accept", "nothing to accept"),
        ("Alice", "pass", "not your turn"),
        ("Carol", "resign", "not playing"),
        ("Alice", "clear", "once the game is over"),
    ],
)
def test_an_illegal_move_says_why(play, name, move, reason):
    play.lay("8H CAT")
    play.deal("", "ZQOOOOO")
    with pytest.raises(IllegalMove, match=reason):
        play.move(name, move)


def test_a_pass_gives_a_whole_new_rack_and_a_swap_changes_chosen_tiles(play):
    play.deal("??JKQXZ")
    play.move("Alice", "pass")
    assert not set(play.racks[0]) & set("?JKQXZ")
    play.deal("", "??JKQXZ")
    play.move("Bob", "swap q ??")
    assert set(play.racks[1]) & set("?JKQXZ") == set("JKXZ")
    play.check_tiles()


def test_a_pass_can_keep_the_rack(play):
    racks = play.racks
    play.move("Alice", "Pass  keep")
    assert (play.racks, play.mover, play.state.turns[-1].kind) == (racks, "Bob", "pass")


def test_a_pass_or_swap_goes_only_as_far_as_the_bag_allows():
    play = Scrabble("Alice", "Bob", judge="none")
    run_down(play, 3)
    with pytest.raises(IllegalMove, match="which is 3"):
        play.move(play.mover, "swap " + play.racks[play.state.turn][:4])
    play.move(play.mover, "pass")
    assert play.state.turns[-1].swapped == 3
    play.check_tiles()


def test_in_a_tournament_a_pass_keeps_the_rack_and_a_swap_needs_seven_in_the_bag():
    play = Scrabble("Alice", "Bob", judge="none", tournament=True)
    racks = play.racks
    play.move("Alice", "pass")
    assert play.racks == racks
    run_down(play, 7)
    play.move(play.mover, "swap " + play.racks[play.state.turn][0])
    run_down(play, 6)
    with pytest.raises(IllegalMove, match="needs seven"):
        play.move(play.mover, "swap " + play.racks[play.state.turn][0])


def test_when_time_runs_out_the_turn_passes_and_no_tiles_are_drawn(play):
    assert GAME.deadline(play.state) is None
    play.configure(turn_seconds=20)
    deadline, racks = GAME.deadline(play.state), play.racks
    play.wake()
    assert (deadline.after_s, play.mover, play.racks) == (20, "Bob", racks)
    assert GAME.deadline(play.state).token != deadline.token


def test_resigning_out_of_turn_returns_the_tiles_and_leaves_the_clock_running():
    play = Scrabble("Alice", "Bob", "Carol", turn_seconds=20)
    deadline = GAME.deadline(play.state)
    play.move("Bob", "resign")
    assert (GAME.deadline(play.state), play.state.bag_count) == (deadline, 86)
    assert [player.name for player in GAME.playing(play.state)] == ["Alice", "Carol"]
    play.lay("8H CAT")
    assert play.mover == "Carol"
    play.move("Alice", "resign")
    assert (play.summary.winners, play.state.leftovers) == (("Carol",), ())


def test_whoever_goes_out_gains_what_the_others_lose():
    play = Scrabble("Alice", "Bob", "Carol", judge="none")
    while play.state.phase is Phase.PLAYING:
        play.dump()
    out, *left = play.state.leftovers
    assert (play.state.ending, out.kind, play.racks[out.seat]) == ("out", "out", "")
    assert [(t.tiles, t.points) for t in left] == [
        (rack, -worth(rack, ENGLISH.values)) for rack in play.racks if rack
    ]
    assert out.points == -sum(turn.points for turn in left)


def test_three_scoreless_rounds_end_the_game_and_a_tie_is_a_tie():
    play = Scrabble("Alice", "Bob", tournament=True)
    play.deal("AAAAAAQ", "EEEEEEZ")
    for _turn in range(5):
        play.move(play.mover, "pass")
    before = play.state
    play.move("Bob", "pass")
    assert play.summary.winners == ("Alice", "Bob")
    assert GAME.notices(before, play.state) == [
        "Bob passed.",
        "Alice was left with AAAAAAQ, and loses 16.",
        "Bob was left with EEEEEEZ, and loses 16.",
        "Three rounds went by without a score.",
        "Alice, Bob tie on -16 points.",
    ]


def test_a_score_starts_the_count_of_scoreless_rounds_again(play):
    for word in ("8H CAT", "8K S"):
        for _turn in range(5):
            play.move(play.mover, "pass")
        play.lay(word)
    assert play.state.phase is Phase.PLAYING


def test_a_stopped_game_counts_no_leftovers_keeps_its_secrets_and_can_be_cleared(play):
    play.lay("8H CAT")
    play.become(GAME.stop(play.state, play.table))
    assert (play.summary.status, play.state.leftovers) == ("Alice wins with 10 points!", ())
    assert all(rack.reader for rack in play.state.racks)
    with pytest.raises(IllegalMove, match="Only the host"):
        play.move("Bob", "clear")
    play.move("Alice", "clear")
    assert (play.state.phase, set("".join(play.board))) == (Phase.WAITING, {"."})
    play.begin()
    assert play.state.number == 2


def test_the_host_judges_with_the_clock_stopped_and_the_board_unchanged(judged):
    assert (judged.state.pending.words, GAME.deadline(judged.state)) == (("ZO", "CATZ"), None)
    assert judged.board[8] == "." * 15
    for move, reason in [("accept", "Only the host"), ("pass", "still judging")]:
        with pytest.raises(IllegalMove, match=reason):
            judged.move("Bob", move)
    judged.vault.host = "key-Watcher"
    judged.move("Watcher", "accept")
    assert (judged.board[7][7:11], judged.mover) == ("CATZ", "Alice")


def test_one_declined_word_rejects_the_play_and_the_turn_goes_on(judged):
    racks = judged.racks
    with pytest.raises(IllegalMove, match="ZO, CATZ"):
        judged.move("Alice", "decline DOG")
    judged.move("Alice", "decline catz")
    assert (judged.racks, judged.summary.scores["Bob"]) == (racks, 0)
    assert judged.summary.status == "The host declined CATZ. Bob plays again."
    assert GAME.deadline(judged.state)


def test_a_single_player_is_judged_by_the_dictionary():
    play = Scrabble("Alice", judge="host")
    with pytest.raises(IllegalMove, match="CTA is not"):
        play.lay("8H CTA")
    play.lay("8H CAT")
    assert (play.state.scores, play.mover) == ((10,), "Alice")


def test_new_letter_values_count_from_the_next_play(play):
    play.lay("8H CAT")
    before = play.state
    play.configure(letter_values={"c": 20})
    assert GAME.notices(before, play.state) == ["Letter values have changed: C 20."]
    play.lay("8K S")
    assert play.state.scores == (10, 23)


@pytest.mark.parametrize(
    "change",
    [
        {"tournament": True},
        {"max_players": 3},
        {"letter_values": {"AB": 1}},
        {"letter_values": {"A": -1}},
        {"judge": "me"},
    ],
)
def test_an_option_that_cannot_be_set_now_is_refused(play, change):
    with pytest.raises(Refused):
        play.configure(**change)


def test_a_takeback_needs_every_other_person_and_restores_the_racks():
    play = Scrabble("Alice", robot("Robot"), "Bob", "Carol")
    play.deal("CAT")
    racks = play.racks
    play.move("Alice", "8H CAT")
    play.move("Robot", "pass")
    play.move("Alice", "takeback")
    play.move("Bob", "decline")
    play.move("Alice", "takeback")
    with pytest.raises(IllegalMove, match="someone else"):
        play.move("Alice", "accept")
    play.move("Bob", "accept")
    assert play.state.scores[0] == 10
    play.move("Carol", "accept")
    assert (play.racks, play.state.turns, play.mover) == (racks, (), "Alice")


def test_bots_agree_to_a_takeback_at_once_but_only_of_ones_own_turn():
    play = Scrabble("Alice", robot("Robot"))
    with pytest.raises(IllegalMove, match="no turn"):
        play.move("Alice", "takeback")
    play.move("Alice", "pass", "takeback")
    assert play.state.turns == ()


def test_the_replay_has_a_position_for_every_turn(play):
    play.lay("8H CAT", "8K S")
    assert [state.scores for state in GAME.replay(play.state)] == [(0, 0), (10, 0), (10, 6)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["racks"].pop(),
        lambda state: state["turns"].append(state["turns"][0]),
        lambda state: state["turns"][0].update(seat=5),
        lambda state: state["turns"][0].update(laid=[[[-1, 3], "A"]]),
        lambda state: state.update(pending=state["turns"][0]),
        lambda state: state.update(takeback={"seat": 0, "waiting": [4]}),
        lambda state: state.update(phase="over"),
    ],
)
def test_a_state_that_no_game_could_reach_does_not_decode(play, damage):
    play.lay("8H CAT")
    state = msgspec.json.decode(msgspec.json.encode(play.state))
    damage(state)
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(msgspec.json.encode(state), type=GAME.state_type)


def test_only_a_judging_host_who_plays_alone_can_vouch_for_a_word():
    for players, judge in ((("Alice",), "dictionary"), (("Alice", "Bob"), "host")):
        play = Scrabble(*players, judge=judge)
        play.deal("QX")
        with pytest.raises(IllegalMove):
            play.move("Alice", "accept 8H QX")
    play = Scrabble("Alice", judge="host")
    play.deal("QX")
    with pytest.raises(IllegalMove, match="not in the dictionary"):
        play.move("Alice", "8H QX")
    play.move("Alice", "accept 8H QX")
    assert GAME.record(play.state).scores == (36,)
