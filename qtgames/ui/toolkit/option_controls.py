"""A control for each kind of option. It shows the draft, and says what the person changed."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import inspect
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSpinBox, QWidget

from qtgames.client.options_draft import CLOCK, INCREMENT, Field, OptionsDraft
from qtgames.common.i18n import _
from qtgames.games.clocks import CLOCK_PRESETS, MOST_INCREMENT_SECONDS, MOST_SECONDS
from qtgames.games.values import Preset
from qtgames.ui.toolkit.widgets import caption, column, label, panel, row
from qtgames.ui.toolkit.wording import duration

Change = Callable[[Mapping[str, Any]], None]

_TABLE_COLUMNS = 6
_SPIN_TRIM = 44
"""The padding and the arrows. Qt's own least width is too much for six in a row."""
_FIRST_CUSTOM_S = 15 * 60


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
    combo = _presets_box(draft.presets, change)

    def show() -> None:
        preset, custom = draft.fitting(draft.presets), len(draft.presets)
        if preset is None and combo.count() == custom:
            combo.addItem(_("Custom"))
        combo.setCurrentIndex(draft.presets.index(preset) if preset else custom)
        combo.setAccessibleDescription(preset.description if preset else "")
        if preset is not None:
            combo.removeItem(custom)

    return Control(combo, show)


def _presets_box(presets: Sequence[Preset], change: Change) -> QComboBox:
    combo = QComboBox()
    for place, preset in enumerate(presets):
        combo.addItem(preset.title)
        combo.setItemData(place, preset.description, Qt.ItemDataRole.ToolTipRole)
    combo.currentIndexChanged.connect(
        lambda place: change(presets[place].options) if 0 <= place < len(presets) else None
    )
    return combo


def _clock(draft: OptionsDraft, change: Change) -> Control:
    custom = len(CLOCK_PRESETS)
    combo = _presets_box(CLOCK_PRESETS, change)
    combo.addItem(_("Custom"))
    combo.setAccessibleName(_("Clock"))
    minutes = QSpinBox(minimum=1, maximum=MOST_SECONDS // 60, suffix=" " + _("min"))
    seconds = QSpinBox(minimum=0, maximum=MOST_INCREMENT_SECONDS, suffix=" " + _("s"))
    for spin, name, text in (
        (minutes, "minutes", _("Minutes for each player")),
        (seconds, INCREMENT, _("Seconds added a move")),
    ):
        spin.setObjectName(name)
        spin.setAccessibleName(text)
        spin.setToolTip(text)
    figures = panel(row((minutes, 1), label("+"), (seconds, 1), spacing=4))
    minutes.valueChanged.connect(lambda value: change({CLOCK: 60 * value}))
    seconds.valueChanged.connect(lambda value: change({INCREMENT: value}))
    combo.currentIndexChanged.connect(
        lambda place: place == custom and change({CLOCK: draft.values[CLOCK] or _FIRST_CUSTOM_S})
    )

    def show() -> None:
        total_s = draft.values[CLOCK]
        preset = draft.fitting(CLOCK_PRESETS) if total_s else CLOCK_PRESETS[0]
        # Custom stays once it is chosen, or its boxes would vanish as a preset's figure goes by.
        if preset is None or combo.currentIndex() != custom or not total_s:
            combo.setCurrentIndex(CLOCK_PRESETS.index(preset) if preset else custom)
        odd = _("Custom: {time}").format(time=duration(total_s))  # As a script can set it.
        combo.setItemText(custom, odd if total_s % 60 else _("Custom"))
        figures.setVisible(combo.currentIndex() == custom)
        _set(minutes, math.ceil(total_s / 60))
        _set(seconds, draft.values[INCREMENT])

    return Control(panel(column(combo, figures, spacing=4)), show, (combo, minutes, seconds))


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
