"""The projector: every live board on a server, the standings, and the way to join."""

import time
from collections.abc import Hashable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.tournament_texts import status, summary
from qtgames.common.i18n import _
from qtgames.hosting.live_games import GamesOnShow
from qtgames.hosting.server.server import Server
from qtgames.ui.projector.standings import Standings
from qtgames.ui.projector.wall import Wall
from qtgames.ui.toolkit.join_code import JoinCode
from qtgames.ui.toolkit.widgets import STRETCH, action, button, column, label, panel, row

_LOOK_MS, _CLOSE_LOOK_MS = 50, 33
"""It looks at the server, and is not told of each move, so that a flood of them costs no more.

The second is for a board that is shown alone, whose pieces may glide.
"""
_SIDE_MS = 500
_SIDE_SHARE, _IDLE_SIDE_SHARE = 0.2, 0.36
"""Of the width. With no boards, the standings and the code are what a room is looking at."""


class Projector(QWidget):
    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server, self._games = server, GamesOnShow(server)
        self.setWindowTitle(" \u2014 ".join((_("Projector"), "qtgames")))
        self.wall, self.standings, self.help = Wall(), Standings(), label(muted=True)
        self.join_code = JoinCode()
        self._side = panel(column((self.standings, 1), self.join_code))
        leave = button(_("Close"), self.close)
        leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        middle = row((self.wall, 1), self._side, spacing=18)
        self.setLayout(column((middle, 1), row(self.help, STRETCH, leave), margin=12, spacing=4))
        for key, command in {
            "Esc": self._go_back,
            "Ctrl+W": self.close,
            "Left": lambda: self.wall.step(-1),
            "Right": lambda: self.wall.step(1),
            "Return": self._enlarge_first,
        }.items():
            self.addAction(action(self, "", command, key))
        self._looks = QTimer(self, interval=_LOOK_MS)
        self._looks.timeout.connect(self._look)
        self._side_looks = QTimer(self, interval=_SIDE_MS)
        self._side_looks.timeout.connect(self._show_side)

    def open(self, beside: QWidget) -> None:
        """On another screen than that window's, if there is one."""
        others = (one for one in QGuiApplication.screens() if one is not beside.screen())
        if not self.isVisible():
            self.setGeometry(next(others, beside.screen()).geometry())
        self.showFullScreen()
        self.raise_()
        self.activateWindow()

    def enlarge(self, source: Hashable) -> None:
        """A hosted session or a classic caller."""
        self.wall.enlarged = source
        self._look()

    def showEvent(self, event: QShowEvent) -> None:
        self._games = GamesOnShow(self._server)  # What ended while it was closed is stale.
        self._looks.start()
        self._side_looks.start()
        self._look()
        self._show_side()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looks.stop()
        self._side_looks.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_side()

    def _go_back(self) -> None:
        if self.wall.enlarged is None:
            self.close()
        else:
            self.wall.enlarge(None)

    def _enlarge_first(self) -> None:
        wall = self.wall
        wall.enlarge(next(iter(wall.tiles), None) if wall.enlarged is None else None)

    def _look(self) -> None:
        self.wall.show_games(self._games.at(time.monotonic(), held=self.wall.enlarged))
        self.help.setText(self._help())
        look_ms = _CLOSE_LOOK_MS if len(self.wall.tiles) == 1 else _LOOK_MS
        if look_ms != self._looks.interval():
            self._looks.setInterval(look_ms)

    def _show_side(self) -> None:
        if listing := next(iter(self._server.tournaments.public()), None):
            self.standings.show_tournament(listing.tournament, summary(listing))
        self.wall.show_notice(status(listing) if listing else "")
        self.standings.setVisible(listing is not None)
        if (link := self._server.web_link) is not None:
            self.join_code.show_link(*link)
        self.join_code.setVisible(link is not None)
        self._side.setVisible(bool(listing or link))
        width = round(self.width() * (_SIDE_SHARE if self.wall.tiles else _IDLE_SIDE_SHARE))
        self._side.setFixedWidth(width)
        self.join_code.setFixedHeight(
            min(width * 5 // 4, self.height() // (3 if listing else 1) * 9 // 10)
        )

    def _help(self) -> str:
        wall = self.wall
        if wall.enlarged is not None:
            return _("Click or press Escape to see every board.")
        if wall.pages > 1:
            text = _("Page {page} of {pages}. Click a board to enlarge it.")
            return text.format(page=wall.page + 1, pages=wall.pages)
        return _("Click a board to enlarge it.") if len(wall.tiles) > 1 else ""
