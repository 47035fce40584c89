"""Light and dark: following the system as it changes, or forced."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from qtgames.common.assets import RESOURCES


class Colours(NamedTuple):
    window: str
    base: str
    raised: str
    hover: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    selected: str
    danger: str
    notice: str
    notice_border: str
    felt: str
    on_felt: str
    gold: str


_LIGHT = Colours(
    window="#f4f2ee",
    base="#ffffff",
    raised="#fdfcfa",
    hover="#ebe8e2",
    border="#d6d1c7",
    text="#22252a",
    muted="#636872",
    faint="#a5a7ab",
    accent="#1f6f68",
    on_accent="#ffffff",
    selected="#d7ebe7",
    danger="#b3261e",
    notice="#fff3d1",
    notice_border="#d9b654",
    felt="#1d5049",
    on_felt="#f6efdc",
    gold="#f0c865",
)
_DARK = Colours(
    window="#1e2126",
    base="#16181c",
    raised="#2a2e35",
    hover="#353a43",
    border="#3d434d",
    text="#e8e6e1",
    muted="#a3a9b3",
    faint="#666d78",
    accent="#5cc2b5",
    on_accent="#0c201d",
    selected="#224541",
    danger="#ff9187",
    notice="#463b1b",
    notice_border="#94792e",
    felt="#1b433e",
    on_felt="#f6efdc",
    gold="#f0c865",
)


class Theme(QObject):
    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.dark = False
        self.animated = True
        self._app = app
        self._mode: str | None = None
        app.styleHints().colorSchemeChanged.connect(self._follow_system)

    @property
    def colours(self) -> Colours:
        return _DARK if self.dark else _LIGHT

    def set_mode(self, mode: str) -> None:
        system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = {"light": False, "dark": True}.get(mode, system)
        unchanged = self._mode is not None and dark == self.dark
        self._mode, self.dark = mode, dark
        if not unchanged:
            sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
            icons = (RESOURCES / "icons").as_posix()
            self._app.setPalette(_palette(self.colours))
            self._app.setStyleSheet(sheet.substitute(self.colours._asdict(), icons=icons))
            self.changed.emit()

    def _follow_system(self) -> None:
        self.set_mode(self._mode or "system")


@cache
def theme() -> Theme:
    """The application's one theme."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Theme(app)


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (colours.text, texts),
        (colours.base, (role.Base, role.ToolTipBase)),
        (colours.hover, (role.AlternateBase,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Link, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(colours.faint))
    return palette
