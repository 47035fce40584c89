"""The examples in the docs run and print what is shown, and the links lead somewhere."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, nullcontext
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.hosting.server.tournaments.folder import Timing
from qtgames.tournament.changes import new_tournament
from tests.ports import tcp_port
from tests.waiting import until

ROOT = Path(__file__).parent.parent
README, API = ROOT / "README.md", ROOT / "docs" / "api.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
MARKDOWN = MarkdownIt().enable("table")


def examples(page):
    """Each ``python`` block, with what it prints: the next block, if that is marked ``text``."""
    blocks = [token for token in MARKDOWN.parse(page.read_text("utf-8")) if token.type == "fence"]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.info == "python":
            shown = following.content if following and following.info == "text" else ""
            yield pytest.param(block.content, shown, id=f"{page.name}:{block.map[0] + 1}")


@asynccontextmanager
async def tournament_nearby(data):
    """Against the hard bot. It begins as soon as someone enters."""
    server = Server(ServerConfig(port=tcp_port(), data=data))
    await server.start()
    friday = new_tournament("Friday", "tictactoe", system="double-round-robin")
    organiser = server.tournaments.organiser(await server.tournaments.create(friday, Timing()))
    await organiser.add_program("Computer", "", Program("bot", "hard"))
    await organiser.set_automatic(True)

    async def begin():
        await until(lambda: len(server.tournaments.listings()[0].tournament.entrants) == 2)
        await organiser.start_round()

    beginning = asyncio.create_task(begin())
    try:
        yield
    finally:
        beginning.cancel()
        await server.stop()


@pytest.mark.parametrize(("source", "shown"), [*examples(README), *examples(API)])
async def test_an_example_prints_what_its_page_shows(tmp_path, source, shown):
    (tmp_path / "example.py").write_text(source, "utf-8")
    async with tournament_nearby(tmp_path) if "enter_tournament" in source else nullcontext():
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-W", "error", "example.py"],
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
    assert (done.stderr, done.returncode) == ("", 0)
    assert done.stdout == shown, "show the output in a text block after the example"


def test_the_api_page_has_examples_to_run():
    assert list(examples(API))


class Page(HTMLParser):
    """The links and anchors of a page as GitHub renders it."""

    def __init__(self, path):
        super().__init__()
        self.targets, self.anchors = [], set()
        html = MARKDOWN.render(path.read_text("utf-8"))
        self.feed(html)
        for heading in re.findall(r"<h\d>(.*)</h\d>", html):
            words = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading.lower())
            self.anchors.add(words.replace(" ", "-"))

    def handle_starttag(self, tag, attrs):
        self.targets += [value for name, value in attrs if name in ("href", "src")]
        self.anchors |= {value for name, value in attrs if name == "id"}


def broken_links(page):
    for target in Page(page).targets:
        url = urlsplit(target)
        if url.scheme or url.netloc:
            continue
        path = page.parent / unquote(url.path) if url.path else page
        names_a_heading = url.fragment and path.suffix == ".md"
        if not path.exists() or (names_a_heading and url.fragment not in Page(path).anchors):
            yield target


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## The `nc` way, again\n\n[a](page.md#the-nc-way-again) [b](https://example.org/x)\n"
        '[c](gone.md) ![d](gone.png) [e](#gone) <img src="gone.svg"> `[f](code)`\n'
    )
    assert list(broken_links(page)) == ["gone.md", "gone.png", "#gone", "gone.svg"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_picture_exists(page):
    assert list(broken_links(page)) == []
