"""The options for a new session: the usual ones in the panel, and the rest under More."""

from typing import Any

from PySide6.QtWidgets import QCheckBox

from qtgames.client.new_session import has_sides
from qtgames.client.options_draft import OptionsDraft
from qtgames.common.i18n import _, ngettext
from qtgames.games.catalogue import entry
from qtgames.ui.lobby.new_session import NewSessionPanel
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import remember
from qtgames.ui.toolkit.options_form import OptionsDialog, OptionsForm, usual_draft


class Choices:
    def __init__(self, panel: NewSessionPanel) -> None:
        self.watching = False
        """To make the table for others. It is forgotten, so that nobody is left out by accident."""
        self._panel = panel
        self._shown: OptionsForm | None = None

    @property
    def _form(self) -> OptionsForm:
        """A click can come before the lobby has finished loading."""
        return self._shown or self.show_usual()

    def show_usual(self) -> OptionsForm:
        game = self._panel.cards.game
        self._panel.side.setVisible(has_sides(game))
        return self._show(usual_draft(game))

    def settle(self) -> tuple[str, dict[str, Any]]:
        """The game and its options, which are remembered. Raises the reason if they clash."""
        panel, game, kept = self._panel, self._panel.cards.game, self._form.to_remember()
        last = {"game": game, "level": panel.level.currentData(), "first": panel.side.currentData()}
        remember(lambda s: s._replace(**last, options={**s.options, game: kept}))
        return game, self._form.values()

    def stop_watching(self) -> None:
        self.watching = False
        self._describe()

    async def ask_for_more(self) -> None:
        draft = OptionsDraft(self._panel.cards.game, self._form.draft.checked())
        watch = QCheckBox(_("Make the table for others, and only &watch"))
        watch.setChecked(self.watching)
        await dialogs.accepted(OptionsDialog(self._panel.window(), draft, watch))
        self.watching = watch.isChecked()
        self._show(draft)

    def _show(self, draft: OptionsDraft) -> OptionsForm:
        self._shown = form = OptionsForm(draft, brief=True, explained=False)
        form.changed.connect(self._describe)
        self._panel.show_options(form, form.inputs)
        self._describe()
        return form

    def _describe(self) -> None:
        """What is out of sight must not come as a surprise at the table."""
        draft = self._form.draft
        notes = [_("You will watch")] if self.watching else []
        if count := draft.surprises():
            text = ngettext("{count} more option set", "{count} more options set", count)
            notes.append(text.format(count=count))
        self._panel.unseen.setText(" \u00b7 ".join(notes))
        preset = draft.fitting(draft.presets[1:])
        self._panel.blurb.setText(preset.description if preset else entry(draft.game).blurb)
