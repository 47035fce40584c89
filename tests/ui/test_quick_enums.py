"""An enumeration that is made quickly is the one that Python would have made."""

import enum
import subprocess
import sys

import pytest

DESCRIBE_QT = """
import enum, sys
if sys.argv[1] == "quickly":
    from qtgames.ui.quick_enums import make_enums_quickly
    make_enums_quickly()
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle
for owner in (Qt, QEvent, QLocale, QPainter, QStyle):
    for kind in (getattr(owner, name) for name in sorted(vars(owner))):
        if isinstance(kind, enum.EnumType):
            print(kind, kind.__module__, kind.__qualname__, list(kind), sorted(vars(kind)))
            print({key: value for key, value in vars(kind).items() if type(value) in (list, dict)})
            for name, member in kind.__members__.items():
                print(name, vars(member), getattr(kind, name) is member is kind(member.value))
"""


def test_qts_enumerations_are_the_same_to_the_last_attribute():
    usually, quickly = (
        subprocess.check_output([sys.executable, "-c", DESCRIBE_QT, how], text=True).splitlines()
        for how in ("usually", "quickly")
    )
    assert len(usually) > 2_000
    assert quickly == usually


def test_other_callers_get_what_they_would_have(monkeypatch):
    from qtgames.ui.quick_enums import quick_create

    monkeypatch.setattr(enum.EnumType, "_create_", quick_create)
    words = enum.Enum("Words", "name value")
    assert (words.name.value, words.__module__) == (1, __name__)
    with pytest.raises(TypeError, match="already defined"):
        enum.Enum("Twice", [("A", 1), ("B", 2), ("B", 3)])
