from itertools import islice

from qtgames.net.backoff import waits_s


def test_waits_between_tries_are_spread_and_bounded():
    tenths = [next(islice(waits_s(), 9, None)) for _ in range(200)]
    assert 1 <= min(tenths) < 2 < 3 < max(tenths) <= 4
