"""The bytes of every game's events, states and options, as other computers and files hold them.

Never change a sample: add one, with an empty ``bytes`` at first, and the failure shows what to put.
"""

from typing import Literal

import pytest
from msgspec import Struct, convert, msgpack

from qtgames.games.catalogue import BUILT_IN
from tests.games.golden_cases import missing_cases
from tests.games.golden_samples import FOLDER, kinds_of, samples_of

each_sample = pytest.mark.parametrize(
    "sample",
    [sample for game in BUILT_IN for sample in samples_of(game)],
    ids=lambda sample: f"{sample.game}-{sample.part}-{sample.name}",
)


@each_sample
def test_a_value_is_written_as_it_always_was(sample):
    written = msgpack.encode(sample.value)
    assert written == sample.packed, f"it is now written as {written.hex()}"


@each_sample
def test_released_bytes_mean_what_they_always_did(sample):
    assert msgpack.decode(sample.packed, type=sample.kind) == sample.value
    # Inside a message, a game's values are given their type only after decoding.
    assert convert(msgpack.decode(sample.packed), sample.kind) == sample.value


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_event_field_and_value_of_a_game_has_golden_bytes(game):
    kinds, samples = kinds_of(game), samples_of(game)
    assert {sample.part for sample in samples} == set(kinds)
    assert missing_cases(kinds.values(), [sample.value for sample in samples]) == []


def test_no_game_with_golden_bytes_has_gone():
    assert {path.stem for path in FOLDER.glob("*.json")} <= set(BUILT_IN)


class Drop(Struct, tag="drop", omit_defaults=True):
    side: Literal["left", "right"]
    spent_ms: int = 0


class Lift(Struct, tag="lift"):
    pass


def test_a_kind_a_value_or_a_field_with_no_sample_is_named():
    def missing(**rule):
        cases = missing_cases([Drop | Lift], [Drop("left")], **rule)
        return [case.removeprefix(f"{__name__}.") for case in cases]

    assert missing() == ["Drop.side holds 'right'", "Drop.spent_ms is set", "Lift"]
    assert missing(except_omitted=True) == ["Drop.side holds 'right'", "Lift"]
