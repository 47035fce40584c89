from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.session import receipts
from qtgames.session.majority import has_table


@pytest.mark.parametrize("count", range(1, 7))
def test_exactly_one_of_two_sides_has_the_table(count):
    players = list("abcdef"[:count])
    for sides in product((0, 1), repeat=count):
        one = {player for player, side in zip(players, sides, strict=True) if side}
        assert has_table(players, one) != has_table(players, set(players) - one)


def test_half_of_the_players_have_it_with_the_one_who_joined_first():
    assert has_table(list("abcd"), {"a", "d", "watcher"})
    assert not has_table(list("abcd"), {"b", "c", "watcher"})


def record_of(numbers):
    record = {}
    for number in sorted(numbers):
        record = receipts.with_taken(record, 7, number, number)
    return record


def taken_in(record):
    return {number for number in range(1, 22) if receipts.was_taken(record, 7, number)}


numbers = st.sets(st.integers(1, 20))


@given(numbers, numbers)
def test_two_records_of_requests_combine_to_exactly_what_either_took(one, other):
    assert taken_in(receipts.combined(record_of(one), record_of(other))) == one | other


@given(numbers, numbers.filter(bool))
def test_what_only_a_losing_copy_took_reads_as_refused_and_cannot_be_taken_again(standing, lost):
    record = receipts.voided(record_of(standing), record_of(lost))
    assert taken_in(record) == standing and record[7].number == max(standing | lost)
