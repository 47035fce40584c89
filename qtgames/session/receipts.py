"""The record in a copy of which requests have been taken, so that none counts twice.

Requests are numbered within each run of a member. All up to the last were taken, but for the runs
of numbers listed as skipped.
"""

from collections.abc import Mapping

from qtgames.session.state import LastRequest

REMEMBERED_SENDERS = 512
REMEMBERED_REFUSALS = 32
"""Runs of them, however long each is."""

Record = Mapping[int, LastRequest]

_NONE = LastRequest(0, 0)


def was_taken(record: Record, run: int, number: int) -> bool:
    last = record.get(run, _NONE)
    return number <= last.number and not any(a <= number <= b for a, b in last.skipped)


def with_taken(record: Record, run: int, number: int, seq: int) -> dict[int, LastRequest]:
    skipped = _skipped_up_to(record.get(run, _NONE), number - 1)
    taken = {**record, run: LastRequest(number, seq, skipped)}
    while len(taken) > REMEMBERED_SENDERS:
        del taken[min(taken, key=lambda sender: (taken[sender].seq, sender))]
    return taken


def combined(one: Record, other: Record) -> dict[int, LastRequest]:
    """What either has taken."""
    taken = {**one, **other}
    for run in one.keys() & other.keys():
        if (a := one[run]) != (b := other[run]):
            number = max(a.number, b.number)
            skipped = tuple(
                (max(first, start), min(last, end))
                for first, last in _skipped_up_to(a, number)
                for start, end in _skipped_up_to(b, number)
                if first <= end and start <= last
            )
            taken[run] = LastRequest(number, max(a.seq, b.seq), skipped[-REMEMBERED_REFUSALS:])
    return taken


def voided(standing: Record, lost: Record) -> dict[int, LastRequest]:
    """What only ``lost`` had taken is gone with its copy, and must not be taken again either."""
    taken = dict(standing)
    for run, theirs in lost.items():
        ours = standing.get(run, _NONE)
        number = max(ours.number, theirs.number)
        taken[run] = LastRequest(number, max(ours.seq, theirs.seq), _skipped_up_to(ours, number))
    return taken


def _skipped_up_to(last: LastRequest, number: int) -> tuple[tuple[int, int], ...]:
    """The skipped runs, had nothing been taken after ``last`` up to ``number``."""
    if number <= last.number:
        return last.skipped
    earlier, first = last.skipped, last.number + 1
    if earlier and earlier[-1][1] == last.number:
        earlier, first = earlier[:-1], earlier[-1][0]
    return (*earlier, (first, number))[-REMEMBERED_REFUSALS:]
