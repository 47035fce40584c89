"""Help > Manual and Help > About."""

import os
import platform
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import QLocale, QProcess, QSize, Qt, QUrl, qVersion
from PySide6.QtGui import QDesktopServices, QFontDatabase
from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit, QTabWidget

from qtgames import __version__
from qtgames.common.assets import RESOURCES
from qtgames.common.errors import Error
from qtgames.common.i18n import _, current_language
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.widgets import STRETCH, caption, column, heading, label, panel, row
from qtgames.ui.toolkit.window import Window


def open_manual(game: str = "") -> None:
    # Systems drop the "#game" from a file's address, so each game has a page that forwards there.
    folders = RESOURCES / "locale" / current_language().code, RESOURCES / "help"
    pages = (folder / f"{game}.html" for folder in folders)
    page = next(filter(Path.is_file, pages), RESOURCES / "help" / "manual.html")
    url = QUrl.fromLocalFile(page)
    if browser := load_settings().browser.strip():
        if not _start(browser, url.toEncoded().toStdString()):
            sentence = _(
                "The browser “{command}” cannot be started. "
                "Choose another under Settings > Preferences > Appearance."
            )
            raise Error(sentence.format(command=browser))
    elif not QDesktopServices.openUrl(url):
        sentence = _(
            "No browser was found. Choose one under Settings > Preferences > Appearance, "
            "or open {path} yourself."
        )
        raise Error(sentence.format(path=page))


def _start(command: str, url: str) -> bool:
    """The command is a program's path, spaces and all, or words with ``%s`` for the address."""
    whole = os.path.isfile(command)  # noqa: PTH113 (Path.is_file raises if the text is too long)
    program, *words = [command] if whole else QProcess.splitCommand(command) or [""]
    if not any("%s" in word for word in words):
        words.append("%s")
    started, _pid = QProcess.startDetached(program, [word.replace("%s", url) for word in words])
    return bool(started)


async def show_about(parent: Window) -> None:
    await dialogs.shown(About(parent))


class About(dialogs.Form):
    def __init__(self, parent: Window) -> None:
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(_("About qtgames"))
        icon = QLabel()
        icon.setPixmap(picture("qtgames").pixmap(QSize(64, 64), parent.devicePixelRatioF()))
        versions = label(
            _("Version {version}, with Qt {qt} and Python {python}").format(
                version=__version__, qt=qVersion(), python=platform.python_version()
            ),
            muted=True,
        )
        versions.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        top = row(icon, (column(heading("qtgames", 1.7), versions, spacing=2), 1), spacing=14)
        super().__init__(
            parent, _("About qtgames"), top, (self.tabs, 1), buttons=dialogs.Standard.Close
        )
        self.part = QComboBox()
        self.licence = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.licence.setAccessibleName(_("Licence"))
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self.licence.setFont(fixed)
        self.part.currentIndexChanged.connect(
            lambda: self.licence.setPlainText(self.part.currentData())
        )
        for name, text in _licences().items():
            self.part.addItem(name, text)
        credits = (label(text, wrap=True) for text in _credits())
        self.tabs.addTab(panel(column(*credits, STRETCH, margin=12)), _("Credits"))
        choice = row(caption(_("&Licence of:"), self.part), (self.part, 1))
        self.tabs.addTab(panel(column(choice, (self.licence, 1), margin=12)), _("Licences"))
        wide = 80 * self.licence.fontMetrics().horizontalAdvance("n") + 90
        self.resize(QSize(wide, 480).boundedTo(self.screen().availableSize() - QSize(20, 60)))


def _credits() -> tuple[str, ...]:
    return (
        _("Board and maze games to play with the people on your network."),
        _("© 2026 The qtgames authors. This is free software, under the MIT licence."),
        _(
            "The word lists are made from {sources}. Each has a licence of its own, and none is a "
            "tournament list."
        ).format(
            sources="SCOWL, igerman98, Wiktionary, Grammalecte, RLA-ES, OpenTaal, SJP.PL, wordfreq"
        ),
        _(
            "The windows are drawn with Qt and PySide6, © The Qt Company Ltd. and others, "
            "which are used under version 3 of the GNU Lesser General Public License."
        ),
        _("It also stands on {libraries}.").format(
            libraries="Python, cryptography, noiseprotocol, spake2, msgspec, qasync, nats-py, "
            "ifaddr, filelock, platformdirs"
        ),
        _(
            "Scrabble is a trademark of Hasbro in the United States and Canada, and of Mattel "
            "elsewhere. qtgames is not connected with either, and neither endorses it."
        ),
    )


def _licences() -> dict[str, str]:
    """Only the packaged application holds other people's code, and so has a folder for theirs."""
    own = (one.read_text("licenses/LICENSE") for one in metadata.distributions(name="qtgames"))
    code = sorted(RESOURCES.glob("licences/*.txt"), key=lambda path: path.stem.lower())
    lists = sorted(RESOURCES.glob("words/*/NOTICE.txt"))
    return {
        "qtgames": next(filter(None, own), "MIT"),
        **{_word_list_title(path.parent.name): _read(path) for path in lists},
        **{path.stem: _read(path) for path in code},
    }


def _word_list_title(code: str) -> str:
    return _("Word list: {language}").format(
        language=QLocale.languageToString(QLocale(code).language())
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
