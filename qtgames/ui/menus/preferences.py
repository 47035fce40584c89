"""Settings > Preferences."""

from collections.abc import Mapping

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QStackedWidget,
    QTabWidget,
)

from qtgames.client.values import parse_address
from qtgames.common.errors import Refused
from qtgames.common.i18n import LANGUAGES, _, pgettext
from qtgames.common.names import player_name
from qtgames.games.catalogue import all_games
from qtgames.storage.settings import Settings, load_settings, update_settings
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.dialogs import Standard
from qtgames.ui.toolkit.options_form import OptionsForm, usual_draft
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    caption,
    column,
    fields,
    label,
    panel,
    port_box,
    row,
    scrolling,
)
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import THEME_NAMES


async def edit_preferences(navigator: Navigator, parent: Window) -> None:
    await dialogs.shown(Preferences(navigator, parent))


class Preferences(dialogs.Form):
    def __init__(self, navigator: Navigator, parent: Window) -> None:
        self.tabs = QTabWidget()
        buttons = Standard.Ok | Standard.Cancel | Standard.Apply | Standard.RestoreDefaults
        super().__init__(
            parent, _("Preferences"), (self.tabs, 1), check=self._apply, buttons=buttons
        )
        self._navigator = navigator
        self.name, self.host, self.interfaces, self.browser = (QLineEdit() for _each in range(4))
        self.visible = QCheckBox(_("&Show me in other lobbies, so that I can be invited"))
        self.port = port_box(1)
        self.timeout = QSpinBox(minimum=1, maximum=300, suffix=" " + _("s"))
        self.game, self._forms = QComboBox(), QStackedWidget()
        self.theme, self.animation = QComboBox(), QCheckBox(_("A&nimate moves"))
        self.engines = QPlainTextEdit(tabChangesFocus=True)
        self.options: dict[str, OptionsForm] = {}
        self.interfaces.setPlaceholderText(pgettext("networks", "All"))
        self.browser.setPlaceholderText(_("The system's"))
        for mode, text in THEME_NAMES.items():
            self.theme.addItem(text, mode)
        self.language = QComboBox()
        for code, text in {"": THEME_NAMES["system"], **LANGUAGES}.items():
            self.language.addItem(text, code)
        self._lay_out()
        self._show(load_settings(), defaults=False)
        self.game.currentIndexChanged.connect(self._forms.setCurrentIndex)
        self.buttons.button(Standard.Apply).clicked.connect(self.passes)
        restore = self.buttons.button(Standard.RestoreDefaults)
        restore.clicked.connect(lambda: self._show(Settings(name=self.name.text()), defaults=True))
        self.resize(620, 470)

    def _lay_out(self) -> None:
        network = fields(
            (_("Your &name:"), self.name),
            (_("&Host:"), self.host),
            (_("&Port:"), self.port),
            (_("Connection &time-out:"), self.timeout),
            (_("&Interfaces:"), self.interfaces),
        )
        network.insertRow(1, self.visible)
        note = _(
            "Host and port are offered by File > Connect. Interfaces are names with commas "
            "between, or \u201cloopback\u201d to stay on this computer; "
            "they apply from the next start."
        )
        scroll = scrolling()
        scroll.setWidget(self._forms)
        scroll.setAccessibleName(_("Options"))
        for backing in (scroll.viewport(), self._forms):
            backing.setAutoFillBackground(False)  # A tab's page has a colour of its own.
        games = (row(caption(_("&Game:"), self.game), self.game, STRETCH), (scroll, 1))
        looks = fields((_("&Theme:"), self.theme), (_("&Browser for the manual:"), self.browser))
        looks.insertRow(1, self.animation)
        looks.insertRow(0, caption(_("&Language:"), self.language), self.language)
        unreviewed = _(
            "Another language applies from the next start. The translations were made by a "
            "language model, and nobody has reviewed them."
        )
        looks.insertRow(1, "", label(unreviewed, muted=True, wrap=True))
        engines = _(
            "Gomocup engines, one on each line as Name = command. "
            "Each is offered under Game > Add Bot at a Gomoku table."
        )
        for title, items in (
            (_("Network"), (network, label(note, muted=True, wrap=True), STRETCH)),
            (_("Games"), games),
            (_("Appearance"), (looks, STRETCH)),
            (
                _("Engines"),
                (
                    caption(_("&Engines:"), self.engines),
                    self.engines,
                    label(engines, muted=True, wrap=True),
                ),
            ),
        ):
            self.tabs.addTab(panel(column(*items, margin=12)), title)
        self.tabs.setAccessibleName(_("Preferences"))

    def _show(self, settings: Settings, *, defaults: bool) -> None:
        self.name.setText(settings.name or self._navigator.typed_name)
        self.visible.setChecked(settings.visible)
        self.host.setText(settings.host)
        self.port.setValue(min(settings.port, 65_535))
        self.timeout.setValue(min(settings.timeout_s, 300))
        self.interfaces.setText(settings.interfaces)
        self.browser.setText(settings.browser)
        self.theme.setCurrentIndex(max(0, self.theme.findData(settings.theme)))
        self.language.setCurrentIndex(max(0, self.language.findData(settings.language)))
        self.animation.setChecked(settings.animation)
        if not defaults:  # Like the name, engines are the person's own and have no default.
            lines = (f"{name} = {command}" for name, command in settings.engines.items())
            self.engines.setPlainText("\n".join(lines))
        for game, entry in all_games().items():
            draft = usual_draft(game, forgetting=defaults)
            if not draft.values:
                continue
            if game in self.options:
                self._forms.removeWidget(self.options[game])
                self.options[game].deleteLater()
            else:
                self.game.addItem(entry.title, game)
            self.options[game] = OptionsForm(draft)
            self._forms.addWidget(self.options[game])
        self._forms.setCurrentIndex(self.game.currentIndex())

    def _apply(self) -> None:
        name, engines = player_name(self.name.text()), _engines(self.engines.toPlainText())
        options = {game: form.to_remember() for game, form in self.options.items()}
        if host := self.host.text().strip():
            parse_address(host)
        before = load_settings()
        settings = update_settings(
            lambda stored: stored._replace(
                name=name,
                visible=self.visible.isChecked(),
                host=host,
                port=self.port.value(),
                timeout_s=self.timeout.value(),
                interfaces=self.interfaces.text().strip(),
                browser=self.browser.text().strip(),
                language=self.language.currentData(),
                theme=self.theme.currentData(),
                animation=self.animation.isChecked(),
                engines=engines,
                options={**stored.options, **options},
            )
        )
        theme().set_mode(settings.theme)
        theme().animated = settings.animation
        self._navigator.preferences_changed(new_name=name if name != before.name else None)


def _engines(text: str) -> Mapping[str, str]:
    engines = {}
    for number, line in enumerate(text.splitlines(), 1):
        name, _equals, command = line.partition("=")
        if command.strip() and name.strip():
            engines[player_name(name)] = command.strip()
        elif line.strip():
            sentence = _("Line {number} of the engines should read: Name = command")
            raise Refused(sentence.format(number=number))
    return engines
