import pytest
from PySide6.QtWidgets import QSpinBox

from qtgames.storage.settings import Settings, load_settings, update_settings
from qtgames.ui.menus.preferences import Preferences
from qtgames.ui.toolkit.theme import theme
from tests.ui.people import labels

CHOSEN = {
    "name": "Zoë",
    "host": "localhost",
    "port": 4000,
    "timeout_s": 3,
    "interfaces": "loopback",
    "browser": "lynx",
    "theme": "dark",
    "animation": False,
    "engines": {"Mine": "brain --fast"},
}


@pytest.fixture
def alice(people, monkeypatch):
    monkeypatch.setattr(theme(), "animated", True)
    return people.start("Alice")


def opened(person):
    person.choose("Preferences")
    return person.dialog(Preferences)


def size_box(form):
    return form.findChild(QSpinBox, "size")


def filled_in(person):
    dialog = opened(person)
    for field in ("name", "host", "interfaces", "browser"):
        person.type(getattr(dialog, field), CHOSEN[field])
    dialog.port.setValue(4000)
    dialog.timeout.setValue(3)
    dialog.theme.setCurrentText("Dark")
    dialog.animation.setChecked(False)
    dialog.engines.setPlainText("Mine = brain --fast\n\n")
    size_box(dialog.options["gomoku"]).setValue(11)
    return dialog


def stored():
    return {name: getattr(load_settings(), name) for name in CHOSEN}


def test_ok_keeps_every_field_and_puts_it_to_use(people, alice):
    alice.lobby.form.cards.cards["gomoku"].click()
    alice.press("OK", filled_in(alice))
    assert not alice.open_dialogs()
    assert stored() == CHOSEN
    assert (theme().dark, theme().animated, alice.lobby.player.text()) == (True, False, "Zoë")
    assert alice.lobby.form.options.widget().values()["size"] == 11
    assert people.start("Bob", new="Friday", game="gomoku").view.options["size"] == 11


def test_cancel_changes_nothing(alice):
    before = load_settings()
    alice.press("Cancel", filled_in(alice))
    assert not alice.open_dialogs()
    assert load_settings() == before
    assert (theme().dark, theme().animated, alice.lobby.player.text()) == (False, True, "Alice")


def test_apply_stays_open_and_cancel_drops_only_what_came_after(people, alice):
    alice.press("Apply", dialog := filled_in(alice))
    assert dialog.isVisible()
    assert theme().dark
    dialog.port.setValue(5000)
    alice.press("Cancel", dialog)
    assert stored() == CHOSEN
    people.qtbot.wait(1)
    again = opened(alice)
    assert (again.port.value(), again.theme.currentText()) == (4000, "Dark")
    assert size_box(again.options["gomoku"]).value() == 11


def test_restore_defaults_waits_for_ok_and_spares_the_name_and_the_engines(alice):
    alice.press("Apply", dialog := filled_in(alice))
    alice.press("Restore Defaults", dialog)
    assert stored() == CHOSEN
    alice.press("OK", dialog)
    usual = Settings(name="Zoë", engines=CHOSEN["engines"])
    assert stored() == {name: getattr(usual, name) for name in CHOSEN}
    assert load_settings().options["gomoku"]["size"] == 15


@pytest.mark.parametrize("button", ["OK", "Apply"])
@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [("name", " ", "name"), ("host", "localhost:many", "port"), ("engines", "\nbrain", "Line 2")],
)
def test_a_bad_value_is_explained_and_nothing_is_kept(alice, button, field, text, cause):
    before, dialog = load_settings(), filled_in(alice)
    usual = labels(dialog)
    widget = getattr(dialog, field)
    (widget.setPlainText if field == "engines" else widget.setText)(text)
    alice.press(button, dialog)
    (problem,) = set(labels(dialog)) - set(usual)
    assert cause in problem
    assert load_settings() == before


def test_what_another_copy_remembers_meanwhile_is_kept(alice):
    dialog = filled_in(alice)
    update_settings(lambda settings: settings._replace(level="hard"))
    alice.press("OK", dialog)
    assert (load_settings().level, stored()) == ("hard", CHOSEN)
