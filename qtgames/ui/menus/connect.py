"""File > Connect: a protocol, a host and a port, and then on as the command line would."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from qtgames.client.classic_size import SIZES, saved_size, with_size
from qtgames.client.values import Address, parse_address
from qtgames.common import ports
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.storage.settings import load_settings
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import remember
from qtgames.ui.toolkit.widgets import fields, port_box
from qtgames.ui.toolkit.window import Window

_PROTOCOLS = {
    "qtgames": (_("qtgames server"), ports.SERVER),
    "ttt": (_("Classic tic-tac-toe"), ports.TTT),
    "gomoku": (_("Classic Gomoku matchmaker"), ports.GOMOKU),
    "p2p": (_("Peers on another network"), ports.DISCOVERY),
    "nats": (_("NATS"), ports.NATS),
}


async def ask_where(navigator: Navigator, parent: Window) -> None:
    settings = load_settings()
    protocol, host, port = QComboBox(), QLineEdit(settings.host), port_box(settings.port)
    ports = {scheme: usual for scheme, (_name, usual) in _PROTOCOLS.items()}
    ports["qtgames"] = port.value()
    if 0 < settings.protocol_port <= port.maximum():
        ports[settings.protocol] = settings.protocol_port
    for scheme, (name, _usual) in _PROTOCOLS.items():
        protocol.addItem(name, scheme)
    size = QSpinBox(minimum=SIZES[0], maximum=SIZES[-1], value=saved_size())
    size.setToolTip(_("Used if the matchmaker makes you Player 2."))
    for name, field in (("host", host), ("port", port), ("size", size)):
        field.setObjectName(name)
    form = fields(
        (_("P&rotocol:"), protocol),
        (_("&Host:"), host),
        (_("&Port:"), port),
        (_("Board &size:"), size),
    )

    def follow_protocol() -> None:
        port.setValue(ports[protocol.currentData()])
        form.setRowVisible(size, protocol.currentData() == "gomoku")

    protocol.setCurrentIndex(max(0, protocol.findData(settings.protocol)))
    protocol.currentIndexChanged.connect(follow_protocol)
    follow_protocol()

    def address() -> Address:
        """The host may be written with all that an address can have, a port too."""
        text = host.text().strip()
        if not text:
            raise Refused(_("Give the name or address of the computer to connect to."))
        typed = parse_address(text if "://" in text else f"{protocol.currentData()}://{text}")
        return replace(with_size(typed, size.value()), port=typed.port or port.value())

    await dialogs.accepted(dialogs.Form(parent, _("Connect"), form, check=address))
    chosen = address()
    remember(
        lambda stored: stored._replace(
            host=chosen.host, protocol=chosen.scheme, protocol_port=chosen.port or 0
        )
    )
    navigator.connect_to(chosen)
