"""Each language that comes with qtgames is whole, compiled, and fits the smallest screen."""

import os
import subprocess

import pytest

from qtgames.common.i18n import LANGUAGES
from qtgames.storage.settings import update_settings
from tests.processes import installed
from tests.ui.test_language import LOCALE, tour

each_language = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


def sentences(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@each_language
def test_no_sentence_is_missing_or_left_over(language):
    catalogue = LOCALE.read(language)
    differing = sentences(catalogue) ^ sentences(LOCALE.template())
    assert not differing, "Run packaging/build_locale.py update."
    assert [message.id for message in LOCALE.missing(catalogue)] == []


@each_language
def test_what_the_program_reads_was_compiled_from_the_catalogue(language, tmp_path):
    def files(folder):
        return {
            # Each release of Qt may lay out its own file differently.
            path.relative_to(folder): path.suffix == ".qm" or path.read_bytes()
            for path in folder.rglob("*.*")
        }

    LOCALE.compile_catalogue(LOCALE.read(language), language, tmp_path)
    fresh, kept = files(tmp_path / language), files(LOCALE.LOCALE / language)
    stale = [name for name in fresh.keys() | kept.keys() if fresh.get(name) != kept.get(name)]
    assert not stale, "Run packaging/build_locale.py compile."


@each_language
@pytest.mark.timeout(600)
def test_no_label_is_clipped_and_no_alt_key_is_shared(language, tmp_path):
    tour({**os.environ, "LANGUAGE": language}, "1024x600", tmp_path)


def refusal(**environment):
    """Of a command, in whichever language that chose."""
    return subprocess.run(
        [installed("qtgames"), "check", "nothing.gcg"],
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
    ).stderr


def test_a_command_follows_the_system_unless_preferences_say_otherwise():
    english, german, polish = (refusal(LANGUAGE=code) for code in ("en", "de_AT", "pl"))
    assert len({english, german, polish}) == 3
    assert refusal(LANGUAGE="it:de") == german
    assert refusal(LANGUAGE="it") == english
    update_settings(lambda settings: settings._replace(language="pl"))
    assert refusal(LANGUAGE="de") == polish


@each_language
def test_the_command_line_has_no_english_from_argparse(language):
    def said(*arguments):
        run = subprocess.run(
            [installed("qtgames"), *arguments],
            env={**os.environ, "LANGUAGE": language},
            capture_output=True,
            encoding="utf-8",
        )
        return run.stdout + run.stderr

    text = said("--help") + said("bot") + said("bot", "p2p", "--level", "x") + said("list", "-h")
    assert "--verbose" in text
    assert "'x'" in text
    for english in ("usage:", "show ", "positional", "required", "invalid choice"):
        assert english not in text
