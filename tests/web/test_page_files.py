import re

from qtgames.common.assets import RESOURCES
from qtgames.web.page_files import without_comments


def test_only_comments_on_lines_of_their_own_are_left_out():
    source = b'// a\n/**\n * b\n */\n  /** @type {T} */ (c).d("//");\n  /* e */\r\nf(); // g\n'
    assert without_comments(source) == b'\n\n\n\n  /** @type {T} */ (c).d("//");\n\nf(); // g\n'


def test_no_string_spans_lines_and_so_could_lose_one_as_a_comment():
    for path in (RESOURCES / "web").rglob("*.js"):
        for line in without_comments(path.read_bytes()).splitlines():
            assert len(re.findall(rb"(?<!\\)`", line)) % 2 == 0, (path.name, line)
