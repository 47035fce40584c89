"""The pictures in resources/icons. Line icons take the theme's colour."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from qtgames.common.assets import RESOURCES
from qtgames.ui.toolkit.theme import theme

_FOLDER = RESOURCES / "icons"


@cache
def picture(name: str) -> QIcon:
    """A game's picture, or the application's. Another package's game gets a plain one."""
    path = _FOLDER / f"{name}.svg"
    return QIcon(str(path if path.is_file() else _FOLDER / "game.svg"))


def line_icon(name: str) -> QIcon:
    """For the theme as it is now; ask again when that changes."""
    return _line_icon(name, theme().colours.text, theme().colours.faint)


@cache
def _line_icon(name: str, colour: str, disabled: str) -> QIcon:
    from PySide6.QtSvg import QSvgRenderer

    source = (_FOLDER / f"{name}.svg").read_bytes()
    icon = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(source.replace(b"currentColor", ink.encode()))
        for size in (20, 40, 60):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            icon.addPixmap(pixmap, mode)
    return icon
