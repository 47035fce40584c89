"""Every name, call and flag that the release offered is still there."""

import json
import re

import pytest

from tests.released.versions import NEW, OLD, PROGRAMS

POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"


@pytest.fixture(scope="module")
def interfaces(computer):
    return [json.loads(computer(one).run(PROGRAMS / "interface.py")) for one in (OLD, NEW)]


@pytest.fixture
def kept(interfaces):
    """Each name that both have, with what each says of it."""
    old, new = interfaces
    return [(name, old[name], new[name]) for name in old if name in new]


def broken_calls(old, new):
    """Why a call that fitted the old parameters may not fit the new ones, or mean the same."""
    before, now = ({name: rest for name, *rest in each} for each in (old, new))
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            yield f"{name} has gone"
        elif now[name][0] not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is passed another way"
        elif kind in POSITIONAL and list(now).index(name) != place:
            yield f"{name} has moved"
        elif default not in (None, now[name][1]):
            yield f"{name} has another default"
    for name, kind, default in new:
        if name not in before and default is None and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


def test_every_name_and_member_is_still_there(interfaces):
    old, new = interfaces
    assert {"qtgames.Lobby.join", "qtgames.View.rack", "qtgames.plugin.GridBoard.live"} < set(old)
    assert sorted(old.keys() - new.keys()) == []


def test_every_call_still_fits(kept):
    broken = []
    for name, old, new in kept:
        if "parameters" in old and old["awaited"] != new.get("awaited"):
            broken.append(f"{name} is called another way")
        elif "parameters" in old:
            broken += (
                f"{name}: {why}" for why in broken_calls(old["parameters"], new["parameters"])
            )
    assert broken == []


def test_a_class_keeps_its_bases_and_asks_no_more_of_a_subclass(kept):
    for name, old, new in kept:
        if "bases" in old:
            assert set(old["bases"]) <= set(new["bases"]), name
            assert set(old["abstract"]) >= set(new["abstract"]), name


def test_an_enum_keeps_its_values(kept):
    assert [name for name, old, new in kept if old.get("value") != new.get("value")] == []


def commands_in(help_text):
    return set(re.findall(r"^  ([a-z]+) ", help_text.partition("\ncommands:")[2], re.MULTILINE))


def offered_by(help_text):
    """Each flag, with whether it takes a value, and each word that one of them may be given."""
    flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)( \S)?", help_text, re.MULTILINE)
    choices = re.findall(r"(--[\w-]+) \{([\w,]+)\}", help_text)
    return {
        *(f"{flag} VALUE" if value else flag for flag, value in flags),
        *(f"{flag} {word}" for flag, words in choices for word in words.split(",")),
    }


def test_every_command_and_flag_is_still_offered(computer):
    old, new = computer(OLD), computer(NEW)
    commands = commands_in(old.qtgames("--help"))
    assert "serve" in commands
    for words in [(), *((command,) for command in sorted(commands))]:
        before, now = (one.qtgames(*words, "--help") for one in (old, new))
        assert " ".join(["usage: qtgames", *words]) in now
        assert "--verbose" in offered_by(before)
        assert offered_by(before) - offered_by(now) == set(), words
