"""What a referee or a server tells a member, in a form that each reader can put in their language.

A reason travels as English text and a ``Code``: the sentence as the catalogues know it, with its
arguments. A reader whose catalogue lacks that sentence, as after a rewording, shows the English.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from qtgames.common.i18n import Text, original, translation
from qtgames.common.names import printable

REASON_CHARS = 1_000
_MOST_ARGUMENTS = 16

Reason = Annotated[str, Meta(max_length=REASON_CHARS)]


class Code(Struct, frozen=True, omit_defaults=True):
    id: Reason
    arguments: Annotated[
        dict[str, Reason | int | float | Code], Meta(max_length=_MOST_ARGUMENTS)
    ] = {}
    plural: Reason = ""
    number: int = 1


def coded(why: object) -> tuple[str, Code | UnsetType]:
    """The English and the code of a sentence, or of an error. A plug-in's text has no code."""
    code = _argument(why)
    if isinstance(code, str) and (english := original(code)):
        code = Code(english)
    if isinstance(code, Code):
        return _english(code)[:REASON_CHARS], code
    return str(code), UNSET


def worded(english: str, code: Code | UnsetType) -> str:
    """In this member's language where possible, and safe to print."""
    try:
        if code is not UNSET:
            return printable(_translated(code))
    except (LookupError, ValueError, TypeError, RecursionError):  # Unknown, or does not fit.
        pass
    return printable(english)


def _argument(value: object) -> str | int | float | Code:
    if isinstance(value, Exception) and len(value.args) == 1 and isinstance(value.args[0], Text):
        value = value.args[0]
    if isinstance(value, Text):
        arguments = {name: _argument(field) for name, field in value.fields.items()}
        return Code(value.singular, arguments, value.plural, value.number)
    if isinstance(value, float) or (type(value) is int and abs(value) < 2**53):
        return value
    return str(value)[:REASON_CHARS]


def _english(code: Code) -> str:
    return _filled(code.id if code.number == 1 else code.plural, code, _english)


def _translated(code: Code) -> str:
    """Only a sentence from this computer's catalogue is filled in, never one from the network."""
    sentence = translation(code.id, code.plural, code.number)
    if sentence is None:
        raise LookupError(code.id)
    return _filled(sentence, code, _translated)


def _filled(sentence: str, code: Code, word: Callable[[Code], str]) -> str:
    arguments = {k: word(v) if isinstance(v, Code) else v for k, v in code.arguments.items()}
    return sentence.format(**arguments) if arguments else sentence
