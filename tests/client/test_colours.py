from qtgames.client.colours import COLOURS, colour_of, colours_of, initial_of

NAMES = [f"Player {number}" for number in range(25)]


def test_colours_repeat_only_once_all_are_taken():
    assert {colour_of(name, NAMES) for name in NAMES[: len(COLOURS)]} == set(COLOURS)
    assert len(colours_of(NAMES)) == len(NAMES)


def test_a_newcomer_changes_no_colour():
    assert colours_of(NAMES[:5]).items() <= colours_of(NAMES).items()


def test_someone_who_has_left_still_has_a_colour():
    assert colour_of("Bob", ["Alice"]) == colour_of("Bob", ["Alice", "Bob"])


def test_an_initial_is_the_first_letter_or_digit():
    assert [initial_of(name) for name in ("zoë", "<b>", "ßeta", ":)", "")] == [*"ZBS:", ""]
