"""What the cards' clocks show, and when a player is warned."""

from types import SimpleNamespace

import pytest

import qtgames
from qtgames.client import session_link
from qtgames.client.clock_faces import NO_CLOCKS, clock_faces, game_warning_in_s
from tests.waiting import view_where


@pytest.fixture
async def begin():
    async with (
        qtgames.connect("local", name="Ann") as here,
        qtgames.connect("local", name="Bob") as there,
    ):

        async def begin(game, **options):
            ann = await here.create("Friday", game=game, options=options)
            await there.join("Friday")
            await view_where(ann, lambda view: len(view.seats) == 2)
            if not ann.view.turn:
                await ann.start()
            (waiting,) = {"Ann", "Bob"} - {ann.view.turn}
            return ann._membership, ann.view.turn, waiting

        yield begin


@pytest.fixture
def after(monkeypatch):
    """Lets a member's own clock, and not the referee's, read this long since the turn began."""

    def after(member, seconds):
        now_s = member.replica._clock_from_s + seconds - member.copy.running_ms / 1000
        monkeypatch.setattr(session_link, "time", SimpleNamespace(monotonic=lambda: now_s))
        return clock_faces(member)

    return after


async def test_with_no_clock_nothing_shows_and_nothing_is_waited_for(begin):
    member, mover, _waiting = await begin("gomoku")
    assert (clock_faces(member), game_warning_in_s(member, [mover])) == (NO_CLOCKS, None)


async def test_only_the_movers_clock_runs_and_it_is_low_in_its_last_tenth(begin, after):
    member, mover, waiting = await begin("gomoku", clock_seconds=300)
    faces = after(member, 10.25)
    assert faces.game == {mover: (290, True, False, 0), waiting: (300, False, False, 0)}
    assert faces.change_in_s == pytest.approx(0.75)
    assert game_warning_in_s(member, [mover]) == pytest.approx(259.75)
    assert game_warning_in_s(member, [waiting]) is None
    assert after(member, 271).game[mover] == (29, True, True, 0)
    assert game_warning_in_s(member, [mover]) is None


@pytest.mark.parametrize(
    ("spent_s", "shown_s", "penalty", "warning_in_s"),
    [(55, 5, 0, 5), (60.5, -1, 10, 539.5), (120, -60, 10, 480), (120.5, -61, 20, 479.5)],
)
async def test_overtime_shows_as_negative_time_with_its_cost(
    begin, after, spent_s, shown_s, penalty, warning_in_s
):
    member, mover, _waiting = await begin("scrabble", clock_seconds=60)
    assert after(member, spent_s).game[mover] == (shown_s, True, True, penalty)
    assert game_warning_in_s(member, [mover]) == pytest.approx(warning_in_s)


async def test_a_pause_stops_both_kinds_of_clock(begin):
    member, mover, _waiting = await begin("scrabble", clock_seconds=600, turn_seconds=60)
    assert [one.running for one in clock_faces(member).of(mover, to_move=True)] == [True, True]
    await member.set_paused(True)
    faces = clock_faces(member)
    assert [one.running for one in faces.of(mover, to_move=True)] == [False, False]
    assert (faces.change_in_s, game_warning_in_s(member, [mover])) == (None, None)
