"""The table's word list, and the single words that the host has allowed or forbidden."""

from typing import Any

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from qtgames.client.options_draft import OptionsDraft
from qtgames.client.scrabble.table_words import TableWords, with_words
from qtgames.client.view import View
from qtgames.common.i18n import _, pgettext
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import STRETCH, Rows, button, caption, column, fields, label, row
from qtgames.ui.toolkit.word_list_box import WordListBox


class WordsDialog(dialogs.Form):
    """Only the host can change anything."""

    def __init__(self, parent: QWidget, view: View, words: TableWords, *, hosting: bool) -> None:
        self._before = view.options
        self._draft = draft = OptionsDraft(
            GAME.id, view.state.options, GAME.fixed_options(view.state)
        )
        self._can_rule = words.can_rule
        self.box = WordListBox(draft, self._change)
        self.box.setEnabled(hosting and draft.can_change("word_list"))
        self.words = Rows(_("Single words"), 2, wide=0)
        self.undo = button(pgettext("a ruling on a word", "&Undo"), self._undo)
        self.undo.setToolTip(_("Leave this word to the word list again"))
        self.undo.setVisible(hosting)
        if not hosting:
            note = _("The host chooses these.")
        elif self.box.isEnabled():
            note = _("Look a word up to allow or forbid it.")
        elif words.can_rule:
            note = _("Look a word up to allow or forbid it. The list can change between games.")
        else:
            note = _("In a game with challenges, these can change only between games.")
        chooser = fields((_("Word &list:"), self.box))
        self.box.lists.setAccessibleName(_("Word list"))
        standard = dialogs.Standard
        super().__init__(
            parent,
            _("Word List"),
            chooser,
            caption(_("&Single words that overrule it:"), self.words),
            (row((self.words, 1), column(self.undo, STRETCH)), 1),
            label(note, muted=True, wrap=True),
            buttons=standard.Ok | standard.Cancel if hosting else standard.Close,
        )
        self.words.itemSelectionChanged.connect(self._show_undo)
        self._change({})
        self.resize(440, 340)

    @property
    def changes(self) -> dict[str, Any]:
        return {n: new for n, new in self._draft.values.items() if new != self._before[n]}

    @property
    def _options(self) -> ScrabbleOptions:
        options = self._draft.checked()
        assert isinstance(options, ScrabbleOptions)
        return options

    def _change(self, changes: Any) -> None:
        self._draft.change(changes)
        self.box.show_draft()
        self.words.clear()
        options = self._options
        for word in sorted((*options.allowed_words, *options.forbidden_words)):
            verdict = _("allowed") if word in options.allowed_words else _("forbidden")
            QTreeWidgetItem(self.words, [word, verdict])
        self._show_undo()

    def _show_undo(self) -> None:
        self.undo.setEnabled(self._can_rule and bool(self.words.selectedItems()))

    def _undo(self) -> None:
        chosen = [item.text(0) for item in self.words.selectedItems()]
        self.words.setFocus()
        self._change(with_words(self._options, chosen, allowed=None))
