"""People at real windows, who click and type. Each has a whole application of their own."""

import os
import time
from contextlib import AsyncExitStack

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMessageBox,
)

import qtgames
from qtgames.common import limits
from qtgames.games.squares import parse_square
from qtgames.storage.settings import load_settings
from qtgames.ui.desktop import Desktop
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.table.window import TableWindow

PATIENCE_MS = int(os.environ.get("QTGAMES_TEST_PATIENCE_MS", 30_000))
LEFT = Qt.MouseButton.LeftButton


def plain(text):
    return text.replace("&", "").removesuffix("\u2026")


class People:
    def __init__(self, loop, qtbot):
        self.loop, self.qtbot = loop, qtbot
        self._people = []
        self.stack = AsyncExitStack()
        """Closed at the end of the test."""

    def until(self, condition):
        """What the condition gave when it first came true."""
        results = [None]

        def holds():
            results[0] = condition()
            return bool(results[0])

        self.qtbot.waitUntil(holds, timeout=PATIENCE_MS)
        return results[0]

    def settle(self, window):
        """Let it finish arranging itself, in however few turns a busy computer gives a wait."""
        for _turn in range(3):
            self.qtbot.wait(1)
            if isinstance(window, TableWindow) and window._soon.isActive():
                # What surrounds a board follows it, on a timer.
                self.qtbot.waitSignal(window._soon.timeout, timeout=PATIENCE_MS).wait()
        for _parent in range(12):  # A change of size passes up one layout at a time.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def run(self, work):
        """The result of a coroutine."""
        task = self.loop.create_task(work)
        self.until(task.done)
        return task.result()

    def start(self, name, address="p2p", **launch):
        """As ``qtgames --p2p NAME``, with the fields of ``Launch`` for the other flags."""
        person = Person(self, Launch(name, address, **launch))
        self._people.append(person)
        return person

    def seated(self, game, *names, address="p2p"):
        """The first makes a session and the others join it, each once the last is in."""
        began_s = time.monotonic()
        party = [self.start(names[0], address, new="Friday", game=game)]
        for name in names[1:]:
            self.until(lambda: party[-1].desktop.tables)
            party.append(self.start(name, address, join="Friday"))

        def together():
            met = all(set(names) <= set(person.view.members) for person in party)
            return met and all(person.table.local.first.in_step for person in party)

        self.until(together)
        if time.monotonic() - began_s > limits.LINK_SILENCE_S:
            # A busy computer may have let the links fall silent, which shows at their next beat.
            self.qtbot.wait(1_000)
            self.until(together)
        return party

    def script(self, name, address="p2p"):
        """The lobby of someone who uses the Python interface."""
        return self.run(self.stack.enter_async_context(qtgames.connect(address, name=name)))

    def go_home(self):
        for person in self._people:
            person.quit()
        self.run(self.stack.aclose())


class Person:
    def __init__(self, people, launch):
        self._until, self._qtbot = people.until, people.qtbot
        settings = load_settings()
        self.lobby = LobbyWindow(launch.name or settings.name or "Login", settings)
        self.lobby.setVisible(launch.file is None and not launch.to_nearby_table)
        self.desktop = Desktop(self.lobby)
        self.running = people.loop.create_task(self.desktop.run(launch))
        self._until(lambda: self.running.done() or self.lobby.form.options.widget())

    @property
    def table(self):
        return self._until(lambda: self.desktop.tables)[-1]

    @property
    def view(self):
        return self.table.board.view

    @property
    def status(self):
        return self.table.status.text()

    @property
    def banner(self):
        banner = self.table.banner
        return banner.text.text() if banner.isVisible() else ""

    @property
    def chat(self):
        """What was said and what happened, as their two tabs have them."""
        return "\n".join(filter(None, (self.events, self.said)))

    @property
    def said(self):
        return self.table.chat.log.toPlainText()

    @property
    def events(self):
        return self.table.notices.log.toPlainText()

    @property
    def cards(self):
        return {card.person.name: card for card in self.table.players.cards}

    @property
    def tabs(self):
        tabs = self.table.tabs
        return [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]

    @property
    def buttons(self):
        """Whether each of the table's buttons that is in sight can be pressed."""
        buttons = self.table.findChildren(QAbstractButton)
        return {plain(one.text()): one.isEnabled() for one in buttons if one.isVisible()}

    def open_tab(self, text):
        self._until(lambda: text in self.tabs)
        bar = self.table.tabs.tabBar()
        index = next(index for index in range(bar.count()) if bar.tabText(index) == text)
        self._qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())

    def click_row(self, rows, index):
        item = self._until(lambda: rows.isVisible() and rows.topLevelItem(index))
        self._qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())

    def quit(self):
        """As SIGTERM does."""
        self.desktop.stop.set()
        self._until(self.running.done)
        self.running.result()

    def click(self, widget):
        self._qtbot.mouseClick(widget, LEFT)

    def type(self, field, text):
        field.clear()
        if text.isascii():
            self._qtbot.keyClicks(field, text)
        else:
            field.insert(text)

    def press(self, text, within=None):
        """Click the button with this text, once it is there and enabled."""

        def find():
            buttons = (within or self.desktop.front).findChildren(QAbstractButton)
            usable = (one for one in buttons if one.isVisible() and one.isEnabled())
            return next((one for one in usable if plain(one.text()) == text), None)

        self.click(self._until(find))

    def command(self, text, window=None):
        """The item with this text in the window's menus."""
        menus = (window or self.desktop.front).findChildren(QMenu)
        return next(one for menu in menus for one in menu.actions() if plain(one.text()) == text)

    def choose(self, text, window=None):
        """Pick it, once it is on offer."""
        item = self.command(text, window)
        self._until(lambda: item.isEnabled() and item.isVisible())
        item.trigger()

    def click_square(self, name):
        board = self.table.board
        geometry = board.layout_now()
        centre = geometry.rect(parse_square(name, geometry.size, geometry.rows)).center().toPoint()
        self._qtbot.mouseClick(board, LEFT, pos=centre)

    def rows(self):
        tree = self.lobby.sessions
        items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
        return [tuple(filter(None, map(item.text, range(4)))) for item in items]

    def select(self, session):
        tree = self.lobby.sessions
        (item, *_) = self._until(lambda: tree.findItems(session, Qt.MatchFlag.MatchExactly))
        self._qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())

    def people_nearby(self):
        chips = self.lobby.people
        return [chips.item(place).text() for place in range(chips.count())]

    def pick_person(self, name, within=None):
        chips = (within or self.lobby).people
        (item,) = self._until(lambda: chips.findItems(name, Qt.MatchFlag.MatchExactly))
        self._qtbot.mouseClick(chips.viewport(), LEFT, pos=chips.visualItemRect(item).center())

    def give_password(self, password):
        fields = self._until(
            lambda: [one for box in self.open_dialogs() for one in box.findChildren(QLineEdit)]
        )
        self.type(fields[0], password)
        self.press("OK", fields[0].window())

    def open_dialogs(self):
        windows = list(self.desktop._windows)
        return [
            one for window in windows for one in window.findChildren(QDialog) if one.isVisible()
        ]

    def dialog(self, kind=QDialog):
        return self._until(lambda: [one for one in self.open_dialogs() if isinstance(one, kind)])[
            -1
        ]

    def answer(self, button):
        """Press a button of the message that is showing, and return what it said."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.press(button, box)
        self._qtbot.wait(1)
        return text

    def pick_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()


def labels(widget):
    return [one.text() for one in widget.findChildren(QLabel) if one.isVisible()]
