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
_RULES = ("Renju", "Swap2", "Rules", "When the host judges", "Challenges")
"""With what stands under each game's own heading, these are translated."""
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


def _source() -> str:
    return (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")


def _rendered(markdown: str) -> str:
    return str(MarkdownIt().enable("table").render(markdown))


def _framed(language: str, title: str, contents: str, body: str, *, icons: str) -> str:
    frame = Template((ROOT / "packaging" / "manual.html").read_text(encoding="utf-8"))
    return frame.substitute(
        language=language, title=title, contents=contents, body=body, icons=icons
    )


def rule_blocks() -> dict[str, list[str]]:
    """Each game's headings, paragraphs, lists and tables, as Markdown without its line breaks."""
    games: dict[str, list[str]] = {}
    game, wanted = "", False
    for block in _source().strip().split("\n\n"):
        if anchor := re.fullmatch(r'<a id="(\w+)"></a>', block):
            game = anchor[1]
            continue
        if block.startswith("## "):
            game = game if game not in games else ""
            wanted = bool(game)
        elif block.startswith("### "):
            wanted = bool(game) and block[4:] in _RULES
        if wanted:
            flowing = block if block.startswith("```") else re.sub(r"\n(?![-|]|\d\.) *", " ", block)
            games.setdefault(game, []).append(flowing)
    return games


def rules_pages(language: str, translated: dict[str, str]) -> dict[str, str]:
    """A page for each game, which lies in that language's folder and leads to the English rest."""
    made = {}
    for game, english in rule_blocks().items():
        blocks = [translated.get(block, block) for block in english]
        body = _rendered("\n\n".join(blocks)).replace('href="#', 'href="../../help/manual.html#')
        rest = f'<a href="../../help/manual.html#{game}" lang="en">The whole manual, in English</a>'
        title = html.escape(blocks[0].removeprefix("## "))
        made[f"{game}.html"] = _framed(language, title, rest, body, icons="../../icons")
    return made


def pages() -> dict[str, str]:
    """The text of each file in resources/help."""
    contents = []

    def anchored(heading: re.Match[str]) -> str:
        game, title = heading["game"], heading["title"]
        anchor = game or _anchor(title)
        icon = f'<img src="../icons/{game}.svg" alt="">' if game else ""
        contents.append(f'<a href="#{anchor}">{icon}{title}</a>')
        return f'<h2 id="{anchor}">{icon}{title}</h2>'

    body = _HEADING.sub(anchored, _rendered(_source()))
    for title in re.findall("<h3>(.*)</h3>", body):
        if f'href="#{_anchor(title)}"' in body:
            body = body.replace(f"<h3>{title}", f'<h3 id="{_anchor(title)}">{title}', 1)
    manual = _framed("en", "qtgames manual", "\n".join(contents), body, icons="../icons")
    return {"manual.html": manual} | {
        f"{game}.html": _FORWARD.format(game=game) for game in BUILT_IN
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (HELP / name).write_text(text, encoding="utf-8", newline="\n")
