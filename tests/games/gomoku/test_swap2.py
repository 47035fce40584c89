import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.common.errors import IllegalMove
from qtgames.games.gomoku.rules import GAME
from qtgames.games.gomoku.rules.wording import swap2_prompt
from tests.games.table import Play, over_the_wire

THREE, FIVE = "a1 a9 b1", "a1 a9 b1 b9 c1"


def opened(moves, **options):
    """Ann opens, and each move is made by whoever's turn it is."""
    play = Play(GAME, "Ann", "Bob", opening="swap2", **options)
    for move in moves.split():
        play.move(play.summary.turn, move)
    return play


def listed(state):
    return [f"{line.number} {line.player} {line.text}" for line in GAME.moves(state)]


@pytest.mark.parametrize(
    ("moves", "movers", "black", "white"),
    [
        (f"{THREE} white", "AAAB", "Ann", "Bob"),
        (f"{THREE} Black", "AAAB", "Bob", "Ann"),
        (f"{FIVE} black", "AAABBA", "Ann", "Bob"),
        (f"{FIVE} white", "AAABBA", "Bob", "Ann"),
    ],
)
def test_whoever_ends_up_white_moves_next(moves, movers, black, white):
    play = opened(moves)
    assert "".join(line.player[0] for line in GAME.moves(play.state)) == movers
    play.move(white, "a5")
    play.move(black, "b5")
    assert (play.board[0][:2], play.board[8][0], play.board[4][:2]) == ("XX", "O", "OX")
    assert GAME.notices(opened("").state, play.state) == [
        f"{black} plays black, and {white} plays white."
    ]


@pytest.mark.parametrize(
    ("moves", "name", "move", "reason"),
    [
        ("a1", "Bob", "h8", "not your turn: Ann"),
        ("a1", "Ann", "black", "three stones first"),
        (THREE, "Ann", "black", "not your turn: Bob"),
        (f"{THREE} b9", "Bob", "white", "Place the second"),
        (FIVE, "Ann", "h8", "Choose your colour first"),
        (f"{THREE} white", "Bob", "black", "already been chosen"),
    ],
)
def test_a_move_out_of_its_place_is_refused_with_what_to_do(moves, name, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        opened(moves).move(name, move)


def test_a_free_opening_has_no_colour_to_choose():
    with pytest.raises(IllegalMove, match="not a square"):
        Play(GAME, "Ann", "Bob").move("Ann", "black")


def test_each_player_is_told_what_happens_next_and_only_the_chooser_gets_choices():
    def offered(moves):
        state = opened(moves).state
        prompts = (swap2_prompt(state, key) for key in ("key-Ann", "key-Bob", "watcher"))
        return [prompt and len(prompt.choices) for prompt in prompts]

    assert offered("") == offered(f"{THREE} b9") == [0, 0, None]
    assert (offered(THREE), offered(FIVE)) == ([0, 2, None], [2, 0, None])
    assert offered(f"{FIVE} white") == [None, None, None]
    assert opened(THREE).summary.status == "Bob to choose a colour"


def test_the_win_goes_to_whoever_took_the_colour_and_the_loser_opens_next():
    play = opened(f"{THREE} black b9 c1 c9 d1 d9 e1")
    assert (play.summary.status, play.summary.scores) == ("Bob wins!", {"Bob": 1, "Ann": 0})
    play.begin()
    play.move("Ann", *THREE.split())
    play.move("Bob", "black")
    assert play.summary.scores == {"Bob": 1, "Ann": 0}


def test_after_a_game_with_no_winner_the_same_player_opens_whatever_colour_they_had():
    play = opened(f"{THREE} black")
    play.become(GAME.stop(play.state, play.table))
    play.begin()
    assert play.summary.turn == "Ann"


def test_the_fouls_bind_whoever_took_black():
    play = opened("f8 a1 g8 black a3 h6 a5 h7 a7", renju=True)
    with pytest.raises(IllegalMove, match="two open threes"):
        play.move("Bob", "h8")


def test_a_replay_shows_each_stone_with_the_colours_as_they_then_stood():
    play = opened(f"{THREE} black b9")
    assert listed(play.state)[2:] == ["3 Ann b1", "3 Bob takes black", "4 Ann b9"]
    replay = GAME.replay(play.state)
    assert [GAME.summary(state).turn for state in replay] == ["Ann", "Ann", "Ann", "Ann", "Bob"]
    assert replay[2] == opened("a1 a9").state


@given(
    st.sampled_from(
        [f"{start} {colour}" for start in (THREE, FIVE) for colour in ("black", "white")]
    ),
    st.integers(1, 9),
    st.sampled_from(["Ann", "Bob"]),
)
def test_a_take_back_returns_to_just_before_the_askers_last_move(opening, count, asker):
    moves = f"{opening} h8 h9 h10".split()[:count]
    play = opened(" ".join(moves))
    own = [n for n, line in enumerate(GAME.moves(play.state)) if line.player == asker]
    if not own:
        with pytest.raises(IllegalMove, match="no move to take back"):
            play.move(asker, "takeback")
        return
    play.move(asker, "takeback")
    asked = play.state
    play.move("Bob" if asker == "Ann" else "Ann", "accept")
    assert over_the_wire(play.state, GAME.state_type) == opened(" ".join(moves[: own[-1]])).state
    assert GAME.notices(asked, play.state) == [f"{asker} took back a move."]
