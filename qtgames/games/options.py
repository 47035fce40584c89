"""Turning the options that a person or a script gave into a game's typed options."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from qtgames.common.errors import Refused
from qtgames.common.i18n import _, phrase
from qtgames.games.base import AnyGame
from qtgames.games.values import Options


def default_options(game: AnyGame) -> Options:
    field = next(f for f in msgspec.structs.fields(game.state_type) if f.name == "options")
    options: Options = field.type()
    return options


def as_mapping(options: Options) -> dict[str, Any]:
    """Every option."""
    values = msgspec.to_builtins(msgspec.structs.astuple(options))
    return dict(zip(options.__struct_encode_fields__, values, strict=True))


def as_sent(options: Options) -> dict[str, Any]:
    """Without the later options that are at their defaults, which an older qtgames would refuse."""
    mapping: dict[str, Any] = msgspec.to_builtins(options)
    return mapping


def changed_options(options: Options, changes: Mapping[str, Any]) -> Options:
    """``options`` with some fields changed, or ``Refused`` naming the one that is wrong."""
    known = options.__struct_fields__
    for name in changes:
        if name not in known:
            raise Refused(_no_such_option(str(name)[:40], ", ".join(known) or phrase(_("none"))))
    try:
        return msgspec.convert({**as_mapping(options), **changes}, type(options))
    except msgspec.ValidationError as error:
        cause, _at, field = str(error).replace("`", "").partition(" - at $.")
        raise Refused(
            _("The option {name} cannot have that value. {cause}.").format(
                name=field or ", ".join(changes),
                cause=_range_of(options, field) or cause.rstrip("."),
            )
        ) from None


def names_unknown_option(refusal: Refused, name: str) -> bool:
    """Whether a referee has said that it does not know this option, being older."""
    return str(refusal).startswith(_no_such_option(name, "\0").partition("\0")[0])


def _no_such_option(name: str, known: object) -> str:
    return _("This game has no option “{name}”. It has: {known}.").format(name=name, known=known)


def _range_of(options: Options, name: str) -> str:
    described = inspect.type_info(type(options))
    assert isinstance(described, inspect.StructType)
    kind = next((field.type for field in described.fields if field.name == name), None)
    match kind.type if isinstance(kind, inspect.Metadata) else kind:
        case inspect.IntType(ge=int() as least, le=int() as most):
            return _("It is a whole number from {least} to {most}").format(least=least, most=most)
    return ""
