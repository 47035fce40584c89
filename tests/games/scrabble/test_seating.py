import msgspec
import pytest
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.values import Phase, Sealed
from tests.games.scrabble.playing import Scrabble
from tests.games.table import person, robot


@pytest.fixture
def play():
    return Scrabble("Alice", "Bob", robot("Robot"), turn_seconds=20)


def public(value):
    """As someone without keys sees it: of each secret, only its reader and its length."""
    if isinstance(value, Sealed):
        return (value.reader, len(value.box)) if value.reader else value
    if isinstance(value, msgspec.Struct):
        return public(msgspec.structs.astuple(value))
    return [public(item) for item in value] if isinstance(value, tuple | list) else value


def test_nothing_public_depends_on_the_hidden_tiles():
    seen = []
    for seed in range(2):
        play = Scrabble("Alice", "Bob", seed=seed, turn_seconds=9)
        play.deal("CAT", "QZ"[seed])
        script = [("Alice", "8H CAT"), ("Bob", "swap " + "QZ"[seed]), ("Alice", "pass")]
        shown = []
        for name, move in [*script, ("Bob", "takeback"), ("Alice", "accept")]:
            (event,) = GAME.judge(play.state, play.table, play.player(name), move)
            play.become(GAME.apply(play.state, event))
            shown += [event, play.state]
        shown += [GAME.wake(play.state, play.table), GAME.stop(play.state, play.table)]
        seen.append((public(shown), play.racks))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


def test_a_rack_is_sealed_for_its_player_and_a_bots_for_the_host(play):
    assert [rack.reader for rack in play.state.racks] == ["key-Alice", "key-Bob", "key-Alice"]
    assert GAME.rack(play.state, "key-Watcher") is None


def test_no_tile_is_drawn_while_a_rack_is_unreadable(play):
    play.deal("CAT")
    play.vault.missing.add("key-Bob")
    for move in ("8H CAT", "pass", "swap C"):
        with pytest.raises(IllegalMove, match="rack of Bob cannot be read"):
            play.move("Alice", move)
    with pytest.raises(Refused, match="rack of Bob"):
        GAME.export(play.state, play.table)
    assert GAME.reseat(play.state, play.table) is play.state


def test_going_on_without_a_player_returns_their_tiles_to_the_bag(play):
    play.move("Alice", "pass")
    play.vault.missing.add("key-Bob")
    play.unseat("Bob")
    assert (play.state.bag_count, play.mover) == (86, "Robot")
    play.move("Robot", "pass")
    play.check_tiles()


def test_the_game_ends_when_nobody_is_left(play):
    play.seated.clear()
    play.reseat()
    assert (play.state.phase, play.summary.winners) == (Phase.OVER, ())


@pytest.mark.parametrize(
    ("successor", "reader"), [(person("Carol"), "key-Carol"), (robot("Deputy"), "key-Alice")]
)
def test_a_seat_is_handed_over_with_its_rack(play, successor, reader):
    racks = play.racks
    play.hand_over("Bob", successor)
    assert (play.racks, play.state.racks[1].reader) == (racks, reader)


def test_a_new_host_takes_over_the_bots_rack(play):
    racks, play.vault.host = play.racks, "key-Bob"
    play.reseat()
    assert (play.racks, play.state.racks[2].reader) == (racks, "key-Bob")


def test_a_rack_is_dealt_afresh_only_when_nobody_left_can_read_it_and_play_goes_on(play):
    sealed, play.vault.host = play.state.racks, "key-Bob"
    play.vault.missing.add("key-Alice")
    play.reseat()
    assert play.state.racks == sealed
    play.paused = True
    play.unseat("Alice")
    assert play.state.racks[2] == sealed[2]
    play.paused = False
    play.reseat()
    assert (play.state.racks[1], play.state.racks[2].reader) == (sealed[1], "key-Bob")
    play.check_tiles()


def test_a_saved_game_goes_on_at_another_table_with_the_same_racks(play):
    play.lay("8H CAT")
    file = msgspec.json.encode(GAME.export(play.state, play.table))
    saved = msgspec.json.decode(file, type=GAME.state_type)
    assert not any(rack.reader for rack in saved.racks)
    other = Scrabble("Bob", robot("Robot"), "Alice", seed=1)
    other.become(GAME.restore(other.state, saved, other.table))
    assert (other.racks, other.summary, other.board) == (play.racks, play.summary, play.board)
    assert other.state.options == play.state.options
    assert [rack.reader for rack in other.state.racks] == ["key-Alice", "key-Bob", "key-Bob"]
    assert other.state.turns[0].rack.reader == "key-Alice"


@pytest.mark.parametrize("rack", ["QQAAAAA", "AEIOU", "AEIOUAEI", "aeiouae", "ÉEIOUA", ""])
def test_a_saved_game_whose_tiles_do_not_add_up_is_refused(play, rack):
    saved = GAME.export(play.state, play.table)
    saved = replace(saved, racks=(Sealed.in_clear(rack), *saved.racks[1:]))
    with pytest.raises(Refused, match="damaged"):
        GAME.restore(play.state, saved, play.table)
