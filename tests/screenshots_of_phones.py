"""Draws docs/images/phones.png: a big screen, and real Chromium at three tables."""

import asyncio
from random import Random

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

import qtgames
from qtgames.client.sources import LOCAL
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.storage.settings import load_settings
from qtgames.ui.desktop import Desktop
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.web.gateway import invite
from tests.screenshots import MOVES, PICTURE, off_screen
from tests.waiting import until
from tests.web.chromium import PHONE, launch_options
from tests.web.pages import Page

SCREEN, HEIGHT, GAP = QSize(1024, 640), 640, 18


def photograph(page, link, scheme):
    """In the browser of that stand-in, so that it has the same seat."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        context = browser.new_context(**PHONE, color_scheme=scheme)
        context.add_cookies([{"name": "qtgames-device", "value": page.device, "url": page.origin}])
        (tab := context.new_page()).goto(link)
        tab.locator(".stage > *").wait_for()
        tab.wait_for_timeout(1_000)
        return QImage.fromData(tab.screenshot())


async def scrabble(alice, guests):
    await alice.stand()
    await alice.start()
    bot, members = ScrabbleBot("easy", Random(1)), [guest.table.member for guest in guests]
    while len(alice.view.state.turns) < 12 or alice.view.turn != "Bob":
        mover = await until(lambda: [one for one in members if one.view.turn == one.view.me])
        view = mover[0].view
        await mover[0].play(bot.choose(view.state, view.key, view.rack))


async def gomoku(alice, guests):
    for number, square in enumerate(MOVES["gomoku"].split()):
        player = guests[0].table.member if number % 2 else alice
        await until(lambda player=player: player.view.turn == player.view.me)
        await player.play(square)


async def mazewar(alice, guests):
    await asyncio.sleep(6)


async def pictures():
    desktop = Desktop(LobbyWindow("Alice", load_settings()))
    running = asyncio.create_task(desktop.run(Launch("Alice", "local")))
    images, pages = [], []
    for play, name, people, scheme in (
        (scrabble, "Words", ("Bob", "Zoë", "Kim"), "light"),
        (gomoku, "Ladder", ("Zoë",), "dark"),
        (mazewar, "Hunt", ("Kim",), "light"),
    ):
        source, options = desktop.sources.at(LOCAL), {"robots": 3} if play is mazewar else {}
        member = await desktop.lobby.joiner.create(source, name, play.__name__, "", options)
        link = (invitation := await invite(member)).link.url
        pages += [await (await Page(link).open()).join(one) for one in people]
        await play(qtgames.Session(member), invitation.guests)
        if play is scrabble:
            desktop.tables[-1].show_big_screen()
            (screen := desktop.tables[-1].big_screen).showNormal()
            await asyncio.sleep(0.3)
            screen.resize(SCREEN)
            await asyncio.sleep(0.6)
            images.append(screen.grab().toImage())
        images.append(await asyncio.to_thread(photograph, pages[-len(people)], link, scheme))
    for page in pages:
        await page.close()
    desktop.stop.set()
    await running
    return images


def side_by_side(images):
    width = sum(image.width() + GAP for image in images) - GAP
    whole = QImage(width, HEIGHT, QImage.Format.Format_ARGB32_Premultiplied)
    whole.fill(Qt.GlobalColor.transparent)
    with QPainter(whole) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor("#8a8f98"))
        for image in images:
            painter.setBrush(image)
            painter.drawRoundedRect(QRectF(image.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            painter.translate(image.width() + GAP, 0)
    return whole


def main():
    images = off_screen(pictures)
    assert side_by_side(images).save(str(PICTURE.with_name("phones.png")))


if __name__ == "__main__":
    main()
