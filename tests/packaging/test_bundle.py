import asyncio
import json
import re
import shutil
import sys
from itertools import permutations

import psutil
import pytest

import qtgames
from qtgames.client.word_lists import compile_list
from qtgames.common.i18n import LANGUAGES
from qtgames.games.scrabble.words.dictionary import dictionary
from tests.contract.moves import legal_move
from tests.packaging.bundle import (
    LINUX,
    PATIENCE_S,
    Computer,
    open_folder,
    unpack_read_only,
    virtual_screen,
)
from tests.packaging.scripts import script
from tests.plugin_folder import broken_wheel, example_wheel
from tests.test_plugins import installed_examples
from tests.transports.nats.brokers import new_room
from tests.waiting import listed, until, view_where

RECORD = "#player1 a Ann\n#player2 b Bob\n>a: AEINRST 8D RETAINS +66 66\n"
USED_LATE = """
import segno, truststore
assert segno.make_qr("link").matrix
assert "/main.js" in qtgames.web.page_files.page_files()
assert qtgames.tournament.matching.cheapest_pairs({(0, 1): [1]}) == [(0, 1)]
assert qtgames.common.lookalikes.look_alike("Ann", "\\N{CYRILLIC CAPITAL LETTER A}nn")
"""


@pytest.fixture(scope="module")
def program(packages_wanted):
    with open_folder("qtgames read only ") as folder:
        yield unpack_read_only(folder)


@pytest.fixture
def computer(program):
    with open_folder("qtgames homes ") as folder:
        made = Computer(program, folder)
        yield made
        made.switch_off()


@pytest.fixture
def screen(computer):
    if not LINUX:
        pytest.skip("keys are pressed through X")
    with virtual_screen() as computer.display:
        yield
        computer.switch_off()


def serve(computer, *more):
    """The address of the server, and of each classic protocol."""
    server = computer.start("server", "serve", "--bind", "127.0.0.1", "--port", "0", *more)
    said = ""
    while "Ctrl+C" not in said:
        line = server.stdout.readline()
        assert line, server.communicate()
        said += line
    return re.findall(r"(?:\w+://)?127\.0\.0\.1:\d+", said)


def address_of(transport, computer):
    if transport == "nats" and not shutil.which("nats-server") and not LINUX:
        pytest.skip("there is no nats-server")
    return {"p2p": lambda: "p2p", "server": lambda: serve(computer)[0], "nats": new_room}[
        transport
    ]()


def marks(view):
    return sum(square != "." for row in view.board for square in row)


async def seen(session, condition):
    return await view_where(session, condition, PATIENCE_S)


async def test_two_copies_play_a_secure_game_to_its_end(computer, screen):
    secret = {"QTGAMES_PASSWORD": "tea"}
    alice = computer.start(
        "a", "--p2p", "Alice", "--new", "Friday", "--game", "tictactoe", **secret
    )
    async with qtgames.connect("p2p", name="Carol") as lobby:
        await listed(lobby, len, PATIENCE_S)
        carol = await lobby.join("Friday", password="tea", watch=True)
        bob = computer.start("b", "--p2p", "Bob", "--join", "Friday", **secret)
        await seen(carol, lambda view: view.turn == "Alice")
        await asyncio.to_thread(computer.window, "Friday.*Bob")  # It takes the focus as it opens.
        for name, column, row in (
            *(("Alice", 0, 0), ("Bob", 1, 0), ("Alice", 1, 1), ("Bob", 2, 0), ("Alice", 2, 2)),
        ):
            before = marks(carol.view)
            keys = ["Left", "Left", "Up", "Up", *["Right"] * column, *["Down"] * row, "Return"]
            await asyncio.to_thread(computer.press, f"Friday.*{name}", *keys)
            await seen(carol, lambda view, before=before: marks(view) > before)
        assert (carol.view.board, carol.view.winner) == (("XOO", ".X.", "..X"), "Alice")
    computer.stop(alice)
    computer.stop(bob)


@pytest.mark.parametrize(
    ("game", "transport"),
    [
        ("take4", "p2p"),
        ("gomoku", "nats"),
        ("tictactoe", "server"),
        ("scrabble", "server"),
        ("mazewar", "p2p"),
    ],
)
async def test_a_bot_plays_each_game_and_a_window_shows_it(computer, game, transport):
    address = address_of(transport, computer)
    async with qtgames.connect(address, name="Alice") as lobby:
        alice = await lobby.create("Friday", game=game)
        bot = computer.start("bot", "bot", address, "--join", "Friday", "--name", "Bot")
        await seen(alice, lambda view: "Bot" in view.seats)
        watching = ("--connect", address, "--name", "Eve", "--join", "Friday", "--watch")
        window = computer.start("eve", *watching)
        await seen(alice, lambda view: "Eve" in view.members)
        if game == "mazewar":
            place = alice.view.positions["Bot"]
            await seen(alice, lambda view: view.positions["Bot"] != place)
        elif game == "scrabble":
            await play_scrabble(alice)
        else:
            await alice.play(legal_move(alice.view))
            await seen(alice, lambda view: marks(view) == 2)
        listing = await asyncio.to_thread(computer.run, "list", "list", address, "--json")
        assert [one["game"] for one in json.loads(listing.stdout)] == [game]
        await asyncio.to_thread(computer.stop, window)
        await asyncio.to_thread(computer.stop, bot)


async def play_scrabble(alice):
    """The packaged server refuses what is no word, and the packaged bot finds one."""
    await alice.start()
    while not (view := await seen(alice, lambda view: view.turn == "Alice")).scores["Bot"]:
        if not marks(view):
            tries = ("".join(tiles) for tiles in permutations(view.rack.replace("?", ""), 4))
            nonsense = next(word for word in tries if word not in dictionary())
            with pytest.raises(qtgames.IllegalMove, match=nonsense):
                await alice.play(f"8H {nonsense}")
        await alice.play("pass")


async def test_a_window_plays_a_bot_that_thinks_in_a_worker(computer, screen):
    arguments = "--connect", "local", "--name", "Alice", "--new", "Alone", "--game", "gomoku"
    window = computer.start("a", *arguments)

    def moves_kept():
        saves = computer.home("a").glob("history/**/*.qtgame")
        reports = (computer.run("a", "check", "--json", str(path)) for path in saves)
        return [json.loads(report.stdout).get("moves") for report in reports]

    computer.press("Alone", "ctrl+b")
    await until(lambda: moves_kept() == [0], PATIENCE_S)
    computer.press("Alone", "Return")
    await until(lambda: moves_kept() == [2], PATIENCE_S)
    (worker,) = psutil.Process(window.pid).children()
    assert worker.cmdline() == [str(computer.program), "think"]
    libraries = [part.path for part in worker.memory_maps()]
    assert not [path for path in libraries if "Qt6" in path]
    assert all(str(computer.program.parent) in path for path in libraries if "libpython" in path)
    computer.stop(window)
    assert not worker.is_running()


@pytest.mark.parametrize("flags", [("--ttt-port", "0"), ("--gomoku-port", "0", "--spar", "second")])
async def test_the_classic_protocols_are_served_and_played(computer, flags):
    _server, address = serve(computer, *flags)
    async with qtgames.connect(address, name="Alice") as lobby:
        alice = await lobby.join((await lobby.sessions())[0])
        view = await seen(alice, lambda view: view.turn == view.me)
        await alice.play(legal_move(view))
        await seen(alice, lambda later: marks(later) == marks(view) + 2)
    assert computer.start("bot", "bot", address).stdout.readline().startswith("Playing at")


def test_the_commands_with_no_window_answer(computer):
    assert computer.run("a", "--version").stdout == f"qtgames {qtgames.__version__}\n"
    assert "pbrain" in computer.run("a", "--help").stdout
    assert computer.run("a", "--nonsense").returncode == 2
    (computer.folder / "one.gcg").write_text(RECORD)
    assert json.loads(computer.run("a", "check", "--json", "one.gcg").stdout)["scores"] == [66, 0]
    engine = computer.run("a", "pbrain", typed="START 15\nBEGIN\nEND\n")
    assert re.fullmatch(r"OK\n\d+,\d+\n", engine.stdout)
    (address,) = serve(computer)
    assert computer.run("a", "list", address).stdout == "No sessions were found.\n"
    assert "is forgotten" in computer.run("a", "forget", address).stdout


def test_every_translation_is_there(computer):
    asked = (computer.start("a", "check", "nothing.gcg", LANGUAGE=code) for code in LANGUAGES)
    refusals = {process.communicate(timeout=PATIENCE_S)[1] for process in asked}
    assert len(refusals) == len(LANGUAGES)
    assert all(refusal.startswith("qtgames: ") for refusal in refusals)


def test_the_engine_is_there_by_the_name_that_piskvork_wants_and_needs_no_command(computer):
    computer.program = computer.program.with_stem("pbrain-qtgames")
    engine = computer.run("a", typed="START 15\nBEGIN\nEND\n")
    assert re.fullmatch(r"OK\n\d+,\d+\n", engine.stdout)


def test_a_tournament_runs_a_bot_in_a_worker_and_the_packaged_engine(computer):
    engine = f"Ann={computer.program.with_stem('pbrain-qtgames')}"
    flags = "--game", "gomoku", "--bot", "easy", "--engine", engine, "--move-seconds", "0.1"
    result = json.loads(computer.run("a", "tournament", *flags, "--json").stdout)
    assert [game["faults"] for game in result["games"]] == [[], []]


def test_a_record_is_reviewed(computer):
    (computer.folder / "one.sgf").write_text("(;GM[4];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])")
    moves = json.loads(computer.run("a", "review", "--json", "one.sgf").stdout)["moves"]
    assert moves[-1]["verdict"] == "blunder"


async def test_a_word_list_is_compiled_by_the_packaged_program(computer, program, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    (path := computer.folder / "words.txt").write_bytes("łąka\r\nkot\r\n".encode("cp1250"))
    assert (await compile_list(path, "pl"))[1].words == 2


async def test_with_no_arguments_the_lobby_opens(computer, screen):
    lobby = computer.start("a")
    computer.window("^qtgames$")
    # It is painted before it listens, for sessions or for a signal.
    await until(lambda: psutil.Process(lobby.pid).net_connections("udp"), PATIENCE_S)
    computer.stop(lobby)


@pytest.mark.parametrize("way", [("open",), ("--desktop",), ()])
def test_a_record_opens_in_a_window(computer, screen, way):
    (record := computer.folder / "a game.gcg").write_text(RECORD)
    viewer = computer.start("a", *way, str(record))
    computer.window("a game.gcg")
    computer.stop(viewer)


def test_a_bad_file_is_a_sentence_in_a_terminal(computer):
    (computer.folder / "bad.qtgame").write_text("no")
    result = computer.run("a", "open", "bad.qtgame")
    assert result.returncode == 1
    assert result.stderr.endswith("qtgames: bad.qtgame is not a saved game.\n")


@pytest.mark.parametrize("own_libraries", [{}, {"LD_LIBRARY_PATH": "/opt/mine"}])
async def test_a_browser_gets_the_manual_and_the_users_own_libraries(
    computer, screen, own_libraries
):
    browser, told = computer.folder / "xdg-open", computer.folder / "told"
    browser.write_text(
        '#!/bin/sh\necho "$1|$LD_LIBRARY_PATH|$QT_PLUGIN_PATH$QML2_IMPORT_PATH" > "$HOME/told"\n'
    )
    browser.chmod(0o755)
    window = computer.start("a", "--p2p", "Alice", "--new", "Friday", **own_libraries)
    computer.press("Friday", "F1")
    text = await until(lambda: told.exists() and told.read_text(), PATIENCE_S)
    manual = computer.program.parent / "_internal/qtgames/resources/help/take4.html"
    assert manual.is_file()
    assert text == f"{manual.as_uri()}|{own_libraries.get('LD_LIBRARY_PATH', '')}|\n"
    computer.stop(window)


def with_plugins(computer, who):
    """The examples as pip installs them, but Connect Four as a wheel."""
    home = computer.home(who)
    without = shutil.ignore_patterns("*connect4*")
    shutil.copytree(installed_examples(), home / "plugins", ignore=without)
    example_wheel(home, "connect4")
    home.chmod(0o777)
    return home


def test_a_plugin_game_is_played_on_its_board_against_its_bot_over_its_transport(computer, screen):
    with_plugins(computer, "a")
    broken_wheel(with_plugins(computer, "b"))
    with open_folder("q") as club:
        address = f"folder://localhost{club}"
        alice = computer.start(
            "a", "--connect", address, "--name", "Alice", "--new", "Friday", "--game", "connect4"
        )
        computer.window("Friday")
        bot = computer.start("b", "bot", address, "--join", "Friday")
        assert "No module named 'absent' (bad.py, line 1)" in bot.stderr.readline()

        def placed():
            saves = computer.home("a").glob("history/unfinished/*.qtgame")
            return [json.loads(path.read_bytes())["copy"]["state"]["placed"] for path in saves]

        asyncio.run(until(placed, PATIENCE_S))
        computer.press("Friday", "Right", "Right", "Right", "Return")
        asyncio.run(until(lambda: len(placed()[0]) == 2, PATIENCE_S))
        assert placed()[0][0] == [6, 5]
        assert any("think" in child.cmdline() for child in psutil.Process(bot.pid).children(True))
        computer.stop(alice)


def run_inside(computer, source):
    """As a plug-in, which is the one way to run code in the bundle."""
    home = computer.home("a")
    broken_wheel(home, f"{source}\nraise ValueError('all there')")
    home.chmod(0o777)
    done = computer.run("a", "--p2p", "Alice", "--new", "Friday", "--game", "bad")
    assert done.returncode and "ValueError: all there" in done.stderr, done.stderr


def test_a_plugin_can_import_every_module_that_is_promised(computer):
    run_inside(computer, f"import {', '.join(script('contents').PLUGIN_MODULES)}")


def test_what_is_loaded_only_when_needed_is_there_with_its_files(computer):
    run_inside(computer, f"import {', '.join(script('contents').own_modules())}\n{USED_LATE}")
