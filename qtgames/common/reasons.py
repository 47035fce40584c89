"""What qtgames says to someone elsewhere, in a form that each reader can put in their language.

A reason travels as English text and a ``Code``: the sentence as the catalogues know it, with its
arguments. A reader whose catalogue lacks that sentence, as after a rewording, shows the English.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, msgpack

from qtgames.common.i18n import Text, phrase, translation
from qtgames.common.names import printable

REASON_CHARS = 1_000
_MOST_ARGUMENTS = 16
_RELAYED_SENTENCES, _RELAYED_BYTES = 8, 4_000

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
    code = _argument(phrase(why))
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


def relayable(code: Code | UnsetType) -> Code | UnsetType:
    """A member's code, unless it is more than a line of chat could need."""
    if code is UNSET:
        return UNSET
    sentences = [code]
    for sentence in sentences:
        sentences += (one for one in sentence.arguments.values() if isinstance(one, Code))
        if len(sentences) > _RELAYED_SENTENCES:
            return UNSET
    return code if len(msgpack.encode(code)) <= _RELAYED_BYTES else UNSET


def sentence_of(error: Exception) -> str:
    """Unlike ``str(error)``, it can still be coded."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Text) else str(error)


def _argument(value: object) -> str | int | float | Code:
    if isinstance(value, Exception):
        value = phrase(sentence_of(value))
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
    return _filled(sentence, code, _inner)


def _inner(code: Code) -> str:
    """A phrase such as a game's title may be the same in this language as in English."""
    if code.arguments or code.plural:
        return _translated(code)
    return translation(code.id, "", 1) or code.id


def _filled(sentence: str, code: Code, word: Callable[[Code], str]) -> str:
    arguments = {k: word(v) if isinstance(v, Code) else v for k, v in code.arguments.items()}
    return sentence.format(**arguments) if arguments else sentence
