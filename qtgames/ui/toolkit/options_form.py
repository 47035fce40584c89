"""A form for any game's options, and the dialog that holds one."""

from collections.abc import Mapping
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QLocale, QSize, Signal
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QWidget

from qtgames.client.options_draft import (
    CLOCK,
    Field,
    OptionsDraft,
    last_options,
    starting_options,
    to_remember,
)
from qtgames.common.i18n import _
from qtgames.games.catalogue import title
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.option_controls import Control, control_for, preset_control
from qtgames.ui.toolkit.widgets import STRETCH, button, caption, label, remeasure, row, scrolling

_TITLE_BAR = 40


def usual_draft(game: str, *, forgetting: bool = False) -> OptionsDraft:
    """The options that were last used, or else the defaults in the person's own language."""
    read = starting_options if forgetting else last_options
    return OptionsDraft(game, read(game, QLocale().uiLanguages()))


class OptionsForm(QWidget):
    """It changes ``draft`` as it is used. If ``brief``, it has only the front rows."""

    changed = Signal()

    def __init__(self, draft: OptionsDraft, *, brief: bool = False, explained: bool = True) -> None:
        """``explained`` says under the presets what the chosen one means."""
        super().__init__()
        self.draft = draft
        self.inputs: list[QWidget] = []
        """In order, for the Tab key."""
        self._controls: dict[str, Control] = {}
        self._showing = True
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        if not brief:
            self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._about = label(muted=True, wrap=True)
        self._preset = preset_control(draft, self.change) if draft.presets else None
        if self._preset is not None:
            self._preset.widget.setObjectName("preset")
            self._add(_("Rules"), self._preset)
            if explained:
                self._form.addRow("", self._about)
        for field in draft.front_rows if brief else draft.rows:
            self._add_field(field)
        self._show()

    def values(self) -> dict[str, Any]:
        return dict(self.draft.values)

    def to_remember(self) -> dict[str, Any]:
        """Raises the reason if the options clash."""
        return to_remember(self.draft, QLocale().uiLanguages())

    def change(self, changes: Mapping[str, Any]) -> None:
        if not self._showing:
            self.draft.change(changes)
            self._show()
            self.changed.emit()

    def _add_field(self, field: Field) -> None:
        if (control := control_for(field, self.draft, self.change)) is None:
            return
        self._controls[field.name] = control
        first = (control.inputs or [control.widget])[0]
        first.setObjectName(field.name)
        if self.draft.timed and field.name == CLOCK:
            field = field._replace(title=_("Clock"), description=_("Each player's time for a game"))
        first.setToolTip(field.description)
        self._add(field.title, control, wide=isinstance(field.kind, inspect.DictType))

    def _add(self, text: str, control: Control, *, wide: bool = False) -> None:
        inputs = control.inputs or [control.widget]
        self.inputs += inputs
        captioned = _("{option}:").format(option=text)
        if isinstance(control.widget, QCheckBox):
            self._form.addRow(control.widget)
        elif wide:
            self._form.addRow(caption(captioned, control.widget))
            self._form.addRow(control.widget)
        else:
            self._form.addRow(caption(captioned, inputs[0]), control.widget)

    def _show(self) -> None:
        draft, self._showing = self.draft, True
        if self._preset is not None:
            self._preset.show()
            self._preset.widget.setEnabled(draft.can_choose_preset)
            self._about.setText(self._preset.widget.accessibleDescription())
        for name, control in self._controls.items():
            control.show()
            for one in (control.widget, self._form.labelForField(control.widget)):
                if one is not None:
                    one.setEnabled(draft.can_change(name))
        self._showing = False


class OptionsDialog(dialogs.Form):
    """It grows with its form as far as the screen allows, and then scrolls."""

    def __init__(
        self, parent: QWidget, draft: OptionsDraft, *below: QWidget, brief: bool = False
    ) -> None:
        self._area = scrolling()
        name = _("{game} Options").format(game=title(draft.game))
        rows = (row(one, STRETCH) for one in below)
        super().__init__(parent, name, (self._area, 1), *rows, check=draft.checked)
        self._more = button(_("Mo&re"), self._show_all)
        self.buttons.addButton(self._more, QDialogButtonBox.ButtonRole.ResetRole)
        self._show(OptionsForm(draft, brief=brief), more=brief)

    def _show_all(self) -> None:
        self._show(OptionsForm(self.form.draft), more=False)

    def _show(self, form: OptionsForm, *, more: bool) -> None:
        self.form = form
        self._area.setWidget(form)
        self._more.setVisible(more)
        form.changed.connect(self._fit)
        for first in [one for one in form.inputs if one.isEnabled()][:1]:
            first.setFocus()
        self._fit()

    def _fit(self) -> None:
        remeasure(self.form)
        bar = self._area.verticalScrollBar().sizeHint().width()
        self._area.setMinimumWidth(self.form.sizeHint().width() + bar)
        width = self._area.minimumWidth() - bar
        wanted = max(self.form.sizeHint().height(), self.form.heightForWidth(width))
        around = self.sizeHint().height() - self._area.sizeHint().height()
        room = self.screen().availableGeometry()
        height = min(wanted + around, room.height() - _TITLE_BAR)
        if not self.isVisible():
            self.resize(self.sizeHint().width(), height)
        elif height > self.height():
            grown = self.geometry()
            grown.setSize(QSize(max(self.width(), self.sizeHint().width()), height))
            grown.moveCenter(self.geometry().center())
            grown.moveTop(max(room.top() + _TITLE_BAR, min(grown.top(), room.bottom() - height)))
            self.setGeometry(grown)
