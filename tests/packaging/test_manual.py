import re

from qtgames.common.assets import RESOURCES
from qtgames.games.catalogue import BUILT_IN
from tests.packaging.scripts import script

HELP = RESOURCES / "help"


def test_the_bundled_manual_is_what_the_page_in_docs_makes():
    bundled = {path.name: path.read_text(encoding="utf-8") for path in HELP.iterdir()}
    assert bundled == script("build_manual").pages(), "run packaging/build_manual.py"


def test_every_game_has_an_anchor_and_every_link_and_picture_is_in_the_bundle():
    manual = (HELP / "manual.html").read_text(encoding="utf-8")
    anchors = re.findall(r'<h[23] id="([^"]+)"', manual)
    assert set(BUILT_IN) <= set(anchors)
    assert len(anchors) == len(set(anchors))
    for target in re.findall(r'(?:href|src)="([^"]+)"', manual):
        assert target[1:] in anchors if target[0] == "#" else (HELP / target).is_file(), target
