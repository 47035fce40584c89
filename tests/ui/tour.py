"""A walk through every window and dialog, in whichever language is in use.

Each leg calls ``look`` with each window while it is open. Names hold no Latin letters, so that
they cannot be taken for untranslated text.
"""

import asyncio
import socket
from functools import partial
from types import SimpleNamespace

from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QTabWidget, QWidget

from qtgames.common.i18n import _
from qtgames.games.catalogue import BUILT_IN
from qtgames.games.scrabble.tile_sets import TILE_SETS
from qtgames.hosting.classic.listeners import serve_ttt
from qtgames.hosting.programs.program import Program
from qtgames.storage.settings import update_settings
from qtgames.tournament.changes import new_tournament
from qtgames.ui.boards.scrabble.blank import BlankDialog
from qtgames.ui.menus.preferences import Preferences
from qtgames.ui.toolkit import dialogs
from tests.contract.moves import OPTIONS, legal_move, needs_start
from tests.ports import tcp_port
from tests.ui.people import plain

ME, FRIEND, SESSION = "Зоя", "Ηρώ", "Пятница"


def move(view):
    """With no blanks, whose lower-case letters could pass for English."""
    rack = (view.rack or "").replace("?", "")
    return legal_move(SimpleNamespace(game=view.game, board=view.board, rack=rack))


class Tour:
    def __init__(self, people, look):
        self.people, self.until, self._look = people, people.until, look

    def look(self, window):
        self.people.settle(window)
        self._look(window)
        for tabs in window.findChildren(QTabWidget):
            first = tabs.currentIndex()
            for index in filter(tabs.isTabVisible, range(tabs.count())):
                if index != first:
                    tabs.setCurrentIndex(index)
                    self.people.settle(window)
                    self._look(window)
        if isinstance(window, Preferences):
            window.tabs.setCurrentIndex(1)
            for index in range(1, window.game.count()):
                window.game.setCurrentIndex(index)
                self.people.settle(window)
                self._look(window)

    def dialog(self, person, opener):
        opener()
        dialog = person.dialog()
        if not isinstance(dialog, QFileDialog):  # That one is the system's.
            self.look(dialog)
        dialog.close()
        self.until(lambda: not person.open_dialogs())
        self.people.qtbot.wait(1)

    def command(self, person, text):
        self.dialog(person, partial(person.choose, plain(text)))

    def lobby(self):
        me = self.people.start(None, None)
        self.until(me.lobby.note.text)
        me.lobby.player.setText(ME)
        self.look(me.lobby)
        friend = self.people.script(FRIEND)
        self.people.run(friend.create(SESSION, game="scrabble", password="tea"))
        me.select(SESSION)
        for card in me.lobby.form.cards.cards.values():
            card.click()
            self.look(me.lobby)
        for opener in (
            me.lobby.add.click,
            me.lobby.form.more.click,
            me.lobby.join.click,
            partial(me.desktop.lobby.jobs.run, partial(self._waiting, me.lobby)),
            partial(me.lobby.missing_link.linkActivated.emit, ""),
            lambda: me.desktop.lobby.jobs.run(partial(dialogs.tell, me.lobby, "…", details="…")),
        ):
            self.dialog(me, opener)
        for text in (_("&History…"), _("&Connect…"), _("&Preferences…"), _("&About qtgames")):
            self.command(me, text)

    def invited(self):
        me, friend = self.people.start(ME), self.people.start(FRIEND)
        friend.type(friend.lobby.form.session_name, SESSION)
        friend.pick_person(ME)
        self.look(friend.lobby)
        friend.click(friend.lobby.invite)
        self.until(me.lobby.invitation.isVisible)
        self.look(me.lobby)

    async def _waiting(self, window):
        text = _("Connecting to {place}…").format(place="192.0.2.1")
        await dialogs.with_progress(window, text, asyncio.Event().wait(), countdown_s=10)

    def server(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        update_settings(lambda settings: settings._replace(port=port))
        me = self.people.start(ME)
        me.lobby.run_server.click()
        window = self.until(lambda: me.desktop.server_window)
        self.look(window)
        self.people.run(self.people.script(FRIEND, f"127.0.0.1:{port}").create(SESSION))
        self.until(lambda: window.sessions.list.topLevelItemCount() and window.server.playing)
        self.look(window)
        window.tabs.setCurrentIndex(window.tabs.count() - 1)
        self.look(window)
        self.look(me.lobby)
        window.browsers.port.setValue(tcp_port())
        self.dialog(me, window.browsers.invite.click)
        self.dialog(me, window.stop.click)

    def tournament(self):
        update_settings(lambda settings: settings._replace(port=tcp_port()))
        me, run = self.people.start(ME), self.people.run
        me.lobby.run_server.click()
        home = self.until(lambda: me.desktop.server_window)
        organise = partial(home.jobs.run, me.desktop.organise_tournaments)
        self.dialog(me, organise)
        tournaments = home.server.tournaments
        organiser = tournaments.organiser(
            run(tournaments.create(new_tournament(SESSION, "gomoku")))
        )
        organise()
        (desk,) = self.until(lambda: me.desktop.tournaments)
        self.look(desk)
        desk.add.click()
        adding = me.dialog()
        for kind in range(adding.kind.count()):
            adding.kind.setCurrentIndex(kind)
            self.look(adding)
        adding.close()
        friend = self.people.start(FRIEND, f"127.0.0.1:{home.server.port}")
        friend.select(SESSION)
        self.look(friend.lobby)
        friend.click(friend.lobby.join)
        (window,) = self.until(lambda: friend.desktop.tournaments)
        self.until(lambda: window.me)
        for name in ("Ия", "Ян"):
            run(organiser.add_program(name, ME, Program("bot", "easy")))
        run(organiser.start_round())
        self.until(lambda: desk.listing.tables and window.listing.tables and friend.table)
        me.click_row(desk.board.games, 0)
        for one in (desk, window, friend.table):
            self.look(one)
        self.dialog(me, desk.correct.click)

    def table(self, game, folder):
        people, run = self.people, self.people.run
        update_settings(lambda settings: settings._replace(options=OPTIONS))
        me = people.start(ME, new=SESSION, game=game)
        table, menus = me.table, me.table.menus
        self.look(table)
        friend = run(people.script(FRIEND).join(SESSION))
        self.until(lambda: FRIEND in me.view.seats)
        if needs_start(me.view):
            self.until(menus.start.isEnabled)
            self.look(table)
            menus.start.trigger()
        self.until(lambda: not needs_start(me.view) and friend.view.seq >= me.view.seq)
        if me.view.turn == ME:
            table.board.moved.emit(move(me.view))
            self.until(lambda: friend.view.turn == FRIEND)
        run(friend.play(move(friend.view)))
        run(friend.say("…", to=ME))
        self.until(lambda: "…" in me.chat)
        self.look(table)
        if table.board.has_move_list:
            me.choose(plain(_("Step Through Moves")), table)
            self.look(table)
            me.choose(plain(_("Back to Game")), table)
        for action in self._asking(table):
            self.dialog(me, action.trigger)
        if game == "scrabble":
            blank = BlankDialog(table, TILE_SETS["pl"])
            self.dialog(me, partial(table.jobs.run, partial(dialogs.shown, blank)))
        if table.board.has_takeback:
            run(friend.play("takeback"))
            self.until(lambda: me.banner)
            self.look(table)
            table.board.moved.emit("decline")
            self.until(lambda: not me.banner)
        if me.view.turn:
            for action in (menus.resign, menus.stop, menus.back):
                self.dialog(me, action.trigger)
            run(friend.leave())
            self.until(lambda: me.banner)
            self.look(table)
            table.board.moved.emit("resign")
        run(table.local.first.save(saved := folder / "Игра.qtgame"))
        run(me.desktop.open_file(saved, SESSION))
        self.look(table)
        self.look(list(me.desktop._windows)[-1])

    def hinted(self):
        """Scrabble's cards for hints, a draft and a word that was looked up."""
        me = self.people.start(ME, "local", new="Среда", game="scrabble")
        board = me.table.board
        me.choose(plain(_("Start &New Game")), me.table)
        me.choose(plain(_("&Hint")), me.table)
        self.until(board.side.hints.isVisible)
        me.type(board.tiles.query, "QXZ")
        self.look(me.table)
        if board.editor.swapping is None:  # The best hint for a poor rack is itself a swap.
            board.moves.swap.trigger()
        self.look(me.table)
        self.dialog(me, board.moves.pass_.trigger)

    def judged(self):
        """Scrabble's card for the host's verdict, and the cover over a shared rack."""
        update_settings(lambda settings: settings._replace(options={"scrabble": {"judge": "host"}}))
        me = self.people.start(ME, "local", new="Четверг", game="scrabble")
        me.choose(plain(_("&Add Player on This Computer…")), me.table)
        me.type(me.dialog().findChild(QLineEdit), FRIEND)
        me.dialog().accept()
        self.until(lambda: FRIEND in me.view.seats)
        me.choose(plain(_("Start &New Game")), me.table)
        self.until(lambda: me.view.turn)
        self.look(me.table)
        me.table.board.moved.emit("8H " + me.view.rack.replace("?", "")[:3])
        self.until(me.table.board.side.judging.isVisible)
        self.look(me.table)

    def _asking(self, window):
        """The commands that open a dialog, but for those that the lobby has too."""
        elsewhere = (_("&Connect…"), _("&Preferences…"))
        actions = (one for menu in window.findChildren(QMenu) for one in menu.actions())
        asking = (one for one in actions if "…" in one.text() and one.text() not in elsewhere)
        return [one for one in asking if one.isEnabled() and one.isVisible()]

    def classic(self):
        server = self.people.run(serve_ttt("127.0.0.1", 0))
        self.people.stack.push_async_callback(server.aclose)
        me = self.people.start(ME, f"ttt://127.0.0.1:{server.port}")
        self.look(me.table)

    def go(self, leg, folder):
        if leg in BUILT_IN:
            self.table(leg, folder)
        else:
            getattr(self, leg)()


LEGS = ["lobby", "invited", "server", "tournament", "classic", "hinted", "judged", *BUILT_IN]


def showing(window, kind=QWidget):
    return [one for one in window.findChildren(kind) if one.isVisible() and one.window() is window]


def described(widget):
    text = widget.text() if hasattr(widget, "text") and callable(widget.text) else ""
    name = text or widget.accessibleName() or widget.objectName()
    return f"{type(widget.window()).__name__}: {type(widget).__name__} {name!r}"
