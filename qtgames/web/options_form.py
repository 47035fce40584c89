"""A game's options as a page's form. The page sends each change back, and gets the form anew."""

from typing import Any

from msgspec import inspect

from qtgames.client.membership import Membership
from qtgames.client.options_draft import CLOCK, INCREMENT, Field, OptionsDraft
from qtgames.common.i18n import _, again, current_language
from qtgames.games.catalogue import load_game
from qtgames.games.clocks import CLOCK_PRESETS, clock_preset
from qtgames.games.options import changed_options, default_options
from qtgames.games.values import Preset
from qtgames.web.messages import DraftOptions

Row = dict[str, Any]


def options_form(request: DraftOptions, member: Membership | None) -> dict[str, object]:
    """For ``member``'s table, or else a new one. A host's word list and tile values have no row."""
    game = member.game if member else load_game(request.game)
    start = member.copy.state.options if member else default_options(game)
    fixed = game.fixed_options(member.copy.state) if member else ()
    draft = OptionsDraft(game.id, changed_options(start, request.values), fixed)
    if member is None and not request.values:
        draft.speak([current_language().code])
    draft.change({name: new for name, new in request.changes.items() if name in draft.values})
    draft.checked()
    rows = [_row(field, draft) for field in draft.rows]
    if draft.presets:
        now = draft.fitting(draft.presets) or Preset(_("Custom"), "", {})
        row = _choice(_("Rules"), [*draft.presets], now)
        rows.insert(0, {**row, "enabled": draft.can_choose_preset, "front": True})
    return {"values": draft.values, "rows": [row for row in rows if row]}


def _row(field: Field, draft: OptionsDraft) -> Row | None:
    name, value = field.name, draft.values[field.name]
    row: Row
    match field.kind:
        case _ if draft.timed and name == CLOCK:
            now = clock_preset(value, draft.values[INCREMENT] if value else 0)
            row = _choice(field.title, [*CLOCK_PRESETS], now)
        case inspect.BoolType():
            row = {"kind": "switch", "name": name, "value": value}
        case inspect.IntType(ge=least, le=most):
            row = {"kind": "number", "name": name, "value": value}
            row |= {"least": least or 0, "most": most}
        case inspect.LiteralType():
            choices = {key: Preset(text, "", {name: key}) for key, text in field.labels.items()}
            row = _choice(field.title, [*choices.values()], choices[value])
        case _:
            return None
    front = draft.opens_in_full or field in draft.front_rows
    row |= {"title": again(field.title), "about": again(field.description)}
    return {**row, "enabled": draft.can_change(name), "front": front}


def _choice(title: str, choices: list[Preset], now: Preset) -> Row:
    choices = choices if any(one.options == now.options for one in choices) else [*choices, now]
    place = [one.options for one in choices].index(now.options)
    listed = [{"title": again(one.title), "changes": dict(one.options)} for one in choices]
    return {"kind": "choice", "title": title, "choices": listed, "value": place}
