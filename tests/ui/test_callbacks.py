"""On Qt's loop, asyncio's callbacks keep the rules that they have on its own."""

import asyncio
import math
import time
import weakref
from contextvars import ContextVar
from random import Random

import pytest
from PySide6.QtCore import QTimer


def test_callbacks_run_in_the_order_of_their_times_and_never_early(loop, qtbot):
    began_s, rng, ran = loop.time(), Random(1), []
    times_s = [began_s + rng.randrange(20) / 500 for _ in range(300)]
    handles = [
        loop.call_at(at_s, lambda number=number: ran.append((number, loop.time())))
        for number, at_s in enumerate(times_s)
    ]
    for handle in handles[::3]:
        handle.cancel()
    qtbot.waitUntil(lambda: len(ran) >= 200)
    kept = (number for number in range(300) if number % 3)
    assert [number for number, _at_s in ran] == sorted(kept, key=times_s.__getitem__)
    step_s = time.get_clock_info("monotonic").resolution
    assert all(at_s + step_s >= times_s[number] for number, at_s in ran)


def test_what_is_ready_runs_in_order_and_past_one_that_fails(loop, qtbot):
    ran, failures = [], []
    loop.set_exception_handler(lambda _loop, about: failures.append(type(about["exception"])))
    loop.call_soon(loop.call_soon, ran.append, "later")
    loop.call_soon(ran.append, "first")
    loop.call_soon(ran.append, "cancelled").cancel()
    loop.call_soon(divmod, 1, 0)
    loop.call_soon(ran.append, "second")
    qtbot.waitUntil(lambda: "later" in ran)
    assert (ran, failures) == (["first", "second", "later"], [ZeroDivisionError])


@pytest.mark.parametrize("far_s", [600, 1e9, math.inf])
def test_a_far_time_does_not_hold_up_a_near_one(loop, qtbot, far_s):
    ran = []
    loop.call_later(far_s, ran.append, "far")
    loop.call_later(0.01, ran.append, "near")
    qtbot.waitUntil(lambda: ran == ["near"])


def test_a_task_that_never_rests_leaves_room_for_qt_timers_and_threads(people):
    async def spin():
        others = set()
        QTimer.singleShot(5, lambda: others.add("qt"))
        people.loop.call_later(0.005, others.add, "timer")
        thread = asyncio.ensure_future(asyncio.to_thread(others.add, "thread"))
        while len(others) < 3 or not thread.done():
            await asyncio.sleep(0)
        return others

    assert people.run(spin()) == {"qt", "timer", "thread"}


def test_timeouts_that_were_not_needed_do_not_pile_up(loop):
    loop.call_later(300, print)
    cancelled = weakref.WeakSet()
    for _ in range(5_000):
        cancelled.add(handle := loop.call_later(600 + len(cancelled), print))
        handle.cancel()
    assert len(cancelled) < 100


def test_a_callback_sees_the_variables_of_whoever_asked_for_it(loop, qtbot):
    asker, seen = ContextVar("asker"), []
    for name, ask in (("Ann", loop.call_soon), ("Bob", lambda call: loop.call_later(0, call))):
        asker.set(name)
        ask(lambda: seen.append(asker.get()))
    qtbot.waitUntil(lambda: seen == ["Ann", "Bob"])


def test_qt_gets_no_turn_between_callbacks_that_were_ready_together(loop, qtbot):
    ran = []

    def slow(name):
        QTimer.singleShot(0, lambda: ran.append("qt"))
        time.sleep(0.01)
        ran.append(name)

    for name in "abc":
        loop.call_soon(slow, name)
    qtbot.waitUntil(lambda: len(ran) == 6)
    assert ran == ["a", "b", "c", "qt", "qt", "qt"]
