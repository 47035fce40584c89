"""A nested event loop under a coroutine hangs the network for good, so none may be started."""

import ast
from pathlib import Path

import qtgames.ui

NESTING = {"exec", "exec_", "processEvents", "getText", "getOpenFileName", "getSaveFileName"}
NESTING |= {"ActionsContextMenu"}
BOXES = {"about", "critical", "information", "question", "warning"}


def nested_loops(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            boxed = node.attr in BOXES and ast.unparse(node.value) == "QMessageBox"
            if node.attr in NESTING or boxed:
                yield node.attr


def test_the_rule_knows_a_nested_loop_when_it_sees_one():
    source = "dialog.exec(); QMessageBox.warning(a); log.warning(b)"
    assert sorted(nested_loops(source)) == ["exec", "warning"]


def test_events_are_pumped_by_hand_only_for_the_first_paint():
    found = [
        (path.name, call)
        for path in Path(qtgames.ui.__file__).parent.rglob("*.py")
        for call in nested_loops(path.read_text(encoding="utf-8"))
    ]
    assert found == [("app.py", "processEvents")]
