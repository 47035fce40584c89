"""The server window's switches for the classic protocols."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from qtgames.common import ports
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.hosting.server.server import Server
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit.jobs import Jobs, remember
from qtgames.ui.toolkit.widgets import button, caption, port_box


class ClassicSwitches(QWidget):
    def __init__(self, server: Server, jobs: Jobs, host_in_person: Callable[[int], None]) -> None:
        super().__init__()
        self._server, self._jobs = server, jobs
        self._turn = asyncio.Lock()
        self.ttt, self.gomoku = (
            QCheckBox(_("&Tic-tac-toe server")),
            QCheckBox(_("&Gomoku matchmaker")),
        )
        self.ttt_port, self.gomoku_port = port_box(ports.TTT), port_box(ports.GOMOKU)
        self.in_person = button(
            _("Play &Callers Myself"), lambda: host_in_person(self.ttt_port.value())
        )
        self.spar = QComboBox()
        self.spar.setAccessibleName(_("Whom callers play"))
        self.spar.addItem(_("Callers play each other"), None)
        self.spar.addItem(_("A bot is Player 1"), "first")
        self.spar.addItem(_("A bot is Player 2"), "second")
        self.ttt.setToolTip(_("A bot plays every caller."))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(4, 1)
        grid.setHorizontalSpacing(12)
        lines = (
            (self.ttt, self.ttt_port, self.in_person),
            (self.gomoku, self.gomoku_port, self.spar),
        )
        for line, (switch, port, more) in enumerate(lines):
            for source, widget in enumerate((switch, caption(_("Port:"), port), port, more)):
                grid.addWidget(widget, line, source)
            for widget in (port, more):
                switch.toggled.connect(widget.setDisabled)
            switch.clicked.connect(partial(self._on_clicked, switch))
        self._switches = {
            "ttt": (self.ttt, self.ttt_port),
            "gomoku": (self.gomoku, self.gomoku_port),
        }
        self._restore(load_settings().server)

    def _restore(self, stored: Mapping[str, str]) -> None:
        self.spar.setCurrentIndex(max(0, self.spar.findData(stored.get("spar"))))
        for name, (switch, port) in self._switches.items():
            with suppress(KeyError, ValueError, OverflowError):
                port.setValue(int(stored[f"{name}_port"]))
            if stored.get(name) == "on":
                switch.click()

    def _remember(self) -> None:
        chosen = {"spar": self.spar.currentData() or ""}
        for name, (switch, port) in self._switches.items():
            chosen |= {
                name: "on" if switch.isChecked() else "off",
                f"{name}_port": str(port.value()),
            }
        remember(lambda settings: settings._replace(server={**settings.server, **chosen}))

    def _on_clicked(self, switch: QCheckBox, *_checked: object) -> None:
        self._jobs.run(partial(self._obey, switch))

    async def _obey(self, switch: QCheckBox) -> None:
        async with self._turn:
            on = switch.isChecked()
            self._remember()
            try:
                if switch is self.ttt:
                    await self._server.serve_ttt(self.ttt_port.value() if on else None)
                else:
                    port = self.gomoku_port.value() if on else None
                    await self._server.serve_gomoku(port, spar=self.spar.currentData())
            except Error:
                switch.setChecked(False)
                raise
