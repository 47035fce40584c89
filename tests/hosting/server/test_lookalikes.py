import pytest

from qtgames.common.lookalikes import look_alike


@pytest.mark.parametrize(
    ("name", "forgery"),
    [
        ("Mr Oliver", "mr.oliver (2)"),
        ("Mr Oliver", "Mr 0IIver"),
        ("Mr Oliver", "rnr O1iver!"),
        ("Mr Oliver", "Mr Ólivér"),
        ("Mr Oliver", "Mr\u200b Oliver\u3164"),
        ("Mr Oliver", "\u041cr \u039fliv\u0435r"),
        ("Mr Oliver", "\uff2d\uff52 \U0001d40eliver"),
        ("Mr Oliver", "\u1d0d\u0280 \u1d0f\u029f\u026a\u1d20\u1d07\u0280"),
        ("\u0410\u043d\u043d\u0430", "AHHA"),
        ("🙂", "🙂 (2)"),
    ],
)
def test_a_disguised_name_looks_like_the_real_one(name, forgery):
    assert look_alike(name, forgery) and look_alike(forgery, name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "Anna"),
        ("Ms Lee", "Mr Lee"),
        ("Ava", "\u0410\u0434\u0430"),
        ("王", "李"),
        ("🙂", "🐱"),
    ],
)
def test_names_that_merely_resemble_each_other_are_left_alone(one, other):
    assert not look_alike(one, other)
