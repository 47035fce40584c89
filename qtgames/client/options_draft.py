"""Options while someone is choosing them: what a form shows, and what follows from each change.

A game describes each option in its ``Meta``. These keys of ``extra`` are read here:

| Key | Means |
|---|---|
| ``labels`` | The words for each choice of a ``Literal`` |
| ``defaults`` | A table's usual values, or a function that gives them from the other options |
| ``needs`` | The values that other options must have for this one to have any effect |
| ``belongs_to`` | The option whose change puts this one back to its default |
| ``locale`` | Its choices are language codes, and a person starts with their own |
| ``editor`` | The name of a control that is made for it. It stands under what it belongs to |
| ``hidden`` | It has no row, unless it has an ``editor`` |
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import inspect

from qtgames.common.errors import Refused
from qtgames.games.catalogue import load_game
from qtgames.games.clocks import TimedOptions
from qtgames.games.options import as_mapping, as_sent, changed_options, default_options
from qtgames.games.values import Options, Preset
from qtgames.storage.settings import load_settings

CLOCK, INCREMENT = TimedOptions.__struct_fields__
_UP_FRONT = 2
"""Rows, with that of the presets. The lobby has no room for more on a small screen."""
_FEW = 5
"""So many rows need no More."""


class Field(NamedTuple):
    name: str
    title: str
    description: str
    kind: inspect.Type
    extra: Mapping[str, Any]

    @property
    def labels(self) -> Mapping[Any, str]:
        assert isinstance(self.kind, inspect.LiteralType)
        return self.extra.get("labels") or {choice: str(choice) for choice in self.kind.values}


def _fields(options: Options) -> dict[str, Field]:
    described = inspect.type_info(type(options))
    assert isinstance(described, inspect.StructType)
    fields = {}
    for one in described.fields:
        meta = one.type if isinstance(one.type, inspect.Metadata) else inspect.Metadata(one.type)
        about = meta.extra_json_schema or {}
        title = about.get("title", one.name.replace("_", " ").capitalize())
        description = about.get("description", "")
        fields[one.name] = Field(one.name, title, description, meta.type, meta.extra or {})
    return fields


class OptionsDraft:
    """The options named in ``fixed`` are shown, but cannot be changed."""

    def __init__(self, game: str, options: Options, fixed: Collection[str] = ()) -> None:
        rules = load_game(game)
        self.game, self.presets = game, rules.presets
        self.values = as_mapping(options)
        self.timed = isinstance(options, TimedOptions)
        """Its row for ``CLOCK`` then stands for ``INCREMENT`` too."""
        self._defaults = default_options(rules)
        self._fields, self._fixed = _fields(options), fixed

    @property
    def rows(self) -> list[Field]:
        """In the order in which a form has them."""
        names = list(self._fields)

        def place(field: Field) -> tuple[bool, bool, int]:
            under = field.extra.get("belongs_to") if "editor" in field.extra else None
            is_clock = self.timed and field.name == CLOCK
            is_table = isinstance(field.kind, inspect.DictType)
            return is_table, is_clock, names.index(under or field.name)

        shown = (
            field
            for field in self._fields.values()
            if "editor" in field.extra or not field.extra.get("hidden")
            if not (self.timed and field.name == INCREMENT)
        )
        return sorted(shown, key=place)

    @property
    def front_rows(self) -> list[Field]:
        """The few that go with the presets before anyone asks for more."""
        rows = [row for row in self.rows if not isinstance(row.kind, inspect.DictType)]
        clock = [row for row in rows if self.timed and row.name == CLOCK]
        others = [row for row in rows if row not in clock]
        if any(CLOCK in preset.options for preset in self.presets):
            clock = []
        return others[: _UP_FRONT - bool(self.presets) - len(clock)] + clock

    @property
    def opens_in_full(self) -> bool:
        """A form has little to put behind More, or nothing before it that can be changed."""
        usable = any(self.can_change(row.name) for row in self.front_rows)
        return len(self.rows) <= _FEW or not usable

    def can_change(self, name: str) -> bool:
        needs: Mapping[str, Any] = self._fields[name].extra.get("needs", {})
        return name not in self._fixed and needs.items() <= self.values.items()

    @property
    def can_choose_preset(self) -> bool:
        return not any(name in self._fixed for one in self.presets for name in one.options)

    def fitting(self, presets: Iterable[Preset]) -> Preset | None:
        return next((one for one in presets if one.options.items() <= self.values.items()), None)

    def usual_table(self, field: Field) -> Mapping[str, int]:
        usual = field.extra["defaults"]
        table: Mapping[str, int] = usual(self.values) if callable(usual) else usual
        return table

    def change(self, changes: Mapping[str, Any]) -> None:
        changed = {name for name, value in changes.items() if value != self.values[name]}
        for name, value in as_mapping(self._defaults).items():
            if self._fields[name].extra.get("belongs_to") in changed:
                self.values[name] = value
        self.values.update(changes)

    def checked(self) -> Options:
        """Raises ``Refused`` if the values clash."""
        return changed_options(self._defaults, self.values)

    def surprises(self) -> int:
        """How many options behind More differ from what the preset on show leads one to expect."""
        preset = self.fitting(self.presets)
        usual = {**as_mapping(self._defaults), **(preset.options if preset else {})}
        hidden = (row.name for row in self.rows if row not in self.front_rows)
        return sum(self.values[name] != usual[name] for name in hidden)

    def speak(self, languages: Sequence[str]) -> None:
        """Choose the first of a person's languages, such as ``de-AT``, that the game has."""
        codes = [language.replace("_", "-").partition("-")[0].lower() for language in languages]
        for field in self._fields.values():
            if field.extra.get("locale") and (known := [c for c in codes if c in field.labels]):
                self.change({field.name: known[0]})


def starting_options(game: str, languages: Sequence[str]) -> Options:
    """For someone who has never chosen any."""
    draft = OptionsDraft(game, default_options(load_game(game)))
    draft.speak(languages)
    return draft.checked()


def last_options(game: str, languages: Sequence[str]) -> Options:
    """Those last used for this game, if they still make sense."""
    options = starting_options(game, languages)
    try:
        return changed_options(
            options, _still_usable(load_settings().options.get(game, {}), options)
        )
    except Refused:
        return options


def _still_usable(stored: Mapping[str, Any], options: Options) -> Mapping[str, Any]:
    if not stored.get("word_list"):
        return stored
    from qtgames.client.word_lists import usable

    return usable({**as_mapping(options), **stored})


def to_remember(draft: OptionsDraft, languages: Sequence[str]) -> dict[str, Any]:
    """Later options that were left alone stay out, or an older qtgames would drop them all."""
    first = as_mapping(starting_options(draft.game, languages))
    known = as_sent(draft.checked())
    return {n: value for n, value in draft.values.items() if n in known or value != first[n]}
