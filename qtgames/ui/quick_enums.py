"""Making Qt's enumerations sooner. The lobby needs 3,000 members, which took a fifth of its start.

Python checks each member for many things that a capitalised name with a number cannot be. This
leans on how ``enum`` stores members, so a Python that it was not tested with is left alone.
"""

import enum
import sys
from typing import Any

_LAST_TESTED = 3, 15
_usual_create = vars(enum.EnumType)["_create_"]


def make_enums_quickly() -> None:
    """From now on, since PySide makes each class's when that is first used."""
    if sys.version_info[:2] <= _LAST_TESTED:
        enum.EnumType._create_ = quick_create  # type: ignore[attr-defined]


def quick_create(base: Any, class_name: str, names: Any, **options: Any) -> Any:
    if options.get("module") is None:  # Python would look for the caller, and find this.
        options["module"] = sys._getframe(2).f_globals.get("__name__")
    if base not in (enum.Enum, enum.IntEnum) or options.get("type") or not _are_plain(names):
        return _usual_create(base, class_name, names, **options)
    made = _usual_create(base, class_name, names[:1], **options)
    by_value, in_order = made._value2member_map_, made._member_names_
    for name, value in names[1:]:
        if (member := by_value.get(value)) is None:
            member = object.__new__(made) if base is enum.Enum else int.__new__(made, value)
            vars(member).update(
                _value_=value, _name_=name, __objclass__=made, _sort_order_=len(in_order)
            )
            by_value[value] = member
            in_order.append(name)
        type.__setattr__(made, name, member)
        made._member_map_[name] = member
    if hasattr(made, "_hashable_values_"):
        made._hashable_values_[:] = by_value
    return made


def _are_plain(names: Any) -> bool:
    """As PySide gives them: pairs of a name that is used once, and a number."""
    return (
        type(names) is list
        and all(type(pair) is tuple and len(pair) == 2 for pair in names)
        and all(type(n) is str and n[:1].isupper() and type(value) is int for n, value in names)
        and len(dict(names)) == len(names)
    )
