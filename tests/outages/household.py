"""People with a process and a home folder each, on a network that can be broken."""

import json
import os
import time
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from qtgames.net.broadcast import discovery_port
from qtgames.storage.files_in_use import when_free
from qtgames.storage.identity import derive_identity
from tests.contract.moves import OPTIONS, legal_move, needs_start
from tests.released.players import Player, Seat
from tests.released.versions import NEW, Computer
from tests.waiting import PATIENCE_S

SESSION = "Friday"


class _Launcher(NamedTuple):
    computer: Computer
    name: str
    folder: Path

    @property
    def version(self):
        return self.computer.version

    def start(self, _program, version, **streams):
        program = Path(__file__).with_name("member.py")
        return self.computer.start(program, version, self.name, self.folder, **streams)


class Person(Player):
    def __init__(self, launcher):
        self.name = launcher.name
        self.seat = None
        super().__init__(launcher)

    def __getattr__(self, name):
        return getattr(self.seat, name)

    def new(self, game, address="p2p", **more):
        more = {"game": game, "options": OPTIONS.get(game), **more}
        self.seat = self.create(address, self.name, SESSION, **more)
        return self

    def enter(self, address="p2p", **more):
        self.seat = self.join(address, self.name, SESSION, **more)
        return self

    def press_continue(self, players=None):
        number = next(self._numbers)
        self.seat = self._seats[number] = Seat(self, number)
        self.ask("continue_game", seat=number, player=self.name, players=players)
        return self

    def do(self, command, **arguments):
        return self.ask(command, seat=self.seat._number, **arguments)

    def unfinished(self):
        return [players for _name, _game, players, _secure in self.ask("unfinished", address="p2p")]


class Household:
    def __init__(self, folder, stack):
        self._folder, self._stack, self._port = folder, stack, discovery_port()
        self._blocked, self._firewalled, self._people = [], [], []
        self._publish()

    def home(self, name):
        return self._folder / name

    def start(self, name, version=NEW):
        launcher = _Launcher(Computer(version, self.home(name), self._port), name, self._folder)
        self._people.append(person := Person(launcher))
        self._stack.callback(person.kill)
        return person

    def rank(self, game, *names):
        """Give these people keys in this order, so that the first wins any election."""
        # Tests side by side reuse each other's link ports, and only the keys tell them apart.
        secrets = (os.urandom(32) for _ in count())
        for place, name in enumerate(names):
            keys = ((s, derive_identity(s, game, SESSION, name).key) for s in secrets)
            secret = next(secret for secret, key in keys if int(key[0], 16) == place)
            self.home(name).mkdir()
            (self.home(name) / "identity").write_text(secret.hex())

    def table(self, game, *names, watchers=(), older=(), moves=2, **more):
        """With a game under way. The first made it, and so is both host and referee."""
        people = [self.start(name, "old" if name in older else NEW) for name in (*names, *watchers)]
        people[0].new(game, **more)
        for person in people[1:]:
            person.enter(watch=person.name in watchers, **more)
        agree(*people)
        if needs_start(people[0].view):
            people[0].seat.start()
        advance(*people, moves=moves)
        return people

    def block(self, *paths):
        self._blocked += [[one.name, other.name] for one, other in paths]
        self._publish()

    def split(self, side, others):
        self.block(*product(side, others), *product(others, side))

    def firewall(self, *names):
        self._firewalled += names
        self._publish()

    def heal(self):
        self._blocked = []
        self._publish()

    def _publish(self):
        draft = self._folder / "faults.new"
        draft.write_text(json.dumps({"blocked": self._blocked, "firewalled": self._firewalled}))
        when_free(lambda: draft.replace(self._folder / "faults.json"))


def eventually(condition, describe=lambda: ""):
    give_up_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < give_up_s, describe()
        time.sleep(0.02)
    return result


def agree(*people):
    """Until these people show the same event, with all of them there and play not paused."""
    names = {person.name for person in people}

    def agreed():
        views = [person.view for person in people]
        same = all((view.seq, view.board) == (views[0].seq, views[0].board) for view in views)
        return same and all(names <= set(view.members) and not view.paused for view in views)

    eventually(agreed, lambda: [person.view for person in people])


def mover(*people):
    return next(person for person in people if person.name == people[0].view.turn)


def advance(*people, moves=1):
    agree(*people)
    for _ in range(moves):
        player = mover(*people)
        player.play(legal_move(player.view))
        agree(*people)
