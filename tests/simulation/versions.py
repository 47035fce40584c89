"""The code that a simulated member runs: this checkout's, or the released commit's."""

import sys
from functools import cache
from importlib import import_module
from types import SimpleNamespace

from qtgames.games.catalogue import load_game
from qtgames.session.codec import Decoder, encode
from qtgames.session.messages import Goodbye, Hello
from qtgames.session.replica import Replica
from qtgames.session.state import SessionState
from qtgames.transports.p2p.peer import Peer
from tests.released import release


class Current:
    older = False
    Hello, Goodbye = Hello, Goodbye

    def __init__(self, game):
        self.game = game

    def replica(self, person, hello):
        return Replica(self.game, person.key, hello, seat_key_for=person.seat_key_for)

    def peer(self, key, copy, rng, now_s, instance):
        return Peer(self.game, key, copy, rng, now_s, instance)

    def own(self, kind, value):
        return value

    def shown(self, copy):
        return copy


class Released:
    """Speaks only version 1. Its values pass to and from the simulation's own as bytes."""

    older = True

    def __init__(self, game):
        self.code = code = _released_code(game.id)
        self.game, self.Hello, self.Goodbye = code.game, code.messages.Hello, code.messages.Goodbye
        self._decoders = {
            "copy": code.codec.Decoder(code.copy.Copy, code.game),
            "action": code.codec.Decoder(code.actions.Action, code.game),
        }
        self._decode_copy = Decoder(SessionState, game)
        self._shown = {}

    def replica(self, person, hello):
        return self.code.replica.Replica(self.game, person.key, hello)

    def peer(self, key, copy, rng, now_s, instance):
        return self.code.peer.Peer(self.game, key, copy, rng, now_s)

    def own(self, kind, value):
        return None if value is None else self._decoders[kind](encode(value))

    def shown(self, copy):
        if copy is not None and id(copy) not in self._shown:
            self._shown[id(copy)] = copy, self._decode_copy(encode(copy))
        return copy and self._shown[id(copy)][1]


@cache
def _released_code(game):
    """Imported beside this checkout's modules, which have the same names."""
    load_game(game)
    ours = {name: sys.modules.pop(name) for name in _loaded()}
    sys.path.insert(0, str(release.source()))
    try:
        names = "actions", "codec", "copy", "messages", "referee", "replica"
        code = SimpleNamespace(**{name: import_module(f"qtgames.session.{name}") for name in names})
        code.peer = import_module("qtgames.transports.p2p.peer")
        code.game = import_module("qtgames.games.catalogue").load_game(game)
        assert code.peer.__file__.startswith(sys.path[0])
        return code
    finally:
        del sys.path[0]
        for name in _loaded():
            del sys.modules[name]
        sys.modules.update(ours)


def _loaded():
    return [name for name in sys.modules if name.partition(".")[0] == "qtgames"]
