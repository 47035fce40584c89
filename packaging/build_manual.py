"""Make resources/help from docs/playing.md. Run this after changing that page."""

import html
import re
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from qtgames.games.catalogue import BUILT_IN

ROOT = Path(__file__).resolve().parent.parent
HELP = ROOT / "resources" / "help"

_HEADING = re.compile(r'(?:<p><a id="(?P<game>\w+)"></a></p>\n)?<h2>(?P<title>.*)</h2>')
_FORWARD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="0; url=manual.html#{game}">
<title>qtgames manual</title>
<a href="manual.html#{game}">The rules</a>
</html>
"""


def _anchor(title: str) -> str:
    return "-".join(re.findall(r"\w+", html.unescape(title).lower()))


def pages() -> dict[str, str]:
    """The text of each file in resources/help."""
    contents = []

    def anchored(heading: re.Match[str]) -> str:
        game, title = heading["game"], heading["title"]
        anchor = game or _anchor(title)
        icon = f'<img src="../icons/{game}.svg" alt="">' if game else ""
        contents.append(f'<a href="#{anchor}">{icon}{title}</a>')
        return f'<h2 id="{anchor}">{icon}{title}</h2>'

    source = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    body = _HEADING.sub(anchored, MarkdownIt().enable("table").render(source))
    for title in re.findall("<h3>(.*)</h3>", body):
        if f'href="#{_anchor(title)}"' in body:
            body = body.replace(f"<h3>{title}", f'<h3 id="{_anchor(title)}">{title}', 1)
    frame = Template((ROOT / "packaging" / "manual.html").read_text(encoding="utf-8"))
    manual = frame.substitute(contents="\n".join(contents), body=body)
    return {"manual.html": manual} | {
        f"{game}.html": _FORWARD.format(game=game) for game in BUILT_IN
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (HELP / name).write_text(text, encoding="utf-8", newline="\n")
