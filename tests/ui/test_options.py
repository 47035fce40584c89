"""Choosing a game's options: presets, the language, the clock, and what has no effect."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QScrollArea, QSpinBox

from qtgames.storage.settings import load_settings, update_settings
from tests.ui.scrabble_players import gather, start


def field(window, name):
    return window.findChild(object, name)


def letter_values(window):
    spins = field(window, "letter_values").findChildren(QSpinBox)
    return {spin.accessibleName(): spin for spin in spins if spin.isVisible()}


def at_lobby(people, game):
    alice = people.start("Alice")
    alice.press(game)
    return alice


def form(person):
    return person.lobby.form.options.widget()


def test_a_preset_sets_its_options_and_any_other_choice_reads_as_custom(people):
    alice = at_lobby(people, "Scrabble")
    field(form(alice), "preset").setCurrentText("Club")
    assert alice.lobby.form.blurb.text().startswith("25 minutes each")
    assert alice.lobby.form.unseen.text() == ""
    alice.press("More")
    dialog = alice.dialog()
    assert field(dialog, "clock_seconds").currentText() == "25 minutes"
    assert not field(dialog, "judge").isEnabled()
    field(dialog, "challenge").setCurrentIndex(0)
    assert field(dialog, "preset").currentText() == "Custom"
    assert field(dialog, "judge").isEnabled()
    alice.press("OK", dialog)
    people.until(lambda: field(form(alice), "preset").currentText() == "Custom")
    field(form(alice), "preset").setCurrentText("Until We Stop")
    assert field(form(alice), "preset").findText("Custom") == -1
    alice.press("New")
    wanted = {"endless": True, "bingo_bonus": 0, "clock_seconds": 0, "tournament": False}
    assert wanted.items() <= alice.view.options.items()


@pytest.mark.parametrize("game", ["Gomoku", "Tic-tac-toe"])
def test_a_custom_clock_is_given_in_minutes(people, game):
    alice = at_lobby(people, game)
    clock = field(form(alice), "clock_seconds")
    clock.setCurrentText("Custom…")
    alice.press("Cancel", alice.dialog())
    assert clock.currentText() == "No clock"
    clock.setCurrentText("Custom…")
    for spin, figure in zip(alice.dialog().findChildren(QSpinBox), ("12", "4"), strict=True):
        alice.type(spin, figure)
    alice.press("OK", alice.dialog())
    assert clock.currentText() == "12 min + 4 s a move"
    alice.press("New")
    assert {"clock_seconds": 720, "increment_seconds": 4}.items() <= alice.view.options.items()


def test_the_language_is_first_the_systems_and_then_the_last_one_used(people):
    QLocale.setDefault(QLocale("de_AT"))
    assert (
        people.start("Bob", "local", new="Eins", game="scrabble").view.options["language"] == "de"
    )
    alice = at_lobby(people, "Scrabble")
    assert field(form(alice), "language").currentText() == "German"
    field(form(alice), "language").setCurrentText("English")
    alice.press("New")
    assert alice.view.options["language"] == "en"
    assert field(form(at_lobby(people, "Scrabble")), "language").currentText() == "English"


def test_options_that_were_left_alone_are_remembered_as_an_older_qtgames_reads_them(people):
    alice = at_lobby(people, "Scrabble")
    alice.press("New")
    assert alice.view.game == "scrabble"
    released = {"judge", "turn_seconds", "tournament", "letter_values", "max_players"}
    assert set(load_settings().options["scrabble"]) == released


def test_letter_values_follow_the_language(people):
    update_settings(lambda old: old._replace(options={"scrabble": {"letter_values": {"W": 9}}}))
    alice = at_lobby(people, "Scrabble")
    alice.press("More")
    dialog = alice.dialog()
    assert letter_values(dialog)["W"].value() == 9
    field(dialog, "language").setCurrentText("Spanish")
    values = letter_values(dialog)
    assert ("W" in values, values["Ñ"].value(), values["CH"].value()) == (False, 8, 5)
    values["CH"].setValue(7)
    alice.press("OK", dialog)
    people.until(lambda: field(form(alice), "language").currentText() == "Spanish")
    alice.press("New")
    assert alice.view.options["letter_values"] == {"[CH]": 7}


def test_options_that_cannot_change_during_a_game_are_disabled_then(people):
    (alice,) = players = gather(people, "Alice", address="local")

    def enabled(*, more):
        alice.choose("Options", alice.table)
        dialog = alice.dialog()
        if more:
            assert field(dialog, "judge") is None
            height = dialog.height()
            alice.press("More", dialog)
            people.until(lambda: dialog.height() > 2 * height)
        found = {name: field(dialog, name) for name in ("preset", *alice.view.options)}
        names = {name for name, one in found.items() if one and one.isEnabled()}
        alice.press("Cancel", dialog)
        people.until(lambda: not alice.open_dialogs())
        return names

    assert enabled(more=True) > {"preset", "language", "tournament", "max_players"}
    start(people, players)
    assert enabled(more=False) == {"judge", "turn_seconds", "letter_values"}


def test_another_game_shows_whole_rows_and_has_the_rest_under_more(people):
    (alice,) = people.seated("take4", "Alice", address="local")
    alice.choose("Another Game", alice.table)
    chooser = alice.dialog()
    area = chooser.findChild(QScrollArea)
    for game in ("Scrabble", "Gomoku", "Mazewar"):
        alice.press(game, chooser)
        assert area.widget().sizeHint().height() <= area.viewport().height()
    alice.press("More", chooser)
    more = people.until(lambda: [one for one in alice.open_dialogs() if one is not chooser])[0]
    field(more, "score_limit").setValue(50)
    alice.press("OK", more)
    people.until(lambda: chooser.options["score_limit"] == 50)
    alice.press("Play", chooser)
    people.until(lambda: alice.view.options.get("score_limit") == 50)
