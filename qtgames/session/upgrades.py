"""Which versions of a session can be played, and the one chain that upgrades a stored copy.

A copy is raised only as far as the oldest versions that are played as they are, so that as many
others as possible can still join it. Each step sees plain data as JSON has it, wherever the copy
was stored: keys are strings, and bytes are base64.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import load_game
from qtgames.games.options import as_mapping, default_options
from qtgames.games.values import Count
from qtgames.session.codec import Decoder, Malformed
from qtgames.session.state import PROTOCOL, GameId, SessionState

OLDEST_PROTOCOL = 1
"""The oldest that is spoken as it is. Raising it calls for a step below."""
PROTOCOL_STEPS: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each protocol before the oldest, what turns a copy of it into a copy of the next."""


class TooNew(Refused):
    """This qtgames must be updated."""

    def __init__(self, option: str = "") -> None:
        super().__init__(_("The other side has a newer qtgames. Update it on this computer."))
        self.option = option
        """The option that is lacking, where the versions alone did not tell."""


class TooOld(Refused):
    """The other qtgames must be updated."""

    def __init__(self) -> None:
        super().__init__(_("The other side has an older qtgames. It needs to be updated there."))


def check_playable(game: AnyGame, protocol: int, rules: int) -> None:
    """Raises ``TooNew`` or ``TooOld`` unless a session of these versions is played as it is."""
    if protocol > PROTOCOL or rules > game.rules_version:
        raise TooNew
    if protocol < OLDEST_PROTOCOL or rules < game.oldest_rules:
        raise TooOld


class _Versions(Struct):
    game: GameId
    protocol: Annotated[int, Meta(ge=1)]
    rules: Count


class _StateOptions(Struct):
    options: dict[str, msgspec.Raw]


class _CopyOptions(Struct):
    state: _StateOptions


def read_copy(data: bytes, *, json: bool = False) -> SessionState:
    """A stored copy, fit to be played here.

    Raises ``Malformed``, ``TooNew``, or ``Refused`` if there is no such game.
    """
    versions: _Versions = _decoder(_Versions, None, json)(data)
    game = load_game(versions.game)
    try:
        check_playable(game, versions.protocol, versions.rules)
    except TooOld:
        copy = _decode(game, _upgraded(game, data, json), json=True)
        return replace(copy, rules=max(copy.rules, game.rules_of(copy.state)))
    return _decode(game, data, json)


def _upgraded(game: AnyGame, data: bytes, json: bool) -> bytes:
    try:
        text = data if json else msgspec.json.encode(msgspec.msgpack.decode(data))
        copy = msgspec.json.decode(text)
        for protocol in range(copy["protocol"], OLDEST_PROTOCOL):
            copy = PROTOCOL_STEPS[protocol](copy) | {"protocol": protocol + 1}
        for rules in range(copy["rules"], game.oldest_rules):
            copy |= {"state": game.upgrade(copy["state"], rules), "rules": rules + 1}
        return msgspec.json.encode(copy)
    except Exception as error:  # A step may fail in any way on a damaged copy.
        raise Malformed(_("it cannot be upgraded ({cause})").format(cause=repr(error))) from None


def _decode(game: AnyGame, data: bytes, json: bool) -> SessionState:
    try:
        copy: SessionState = _decoder(SessionState, game, json)(data)
    except Malformed:
        if option := _unknown_option(game, data, json):
            raise TooNew(option) from None
        raise
    return copy


def _unknown_option(game: AnyGame, data: bytes, json: bool) -> str:
    try:
        copy: _CopyOptions = _decoder(_CopyOptions, None, json)(data)
    except Malformed:
        return ""
    known = as_mapping(default_options(game))
    return next((name[:40] for name in copy.state.options if name not in known), "")


@cache
def _decoder(kind: type, game: AnyGame | None, json: bool) -> Decoder[Any]:
    return Decoder(kind, game, json=json)
