"""A form for any game's options, made from the types and ``Meta`` of their fields."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import inspect
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from qtgames.common.errors import Refused
from qtgames.games.catalogue import load_game
from qtgames.games.clocks import TimedOptions
from qtgames.games.options import as_mapping, changed_options, default_options
from qtgames.games.values import Options
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit.widgets import caption

_TABLE_COLUMNS = 6
_SPIN_TRIM = 44
"""The padding and the arrows. Qt's own least width is too much for six in a row."""


def usual_options(game: str) -> Options:
    """Those last used for this game, if they still make sense."""
    options = default_options(load_game(game))
    try:
        return changed_options(options, load_settings().options.get(game, {}))
    except Refused:
        return options


class OptionsForm(QWidget):
    """``brief`` leaves out the tables, such as letter values, and keeps what they hold.

    ``most`` does the same for all but the first so many. The options named in ``fixed``
    are shown, but cannot be changed.
    """

    def __init__(
        self,
        options: Options,
        *,
        brief: bool = False,
        fixed: Collection[str] = (),
        most: int | None = None,
    ) -> None:
        super().__init__()
        self._given = as_mapping(options)
        self._readers: dict[str, Callable[[], Any]] = {}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        described = inspect.type_info(type(options))
        assert isinstance(described, inspect.StructType)
        for field in sorted(
            described.fields, key=lambda f: f.name in TimedOptions.__struct_fields__
        ):
            meta = field.type
            if not isinstance(meta, inspect.Metadata):
                meta = inspect.Metadata(meta)
            kind, about, extra = meta.type, meta.extra_json_schema or {}, meta.extra or {}
            title = about.get("title", field.name.replace("_", " ").capitalize())
            if extra.get("hidden"):
                continue
            if len(self._readers) != most and not (brief and isinstance(kind, inspect.DictType)):
                widget = self._add(field.name, title, kind, extra)
                if widget is not None:
                    widget.setObjectName(field.name)
                    widget.setToolTip(about.get("description", ""))
                    widget.setEnabled(field.name not in fixed)

    def values(self) -> dict[str, Any]:
        return {**self._given, **{name: read() for name, read in self._readers.items()}}

    def hidden_values(self) -> dict[str, Any]:
        return {name: value for name, value in self._given.items() if name not in self._readers}

    def _add(
        self, name: str, title: str, kind: inspect.Type, extra: Mapping[str, Any]
    ) -> QWidget | None:
        value = self._given[name]
        match kind:
            case inspect.BoolType():
                box = QCheckBox(title)
                box.setChecked(value)
                self._readers[name] = box.isChecked
                self._form.addRow(box)
                return box
            case inspect.IntType():
                spin = _spin(kind, value)
                self._readers[name] = spin.value
                self._form.addRow(caption(f"{title}:", spin), spin)
                return spin
            case inspect.LiteralType(values):
                combo = QComboBox()
                for choice in extra.get("labels") or values:
                    combo.addItem(extra.get("labels", {}).get(choice, str(choice)), choice)
                combo.setCurrentIndex(combo.findData(value))
                self._readers[name] = combo.currentData
                self._form.addRow(caption(f"{title}:", combo), combo)
                return combo
            case inspect.DictType(value_type=inspect.IntType() as each) if "defaults" in extra:
                usual = extra["defaults"]
                usual = usual(self._given) if callable(usual) else usual
                return self._add_table(name, title, each, usual)
        return None

    def _add_table(
        self, name: str, title: str, each: inspect.IntType, usual: Mapping[str, int]
    ) -> QWidget:
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        spins = {key: _spin(each, self._given[name].get(key, usual[key])) for key in usual}
        for index, (key, spin) in enumerate(spins.items()):
            line, place = divmod(index, _TABLE_COLUMNS)
            grid.addWidget(caption(key, spin), line, 2 * place)
            grid.addWidget(spin, line, 2 * place + 1)
            spin.setMinimumWidth(spin.fontMetrics().horizontalAdvance("00") + _SPIN_TRIM)
        self._readers[name] = lambda: {
            key: spin.value() for key, spin in spins.items() if spin.value() != usual[key]
        }
        self._form.addRow(caption(f"{title}:", table))
        self._form.addRow(table)
        return table


def _spin(kind: inspect.IntType, value: int) -> QSpinBox:
    spin = QSpinBox()
    spin.setRange(kind.ge or 0, 1_000_000 if kind.le is None else kind.le)
    spin.setValue(value)
    return spin
