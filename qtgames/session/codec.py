"""Bytes to typed, checked messages and back. The game gives its states and events their type."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.session.actions import ACTIONS, Action
from qtgames.session.changes import CHANGES, Change, Played
from qtgames.session.state import GameState

T = TypeVar("T")


def _plain_text(value: object) -> str:
    """An ``enc_hook``: msgspec takes no subclass of ``str``, which translated text is."""
    if isinstance(value, str):
        return str(value)
    raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")


encode = msgspec.msgpack.Encoder(enc_hook=_plain_text).encode


class Malformed(ValueError):
    """The bytes are not a message of the expected type."""


@cache
def _holder(kind: Any) -> Any:
    """msgspec works a union out afresh for each conversion, but a struct only once."""
    return msgspec.defstruct("Holder", [("value", kind)], array_like=True)


def _one_of(kinds: Any, raw: Any, hook: Callable[[Any, Any], Any] | None = None) -> Any:
    return msgspec.convert([raw], _holder(kinds), dec_hook=hook).value


class Decoder(Generic[T]):
    """Build one for each type and game, and keep it."""

    def __init__(self, kind: Any, game: AnyGame | None = None, *, json: bool = False) -> None:
        self._game = game
        format = msgspec.json if json else msgspec.msgpack
        self._decode = format.Decoder(kind, dec_hook=self._convert).decode

    def __call__(self, data: bytes) -> T:
        try:
            value: T = self._decode(data)
        except Exception as error:  # A game's own checks may fail in any way on bad fields.
            raise Malformed(str(error)) from None
        return value

    def _convert(self, kind: Any, raw: Any) -> Any:
        if self._game is None:
            raise TypeError("this message needs a game")
        if kind is GameState:
            return msgspec.convert(raw, self._game.state_type)
        # What a later version added must not end the link: the referee refuses an unknown
        # action, and the replica says to update when it meets an unknown change.
        try:
            if kind is Action:
                return _one_of(ACTIONS, raw, self._convert)
            change: Change = _one_of(CHANGES, raw, self._convert)
            if isinstance(change, Played):
                events = tuple(_one_of(self._game.event_type, event) for event in change.events)
                return replace(change, events=events)
        except msgspec.ValidationError:
            return kind()
        return change
