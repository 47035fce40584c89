"""A game's rules driven directly, with no session around them."""

from random import Random

import msgspec

from qtgames.games.options import changed_options, default_options
from qtgames.games.values import PADDING, Player, RefereeContext, Sealed


def person(name):
    return Player(f"key-{name}", name)


def robot(name):
    return Player(f"key-{name}", name, bot=True)


class OpenVault:
    """Seals by labelling. Keys in ``missing`` were never handed to this referee."""

    def __init__(self, host):
        self.host = host
        self.missing = set()

    def reader(self, player):
        return self.host if player.bot else player.key

    def seal(self, player, text):
        reader = self.reader(player)
        return None if reader in self.missing else Sealed(reader, text.encode())

    def open(self, sealed):
        return None if sealed.reader in self.missing else sealed.box.decode().rstrip(PADDING)


def over_the_wire(value, kind):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)


class Play:
    """Seats the players and plays moves, passing every event through its encoding."""

    def __init__(self, game, *players, seed=0, **options):
        self.game = game
        self.rng = Random(seed)
        self.seated = [person(p) if isinstance(p, str) else p for p in players]
        self.vault = OpenVault(self.seated[0].key)
        self.paused = False
        self.attachments = {}
        self.state = game.setup(changed_options(default_options(game), options), self.rng)
        self.reseat()

    @property
    def table(self):
        return RefereeContext(
            tuple(self.seated),
            self.vault.host,
            self.paused,
            self.vault,
            self.rng,
            self.attachments.get,
        )

    @property
    def board(self):
        return self.game.board(self.state)

    @property
    def summary(self):
        return self.game.summary(self.state)

    def player(self, name):
        return next((p for p in self.seated if p.name == name), person(name))

    def become(self, state):
        self.state = over_the_wire(state, self.game.state_type)

    def reseat(self):
        self.become(self.game.reseat(self.state, self.table))

    def begin(self):
        self.become(self.game.begin(self.state, self.table))

    def move(self, name, *moves):
        for move in moves:
            self._apply(self.game.judge(self.state, self.table, self.player(name), move))

    def wake(self):
        self._apply(self.game.wake(self.state, self.table))

    def _apply(self, events):
        for event in events:
            self.state = self.game.apply(self.state, over_the_wire(event, self.game.event_type))
