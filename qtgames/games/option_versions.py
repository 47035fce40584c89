"""Keeping an option that a later version added out of the bytes while it is at its default.

Such an option says ``Meta(extra={"since": 2})``. A session that does not use it is then byte for
byte what version 1 writes, which includes every other option whatever its value.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Meta, Struct, StructMeta, field
from msgspec.structs import FieldInfo, fields, force_setattr


class OptionsMeta(StructMeta):
    def __new__(
        mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any
    ) -> Any:
        declared: Any = super().__new__(mcs, name, bases, namespace, **config)
        try:
            options = fields(declared)
        except NameError:  # A type that is defined further down. See _added.
            return declared
        if all(_since(option) == 1 for option in options):
            return declared
        sparse = {key: getattr(declared, key) for key in ("__module__", "__qualname__", "__doc__")}
        sparse["__annotations__"] = {option.name: option.type for option in options}
        sparse["__post_init__"] = _sharing_defaults(declared, options)
        sparse |= {option.name: _redeclared(option) for option in options}
        return super().__new__(mcs, name, (declared,), sparse, kw_only=True, omit_defaults=True)


def version_needed(options: Struct) -> int:
    """The latest version that added an option which is not at its default, or else 0."""
    used = (o for o in _added(type(options)) if getattr(options, o.name) != _default(o))
    return max(map(_since, used), default=0)


@cache
def _added(kind: type[Struct]) -> tuple[FieldInfo, ...]:
    added = tuple(option for option in fields(kind) if _since(option) > 1)
    if added and not kind.__struct_config__.omit_defaults:
        raise TypeError(f"{kind.__name__} has a later option, so define its fields' types above it")
    return added


def _since(option: FieldInfo) -> int:
    notes = (note for note in getattr(option.type, "__metadata__", ()) if isinstance(note, Meta))
    return max(((note.extra or {}).get("since", 1) for note in notes), default=1)


def _default(option: FieldInfo) -> Any:
    return option.default if option.default_factory is NODEFAULT else option.default_factory()


def _redeclared(option: FieldInfo) -> Any:
    """msgspec omits a plain default and an empty collection, but not what a function makes."""
    if _since(option) == 1:
        return field(default_factory=lambda: _default(option), name=option.encode_name)
    if option.default is NODEFAULT and option.default_factory not in (dict, list, set):
        raise TypeError(f"The option {option.name} needs a default that is immutable or empty")
    return field(default=_default(option), name=option.encode_name)


def _sharing_defaults(declared: Any, options: tuple[FieldInfo, ...]) -> Callable[[Struct], None]:
    """msgspec knows a default by identity, which a decoded string or number does not have."""
    check = getattr(declared, "__post_init__", None)
    shared = {o.name: o.default for o in options if _since(o) > 1 and o.default is not NODEFAULT}

    def post_init(self: Struct) -> None:
        if check is not None:
            check(self)
        for name, default in shared.items():
            if getattr(self, name) == default:
                force_setattr(self, name, default)

    return post_init
