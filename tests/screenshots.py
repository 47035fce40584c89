"""Draws docs/images/games.png from real windows in real sessions: ``make screenshots``."""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

import qtgames
from qtgames.client.sources import NEARBY
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.storage.settings import load_settings
from qtgames.ui.desktop import Desktop
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.startup.application import start_qt
from qtgames.ui.startup.event_loop import new_loop
from qtgames.ui.toolkit.theme import theme
from tests.benchmarks.harness import isolated
from tests.contract.club import mover
from tests.waiting import in_step, until

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "games.png"
WINDOW, CELL, GAP, ACROSS = QSize(1020, 680), QSize(660, 440), 14, 3
SESSIONS = {
    "scrabble": "Words",
    "mazewar": "Hunt",
    "gomoku": "Ladder",
    "take4": "Friday",
    "tictactoe": "Quick one",
}
MOVES = {
    "gomoku": "h8 i7 i9 g7 h7 h6 j8 i5 f8 g8 g9 h9 f10 i6 e11",
    "take4": "c3 f2 d4 b6 g5 f7 e5 g2 c7 f6",
    "tictactoe": "b2 a1 c1 a3 a2 b3 c2",
}
DARK = ("mazewar", "take4")


async def scripted(game, *players):
    for number, square in enumerate(MOVES[game].split()):
        await players[number % 2].play(f"mark {square}" if game == "take4" else square)
        await in_step(*players)


async def scrabble(alice, bob):
    bot = ScrabbleBot("easy", Random(1))
    await alice.start()
    await in_step(alice, bob)
    while len(alice.view.state.turns) < 14 or alice.view.turn != "Alice":
        view = (player := mover(alice, bob)).view
        await player.play(
            bot.choose(view.state, view.state.players[view.state.turn].key, view.rack)
        )
        await in_step(alice, bob)


async def mazewar(alice, bob):
    for _robot in range(4):
        await alice.add_bot("medium")
    await asyncio.sleep(12)
    await until(lambda: "*" in "".join(alice.view.board))


async def photograph(window, mode):
    theme().set_mode(mode)
    window.resize(WINDOW)
    await asyncio.sleep(0.6)  # For the last move's animation.
    return window.grab().toImage()


async def table_of(game, desktop, friend):
    source, name = desktop.sources.at(NEARBY), SESSIONS[game]
    password = "tea" if game == "scrabble" else ""
    alice = qtgames.Session(await desktop.lobby.joiner.create(source, name, game, password, {}))
    bob = await friend.join(name, password=password)
    await in_step(alice, bob)
    await bob.say("Ready when you are")
    await alice.say("Good luck!")
    if game in MOVES:
        await scripted(game, alice, bob)
    else:
        await {"scrabble": scrabble, "mazewar": mazewar}[game](alice, bob)
    return await photograph(desktop.tables[-1], "dark" if game in DARK else "light")


async def pictures():
    async with AsyncExitStack() as stack:
        desktop = Desktop(LobbyWindow("Alice", load_settings()))
        running = asyncio.create_task(desktop.run(Launch("Alice", "p2p")))
        stack.push_async_callback(lambda: running)
        stack.callback(desktop.stop.set)
        friend = await stack.enter_async_context(qtgames.connect("p2p", name="Bob"))
        tables = [await table_of(game, desktop, friend) for game in SESSIONS]
        desktop.lobby.window.show()
        return [await photograph(desktop.lobby.window, "light"), *tables]


def sheet(images):
    step = CELL + QSize(GAP, GAP)
    size = QSize(ACROSS * step.width() - GAP, len(images) // ACROSS * step.height() - GAP)
    whole = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    whole.fill(Qt.GlobalColor.transparent)
    with QPainter(whole) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        frame = QPainterPath()
        frame.addRoundedRect(QRectF(0.5, 0.5, CELL.width() - 1, CELL.height() - 1), 6, 6)
        for number, image in enumerate(images):
            row, column = divmod(number, ACROSS)
            painter.resetTransform()
            painter.translate(column * step.width(), row * step.height())
            painter.setPen(QColor("#8a8f98"))
            painter.setBrush(image.scaled(CELL, mode=Qt.TransformationMode.SmoothTransformation))
            painter.drawPath(frame)
    return whole


def off_screen(take):
    with isolated():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        app = start_qt()
        theme().set_mode("light")
        with asyncio.Runner(loop_factory=lambda: new_loop(app)) as runner:
            return runner.run(take())


def main():
    images = off_screen(pictures)
    PICTURE.parent.mkdir(exist_ok=True)
    assert sheet(images).save(str(PICTURE))


if __name__ == "__main__":
    main()
