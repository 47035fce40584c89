"""The options for a new session: the usual ones in the panel, and the rest under More."""

from typing import Any

from PySide6.QtWidgets import QCheckBox

from qtgames.client.new_session import has_sides
from qtgames.common.i18n import _, ngettext
from qtgames.games.catalogue import load_game, title
from qtgames.games.options import as_mapping, changed_options, default_options
from qtgames.games.values import Options
from qtgames.ui.lobby.new_session import NewSessionPanel
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import remember
from qtgames.ui.toolkit.options_form import OptionsForm, usual_options
from qtgames.ui.toolkit.widgets import scrolling

_USUAL_OPTIONS = 2
_DIALOG_TRIM = 160
"""The height of all that surrounds the options in their dialog."""


class Choices:
    def __init__(self, panel: NewSessionPanel) -> None:
        self.watching = False
        """To make the table for others. It is forgotten, so that nobody is left out by accident."""
        self._panel = panel
        self._form: OptionsForm | None = None

    def show_usual(self) -> None:
        game = self._panel.cards.game
        self._show(usual_options(game))
        self._panel.side.setVisible(has_sides(game))

    def settle(self) -> tuple[str, dict[str, Any]]:
        """The game and its options, which are remembered. Raises the reason if they clash."""
        panel = self._panel
        game, options = panel.cards.game, self._form.values() if self._form else {}
        self._checked(options)
        last = {"game": game, "level": panel.level.currentData(), "first": panel.side.currentData()}
        remember(lambda s: s._replace(**last, options={**s.options, game: options}))
        return game, options

    def stop_watching(self) -> None:
        self.watching = False
        self._describe()

    async def ask_for_more(self) -> None:
        form = OptionsForm(self._checked(self._form.values() if self._form else {}))
        watch = QCheckBox(_("Make the table for others, and only &watch"))
        watch.setChecked(self.watching)
        scroll = scrolling()
        scroll.setWidget(form)
        scroll.setMinimumWidth(
            form.minimumSizeHint().width() + scroll.verticalScrollBar().sizeHint().width()
        )
        room = self._panel.screen().availableSize().height() - _DIALOG_TRIM
        scroll.setFixedHeight(min(form.sizeHint().height(), room))
        await dialogs.accepted(
            dialogs.Form(
                self._panel.window(),
                _("Options for {game}").format(game=title(self._panel.cards.game)),
                scroll,
                watch,
                check=lambda: self._checked(form.values()),
            )
        )
        self.watching = watch.isChecked()
        self._show(self._checked(form.values()))

    def _checked(self, values: dict[str, Any]) -> Options:
        return changed_options(default_options(load_game(self._panel.cards.game)), values)

    def _show(self, options: Options) -> None:
        self._form = OptionsForm(options, brief=True, most=_USUAL_OPTIONS)
        self._panel.show_options(self._form)
        self._describe()

    def _describe(self) -> None:
        """What is out of sight must not come as a surprise at the table."""
        usual = as_mapping(self._checked({}))
        hidden = self._form.hidden_values() if self._form else {}
        notes = [_("You will watch")] if self.watching else []
        if count := sum(value != usual[name] for name, value in hidden.items()):
            text = ngettext("{count} more option set", "{count} more options set", count)
            notes.append(text.format(count=count))
        self._panel.unseen.setText(" \u00b7 ".join(notes))
