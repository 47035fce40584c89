import json
import sys

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

import qtgames
from qtgames.common.assets import RESOURCES
from qtgames.storage.settings import update_settings
from qtgames.ui.menus.help import About
from tests.ui.people import labels

MANUAL = RESOURCES / "help" / "manual.html"


def use_browser(command):
    update_settings(lambda settings: settings._replace(browser=command))


@pytest.fixture
def system_browser(qapp):
    class Browser(QObject):
        @Slot(QUrl)
        def visit(self, url):
            visited.append(url.toString(QUrl.ComponentFormattingOption.FullyEncoded))

    visited, browser = [], Browser()
    QDesktopServices.setUrlHandler("file", browser, "visit")
    yield visited
    QDesktopServices.unsetUrlHandler("file")


def test_the_manual_opens_in_the_systems_browser(people, system_browser):
    people.start("Alice").choose("Manual")
    assert people.until(lambda: system_browser) == [MANUAL.as_uri()]


def test_a_tables_rules_open_at_its_game(people, system_browser):
    alice = people.start("Alice", "local", new="Friday", game="gomoku")
    assert alice.command("Rules of This Game", alice.table).shortcut().toString() == "F1"
    assert alice.command("Manual", alice.table).shortcut().isEmpty()
    alice.choose("Rules of This Game", alice.table)
    page = MANUAL.with_name("gomoku.html")
    assert people.until(lambda: system_browser) == [page.as_uri()]
    assert "url=manual.html#gomoku" in page.read_text()


@pytest.mark.parametrize(
    ("more", "wanted"),
    [("--new-tab", ["--new-tab", "{}"]), ("--app=%s --quiet", ["--app={}", "--quiet"])],
)
def test_a_chosen_browser_is_given_the_address(people, tmp_path, more, wanted):
    script, heard = tmp_path / "my browser.py", tmp_path / "heard"
    script.write_text(
        f"import json, sys; open({str(heard)!r}, 'w').write(json.dumps(sys.argv[1:]))"
    )
    use_browser(f'"{sys.executable}" "{script}" {more}')
    people.start("Alice").choose("Manual")
    words = json.loads(people.until(lambda: heard.exists() and heard.read_text()))
    assert words == [word.format(MANUAL.as_uri()) for word in wanted]


@pytest.mark.parametrize("command", ["no-such-browser --fast", '""'])
def test_a_browser_that_cannot_start_is_named(people, command):
    use_browser(command)
    alice = people.start("Alice")
    alice.choose("Manual")
    assert f"“{command}” cannot be started" in alice.answer("OK")


def test_with_no_browser_the_manuals_path_is_given(people):
    alice = people.start("Alice")
    alice.choose("Manual")
    assert str(MANUAL) in alice.answer("OK")


def test_about_shows_the_version_the_credits_and_the_licences(people):
    alice = people.start("Alice")
    alice.choose("About qtgames")
    about = alice.dialog(About)
    text = " ".join(labels(about))
    assert all(word in text for word in (qtgames.__version__, "SCOWL", "trademark", "Qt"))
    assert "Permission is hereby granted" in about.licence.toPlainText()
    about.part.setCurrentText("Word list: English")
    assert "Kevin Atkinson" in about.licence.toPlainText()
    about.part.setCurrentText("Word list: German")
    assert "GNU GENERAL PUBLIC LICENSE" in about.licence.toPlainText()
    alice.press("Close", about)
    people.until(lambda: not alice.open_dialogs())
