"""The panel in which a game is picked, to play with people or against the computer."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit, QWidget

from qtgames.client.new_session import suggested_name
from qtgames.common import limits
from qtgames.common.i18n import _, pgettext
from qtgames.games.catalogue import BUILT_IN, entry
from qtgames.storage.settings import Settings
from qtgames.ui.toolkit.game_cards import Cards
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    button,
    column,
    fields,
    heading,
    label,
    line_up,
    row,
    scrolling,
)
from qtgames.ui.toolkit.wording import LEVEL_NAMES


class NewSessionPanel(QFrame):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setObjectName("new")
        self.cards = Cards(BUILT_IN, settings.game)
        self.blurb = label(muted=True, wrap=True)
        self.session_name = QLineEdit(maxLength=limits.SESSION_NAME_CHARS)
        self.where, self.level, self.side = QComboBox(), QComboBox(), QComboBox()
        self.options = scrolling()
        self.options.setMinimumHeight(2 * self.session_name.sizeHint().height() + 8)
        self.more = button(_("Mo&re\u2026"))
        self.more.setAccessibleName(_("More options"))
        self.unseen = label(muted=True)
        """Says what was chosen under More."""
        self.computer, self.new = button(_("Play the &computer")), button(_("&New"), primary=True)
        self._suggested = ""
        for level, text in LEVEL_NAMES.items():
            self.level.addItem(text, level)
        self.level.setCurrentIndex(max(0, self.level.findData(settings.level)))
        self.level.setAccessibleName(_("The computer's level"))
        self.side.addItem(pgettext("choice", "Go first"), True)
        self.side.addItem(_("Go second"), False)
        self.side.setCurrentIndex(self.side.findData(settings.first))
        self.side.setAccessibleName(_("Your side against the computer"))
        self.where.addItem(_("Nearby"), "p2p")
        self._lay_out()
        self.side.hide()
        self.session_name.textChanged.connect(self.refresh)
        self.cards.picked.connect(self._show_game)
        self._show_game()
        self.refresh()

    def _lay_out(self) -> None:
        self._form = fields((_("Session Na&me:"), self.session_name), (_("Wh&ere:"), self.where))
        self.blurb.setMinimumHeight(2 * self.fontMetrics().height() + 2)
        self.blurb.setAlignment(Qt.AlignmentFlag.AlignCenter)
        policy = self.side.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or picking a game would move the cards.
        self.side.setSizePolicy(policy)
        whole = column(
            row(heading(_("New session")), STRETCH, self.unseen),
            self.cards,
            self.blurb,
            self._form,
            (row((self.options, 1), column(self.more, STRETCH)), 1),
            row(self.computer, self.level, self.side, STRETCH, self.new, spacing=5),
            spacing=6,
        )
        whole.setContentsMargins(12, 10, 12, 12)
        self.setLayout(whole)

    def suggest_name(self, player: str, taken: Iterable[str], *, refill: bool = False) -> None:
        """Until the person types their own. With ``refill``, also if they have emptied it."""
        field, was = self.session_name, self._suggested
        self._suggested = suggested_name(player, self.cards.game, taken)
        follows = field.text() == was or (refill and not field.text().strip())
        if follows and field.text() != self._suggested:
            field.setText(self._suggested)
            if field.window().focusWidget() is field:
                field.selectAll()

    def show_options(self, form: QWidget, inputs: Iterable[QWidget]) -> None:
        form.setObjectName("options")
        self.options.setWidget(form)
        form.setAutoFillBackground(False)
        line_up(self._form, *form.findChildren(QFormLayout))
        for typed in form.findChildren(QLineEdit):
            typed.returnPressed.connect(self.new.click)
        for first, second in pairwise([self.where, *inputs]):
            self.setTabOrder(first, second)

    def refresh(self) -> None:
        self.new.setEnabled(bool(self.session_name.text().strip()))

    def _show_game(self) -> None:
        game = entry(self.cards.game)
        for one in (self.computer, self.level, self.side):
            one.setEnabled(bool(game.bot))
        self.blurb.setText(game.blurb)
