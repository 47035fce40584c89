"""Which parts of a type no sample shows.

A *case* is one thing that could change unnoticed without a sample of its own: a struct, a member of
a union, a value of an enum, a Literal or a bool, and a field both at its default and away from it.
"""

import enum
from functools import cache

import msgspec
from msgspec import inspect

_PLAIN = {
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.StrType: str,
    inspect.BytesType: bytes,
}
_RECORDS = inspect.StructType | inspect.NamedTupleType | inspect.DataclassType


def missing_cases(kinds, samples, *, except_omitted=False):
    """The cases of ``kinds`` that none of ``samples`` shows, in words.

    ``except_omitted`` excuses a field that is left out of the bytes of every sample.
    """
    shown = {case for sample in samples for case in _shown(sample, "")}
    wanted = set()
    for kind in kinds:
        _want(inspect.type_info(kind), "", wanted, shown if except_omitted else None)
    return sorted(wanted - shown)


def bare(info):
    return bare(info.type) if isinstance(info, inspect.Metadata) else info


def _want(info, place, wanted, shown):
    match info := bare(info):
        case inspect.UnionType(types=parts) | inspect.TupleType(item_types=parts):
            for part in parts:
                _want(part, place, wanted, shown)
        case inspect.CollectionType():
            _want(info.item_type, place, wanted, shown)
        case inspect.DictType():
            _want(info.value_type, place, wanted, shown)
        case inspect.LiteralType():
            wanted.update(f"{place} holds {value!r}" for value in info.values)
        case inspect.EnumType():
            wanted.update(f"{place} holds {value!r}" for value in info.cls)
        case inspect.BoolType():
            wanted.update(f"{place} holds {value!r}" for value in (False, True))
        case inspect.NoneType():
            wanted.add(f"{place} holds None")
        case _ if isinstance(info, _RECORDS):
            if _name(info.cls) not in wanted:
                wanted.add(_name(info.cls))
                _want_fields(info, wanted, shown)
        case _ if type(info) in _PLAIN:
            wanted.add(f"{place} holds any {_PLAIN[type(info)].__name__}")


def _want_fields(record, wanted, shown):
    for field in record.fields:
        place = f"{_name(record.cls)}.{field.name}"
        if shown is not None and _omitted(record, field) and f"{place} is set" not in shown:
            continue
        if not field.required and _can_vary(bare(field.type)):
            wanted.update((f"{place} is set", f"{place} is at its default"))
        _want(field.type, place, wanted, shown)


def _omitted(record, field):
    if field.required or not isinstance(record, inspect.StructType):
        return False
    return record.cls.__struct_config__.omit_defaults or _default(field) is msgspec.UNSET


def _can_vary(info):
    if isinstance(info, inspect.IntType):
        return info.ge is None or info.ge != info.le
    return not isinstance(info, inspect.StructType) or bool(info.fields)


def _shown(value, place):
    if record := _record(type(value)):
        yield _name(record.cls)
        for field in record.fields:
            inner, held = f"{_name(record.cls)}.{field.name}", getattr(value, field.name)
            at_default = held == _default(field)
            yield f"{inner} is at its default" if at_default else f"{inner} is set"
            yield from _shown(held, inner)
    elif isinstance(value, tuple | list | set | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _shown(item, place)
    else:
        yield f"{place} holds {value!r}"
        if not isinstance(value, enum.Enum):
            yield f"{place} holds any {type(value).__name__}"


@cache
def _record(cls):
    info = inspect.type_info(cls)
    return info if isinstance(info, _RECORDS) else None


def _default(field):
    if field.default_factory is not msgspec.NODEFAULT:
        return field.default_factory()
    # msgspec.inspect describes a field that defaults to UNSET as optional, with no default.
    return (
        msgspec.UNSET
        if not field.required and field.default is msgspec.NODEFAULT
        else field.default
    )


def _name(cls):
    return f"{cls.__module__}.{cls.__qualname__}"
