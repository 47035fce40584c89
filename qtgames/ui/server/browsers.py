"""The server window's switch for browsers, and the code that they scan."""

import asyncio
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from qtgames.client.network import why_phones_go_missing
from qtgames.common import ports
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.hosting.server.config import WebConfig
from qtgames.hosting.server.server import Server
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs, remember
from qtgames.ui.toolkit.link_panel import LinkPanel
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    button,
    caption,
    column,
    label,
    port_box,
    row,
)

_PEM = [".pem", ".crt", ".cer", ".key"]


class BrowserSwitch(QWidget):
    def __init__(self, server: Server, jobs: Jobs) -> None:
        super().__init__()
        self._server, self._jobs = server, jobs
        self._turn = asyncio.Lock()
        stored = load_settings().server
        self._certificate, self._key = stored.get("web_certificate", ""), stored.get("web_key", "")
        self.switch, self.port = QCheckBox(_("Let &browsers join")), port_box(ports.WEB)
        self.certify = button("", lambda: jobs.run(self._change_certificate))
        self.invite = button(_("Invite Phones\u2026"), lambda: jobs.run(self._invite))
        """For the window to place where it is always in sight."""
        port = caption(_("Port:"), self.port)
        self.setLayout(row(self.switch, port, self.port, self.certify, STRETCH, spacing=12))
        for widget in (self.port, self.certify):
            self.switch.toggled.connect(widget.setDisabled)
        self.switch.clicked.connect(lambda: jobs.run(self._obey))
        with suppress(KeyError, ValueError, OverflowError):
            self.port.setValue(int(stored["web_port"]))
        self._show_certificate()
        if stored.get("web") == "on":
            self.switch.click()

    async def _invite(self) -> None:
        if not self.switch.isChecked():
            self.switch.setChecked(True)
            await self._obey()
        async with self._turn:
            link = self._server.web_link
        if link is not None:
            await dialogs.shown(PageDialog(self.window(), link.url, link.short, self.port.value()))

    async def _obey(self) -> None:
        async with self._turn:
            on, files = self.switch.isChecked(), (self._certificate, self._key)
            chosen = {"web": "on" if on else "off", "web_port": str(self.port.value())}
            chosen |= {"web_certificate": self._certificate, "web_key": self._key}
            remember(lambda settings: settings._replace(server={**settings.server, **chosen}))
            certificate, key = (Path(file) if file else None for file in files)
            try:
                config = WebConfig(self.port.value(), certificate, key)
                await self._server.serve_web(config if on else None)
            except Error:
                self.switch.setChecked(False)
                raise

    async def _change_certificate(self) -> None:
        from qtgames.web.certificate import KeyNeeded, read_certificate

        path = key = None
        if not self._certificate:
            kinds = {_("Certificates and keys"): _PEM}
            path = await dialogs.ask_file(self.window(), _("Choose the Certificate"), kinds)
            try:
                read_certificate(path)
            except KeyNeeded:
                key = await dialogs.ask_file(self.window(), _("Choose Its Private Key"), kinds)
                read_certificate(path, key)
        self._certificate, self._key = str(path or ""), str(key or "")
        self._show_certificate()

    def _show_certificate(self) -> None:
        none = not self._certificate
        self.certify.setText(_("Use a Certificate\u2026") if none else _("Drop the Certificate"))
        self.certify.setToolTip(_("Without a certificate, browsers' traffic is not encrypted."))


class PageDialog(dialogs.Form):
    def __init__(self, parent: QWidget, url: str, short: str, port: int) -> None:
        self.link = LinkPanel(label(why_phones_go_missing(port), muted=True, wrap=True))
        self.link.show_link(url, short)
        super().__init__(
            parent, _("Invite Phones"), column(self.link), buttons=dialogs.Standard.Close
        )
