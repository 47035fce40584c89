"""Playing the five released games through members' views, and checking that they agree."""

from itertools import count
from string import ascii_lowercase

TURN_BASED = "tictactoe", "gomoku", "scrabble"
GAMES = "take4", *TURN_BASED, "mazewar"

OPTIONS = {
    "gomoku": {"size": 9, "exact_five": True},
    "scrabble": {"judge": "none", "letter_values": {"Q": 12}, "max_players": 2},
    "mazewar": {"width": 5, "height": 4, "tick_ms": 20},
}

_SHARED = (
    *("game", "board", "last_move", "host", "members", "seats", "turn", "over", "paused"),
    *("winners", "scores", "positions"),
)
"""Not ``status`` or ``options``: a later version may reword the one and add to the other."""

_numbers = count(1)


def fresh_name():
    return f"Friday {next(_numbers)}"


def seat_two(host, guest, address, game, *, password="", name=None):
    """Ann and Bob, with a game under way."""
    name, options = name or fresh_name(), OPTIONS.get(game, {})
    ann = host.create(address, "Ann", name, game=game, password=password, options=options)
    bob = guest.join(address, "Bob", name, password=password)
    ann.until(lambda view: "Bob" in view.members)
    if game == "scrabble":
        ann.start()
    agree(ann, bob)
    assert options.items() <= bob.view.options.items()
    return ann, bob


def agree(*seats):
    """Wait until all have seen the same events, and check that they show the same game."""
    while True:
        views = [seat.view for seat in seats]
        newest = max(view.seq for view in views)
        if all(view.seq == newest for view in views):
            break
        for seat in seats:
            seat.until(lambda view, newest=newest: view.seq >= newest)
    first, *others = ({field: getattr(view, field) for field in _SHARED} for view in views)
    assert all(other == first for other in others), views


def in_turn(*seats):
    """The one whose turn it is comes first."""
    return sorted(seats, key=lambda seat: seat.view.me != seat.view.turn)


def play(seat, move, *others):
    seat.play(move)
    agree(seat, *others)


def play_round(*players, watching=()):
    """Each player makes a move that everyone sees on the board."""
    for seat in (*players, *watching):
        seat.until(lambda view: not view.paused)
    agree(*players, *watching)
    for seat in in_turn(*players):
        before = seat.view.board
        play(seat, _some_move(seat.view), *players, *watching)
        assert seat.view.board != before


def holdings(seat):
    """What a player must find again, after any interruption."""
    view = seat.view
    return view.me, view.seats, view.board, view.turn, view.scores, view.rack


def _some_move(view):
    if view.game == "mazewar":
        return "left"
    if view.game == "scrabble":
        laid, tiles = view.board[7][7:].rstrip("."), view.rack.replace("?", "a")
        return f"8H {'.' * len(laid)}{tiles[0] if laid else tiles[:2]}"
    row = next(number for number, line in enumerate(view.board) if "." in line)
    square = f"{ascii_lowercase[view.board[row].index('.')]}{row + 1}"
    return f"mark {square}" if view.game == "take4" else square


def play_out(ann, bob):
    """A whole game, with every kind of move that it has. Ann is the host."""
    whole = {"take4": _take4, "scrabble": _scrabble, "mazewar": _mazewar}
    whole.get(ann.view.game, _duel)(ann, bob)


def _take4(ann, bob):
    for seat, move in zip(
        [ann, bob] * 2, ["mark a1", "mark b1", "mark h8", "unmark h8"], strict=True
    ):
        play(seat, move, ann, bob)
    play(ann, "mark c1", bob)
    play(bob, "mark d1", ann)
    assert (ann.view.board[0], ann.view.board[7], ann.view.winner) == ("XXXX....", "." * 8, "Bob")
    play(ann, "clear", bob)
    assert "X" not in "".join(bob.view.board)


def _duel(ann, bob):
    first, second = in_turn(ann, bob)
    play(first, "c3", second)
    for answer, left in (("decline", "X"), ("accept", ".")):
        play(first, "takeback", second)
        play(second, answer, first)
        assert first.view.board[2][2] == left
    for column in "abc" if ann.view.game == "tictactoe" else "abcde":
        play(first, f"{column}1", second)
        if not first.view.over:
            play(second, f"{column}2", first)
    assert second.view.winner == first.view.me
    ann.start()
    agree(ann, bob)
    play(first, "resign", second)
    assert first.view.scores == {"Ann": 1, "Bob": 1}


def _scrabble(ann, bob):
    first, second = in_turn(ann, bob)
    dealt = first.view.rack
    assert len(dealt) == len(second.view.rack) == 7
    play(first, _some_move(first.view), second)
    play(first, "takeback", second)
    play(second, "accept", first)
    assert (first.view.rack, first.view.board[7]) == (dealt, "." * 15)
    play_round(ann, bob)
    play(first, f"swap {first.view.rack[:3]}", second)
    play(second, "pass", first)
    assert len(first.view.rack) == len(second.view.rack) == 7
    play(first, "resign", second)
    assert first.view.winner == second.view.me
    play(ann, "clear", bob)
    _scrabble_judged_by_the_host(ann, bob)


def _scrabble_judged_by_the_host(ann, bob):
    ann.configure({"judge": "host"})
    ann.start()
    agree(ann, bob)
    if ann.view.turn == "Ann":
        play(ann, "pass", bob)
    for verdict, tiles in (("decline", 0), ("accept", 2)):
        play(bob, _some_move(bob.view), ann)
        play(ann, verdict, bob)
        assert len(bob.view.board[7].strip(".")) == tiles


def _mazewar(ann, bob):
    for seat, other in ((ann, bob), (bob, ann)):
        me = seat.view.me
        heading = seat.view.positions[me][2]
        play(seat, "right", other)
        assert other.view.positions[me][2] == "^>v<^"["^>v<".index(heading) + 1]
        play(seat, "forward", other)
        play(seat, "back", other)
    play(bob, "fire", ann)
    for seat in (ann, bob):
        seat.until(lambda view: "*" not in "".join(view.board))
    agree(ann, bob)
    assert ann.view.scores["Bob"] != 0
