"""All text can be translated, and a longer language still fits."""

import ast
import os
import subprocess
import sys

import pytest
from babel.messages import Catalog
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from qtgames.ui.toolkit.widgets import ElidedLabel
from tests.packaging.scripts import ROOT, script
from tests.ui.proofreading import clipped, painted, untranslated

LOCALE = script("build_locale")


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    """The environment that puts a new process in the pseudo-language."""
    LOCALE.main(["pseudo", str(folder := tmp_path_factory.mktemp("locale"))])
    return {**os.environ, "LANGUAGE": LOCALE.PSEUDO, "TEXTDOMAINDIR": str(folder)}


def tour(environment, screen, folder):
    more = {"QTGAMES_TEST_SCREEN": screen, "PYTEST_ADDOPTS": f"--basetemp='{folder}'"}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "tests/ui/language_tour.py"],
        cwd=ROOT,
        env={**environment, **more},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.timeout(600)
@pytest.mark.parametrize("screen", ["1024x600", "1920x1080"])
def test_no_window_has_anything_untranslated_or_clipped(pseudo, tmp_path, screen):
    tour(pseudo, screen, tmp_path)


def test_the_application_has_qt_translate_its_own_words_too(pseudo):
    code = (
        "from qtgames.ui.startup.application import start_qt\n"
        "print(start_qt().translate(*input().split()))"
    )
    said = subprocess.check_output(
        [sys.executable, "-Xutf8", "-c", code], input=b"QPlatformTheme Close", env=pseudo
    )
    assert said.decode().strip() == "[Çĺóšé]"


def test_every_sentence_reaches_the_template():
    """Extraction passes over a sentence that is worked out, or is inside an f-string."""
    template, missed = LOCALE.template(), []
    for path in ROOT.glob("qtgames/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("pgettext"), [ast.Constant(context), ast.Constant(text)]):
                    assert template.get(text, context)
                case ast.Call(ast.Name("_" | "ngettext" | "pgettext"), [first, *_rest]):
                    if not (isinstance(first, ast.Constant) and template.get(first.value)):
                        missed.append(f"{path}:{node.lineno}")
    assert missed == []


@pytest.mark.parametrize(("text", "cause"), [("{nom} gagne", "{nom}"), ("{name gagne", "brace")])
def test_a_translation_that_would_fail_when_shown_is_refused(tmp_path, text, cause):
    (catalogue := Catalog()).add("{name} wins", text)
    with pytest.raises(SystemExit, match=cause):
        LOCALE.compile_catalogue(catalogue, "fr", tmp_path)


def test_the_checks_find_each_kind_of_fault(qtbot, monkeypatch):
    qtbot.addWidget(window := QWidget())
    window.resize(200, 200)
    line, field, outside = ElidedLabel(), QLineEdit(placeholderText="Подсказка"), QLabel("За краем")
    line.setText("Длинная строка")
    for place, one in enumerate((QPushButton("Кнопка"), QLabel("Hello"), line, field)):
        one.setParent(window)
        one.setGeometry(0, 30 * place, 100 if place == 1 else 40, 20)
    outside.setParent(window)
    outside.move(190, 150)
    window.show()
    assert {*untranslated(window), *clipped(window), *painted(window, monkeypatch)} == {
        "QWidget: QLabel 'Hello' is not translated",
        "QWidget: QPushButton 'Кнопка' is clipped",
        "QWidget: QLineEdit '' is clipped",
        "QWidget: QLabel 'За краем' is clipped",
        "QWidget: the painted 'Длинная строка' is cut short",
    }
