"""A control for each kind of option. It shows the draft, and says what the person changed."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import inspect
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSpinBox, QWidget

from qtgames.client.options_draft import CLOCK, INCREMENT, Field, OptionsDraft
from qtgames.common.i18n import _
from qtgames.games.clocks import CLOCK_PRESETS, MOST_INCREMENT_SECONDS, MOST_SECONDS, clock_preset
from qtgames.games.values import Preset
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import caption, fields

Change = Callable[[Mapping[str, Any]], None]

_TABLE_COLUMNS = 6
_SPIN_TRIM = 44
"""The padding and the arrows. Qt's own least width is too much for six in a row."""
_FIRST_CUSTOM_MINUTES = 15


class Control(NamedTuple):
    widget: QWidget
    show: Callable[[], object]
    """Brings it into line with the draft."""
    inputs: Sequence[QWidget] = ()
    """What takes the keyboard, if that is not ``widget`` itself."""


def control_for(field: Field, draft: OptionsDraft, change: Change) -> Control | None:
    name = field.name
    match field.kind:
        case _ if draft.timed and name == CLOCK:
            return _clock(draft, change)
        case _ if field.extra.get("editor") == "word_list":
            from qtgames.ui.toolkit.word_list_box import WordListBox

            lists = WordListBox(draft, change)
            return Control(lists, lists.show_draft, (lists.lists, lists.file))
        case inspect.BoolType():
            box = QCheckBox(field.title)
            box.toggled.connect(lambda checked: change({name: checked}))
            return Control(box, lambda: box.setChecked(draft.values[name]))
        case inspect.IntType() as kind:
            spin = _spin(kind)
            spin.valueChanged.connect(lambda value: change({name: value}))
            return Control(spin, lambda: _set(spin, draft.values[name]))
        case inspect.LiteralType():
            combo = QComboBox()
            for choice, text in field.labels.items():
                combo.addItem(text, choice)
            combo.currentIndexChanged.connect(lambda: change({name: combo.currentData()}))
            return Control(combo, lambda: combo.setCurrentIndex(combo.findData(draft.values[name])))
        case inspect.DictType(value_type=inspect.IntType() as each) if "defaults" in field.extra:
            table = _Table(field, each, draft, change)
            return Control(table, table.show_draft)
    return None


def preset_control(draft: OptionsDraft, change: Change) -> Control:
    """Custom is there only while no preset fits."""
    combo = _PresetBox(draft.presets, change)
    custom = Preset(_("Custom"), _("Your own choice of options."), {})
    return Control(combo, lambda: combo.show_preset(draft.fitting(draft.presets) or custom))


class _PresetBox(QComboBox):
    """It also lists the one on show, if that is none of those that it offers."""

    def __init__(self, presets: Sequence[Preset], change: Change) -> None:
        super().__init__()
        self._presets = presets
        for place, preset in enumerate(presets):
            self.addItem(preset.title, place)
            self.setItemData(place, preset.description, Qt.ItemDataRole.ToolTipRole)
        self.currentIndexChanged.connect(
            lambda place: change(presets[place].options) if place < len(presets) else None
        )

    def show_preset(self, preset: Preset) -> None:
        self.blockSignals(True)
        if (other := self.findData(-1)) >= 0:
            self.removeItem(other)
        if preset not in self._presets:
            self.insertItem(len(self._presets), preset.title, -1)
        self.setCurrentIndex([*self._presets, preset].index(preset))
        self.blockSignals(False)
        self.setAccessibleDescription(preset.description)


def _clock(draft: OptionsDraft, change: Change) -> Control:
    combo = _PresetBox(CLOCK_PRESETS, change)
    combo.addItem(_("Custom\u2026"))

    def show() -> None:
        total_s = draft.values[CLOCK]
        combo.show_preset(clock_preset(total_s, draft.values[INCREMENT] if total_s else 0))

    def ask() -> None:
        minutes = QSpinBox(minimum=1, maximum=MOST_SECONDS // 60)
        minutes.setValue(math.ceil(draft.values[CLOCK] / 60) or _FIRST_CUSTOM_MINUTES)
        seconds = QSpinBox(minimum=0, maximum=MOST_INCREMENT_SECONDS)
        seconds.setValue(draft.values[INCREMENT])
        asked = (_("&Minutes for each player:"), minutes), (_("&Seconds added a move:"), seconds)
        dialog = dialogs.Form(combo, _("Clock"), fields(*asked))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(
            lambda: change({CLOCK: 60 * minutes.value(), INCREMENT: seconds.value()})
        )
        dialog.rejected.connect(show)
        minutes.selectAll()
        dialog.open()

    combo.currentIndexChanged.connect(lambda: ask() if combo.currentData() is None else None)
    return Control(combo, show)


class _Table(QWidget):
    """A number for each of some keys, which may differ with the other options."""

    def __init__(
        self, field: Field, each: inspect.IntType, draft: OptionsDraft, change: Change
    ) -> None:
        super().__init__()
        self._field, self._each, self._draft, self._change = field, each, draft, change
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._cells: list[tuple[QWidget, QSpinBox]] = []

    def show_draft(self) -> None:
        values = {**self._draft.usual_table(self._field), **self._draft.values[self._field.name]}
        while len(self._cells) < len(values):
            self._add_cell()
        for place, (name, spin) in enumerate(self._cells):
            for one in (name, spin):
                one.setVisible(place < len(values))
        for (name, spin), (key, value) in zip(self._cells, values.items(), strict=False):
            name.setProperty("text", text := key.strip("[]"))
            spin.setAccessibleName(text)
            _set(spin, value)

    def _add_cell(self) -> None:
        spin = _spin(self._each)
        spin.setMinimumWidth(spin.fontMetrics().horizontalAdvance("00") + _SPIN_TRIM)
        spin.valueChanged.connect(self._read)
        line, place = divmod(len(self._cells), _TABLE_COLUMNS)
        self._grid.addWidget(name := caption("", spin), line, 2 * place)
        self._grid.addWidget(spin, line, 2 * place + 1)
        if self._cells:
            self.setTabOrder(self._cells[-1][1], spin)
        self._cells.append((name, spin))

    def _read(self) -> None:
        usual = self._draft.usual_table(self._field)
        values = {key: spin.value() for key, (_name, spin) in zip(usual, self._cells, strict=False)}
        self._change({self._field.name: dict(values.items() - usual.items())})


def _spin(kind: inspect.IntType) -> QSpinBox:
    return QSpinBox(minimum=kind.ge or 0, maximum=1_000_000 if kind.le is None else kind.le)


def _set(spin: QSpinBox, value: int) -> None:
    """Setting the value that it has would move the cursor of someone who is typing."""
    if spin.value() != value:
        spin.setValue(value)
