"""A referee and its members' replicas, joined by encoded bytes, with time in the test's hands."""

from random import Random

from qtgames.games.catalogue import load_game
from qtgames.games.options import changed_options, default_options
from qtgames.session.actions import Move
from qtgames.session.codec import Decoder, encode
from qtgames.session.messages import Downward, Hello, Status, Upward
from qtgames.session.referee import Referee
from qtgames.session.replica import Answered, Ended, Replica
from qtgames.session.state import new_session_state
from qtgames.session.vault import unseal


def fresh_copy(game, started_ms=1_000, **options):
    rules = load_game(game)
    chosen = changed_options(default_options(rules), options)
    return new_session_state(rules, "Friday", chosen, started_ms, Random(started_ms))


def seat_key(name):
    return name.encode().ljust(32, b".")


class Room:
    """Members go by their names, which are also their keys."""

    store = None
    """The next referee's attachments."""

    def __init__(self, game, *names, max_members=32, copy=None, seed=0, **options):
        self.game = load_game(game)
        self.now_s = 0.0
        self.replicas, self.outcomes = {}, {}
        self.deaf = set()
        """Members whose mail from the referee is lost."""
        self._max_members, self._rng = max_members, Random(seed)
        self._up, self._down = Decoder(Upward, self.game), Decoder(Downward, self.game)
        self.hand_over(copy or fresh_copy(game, **options))
        for name in names:
            self.join(name)

    @property
    def copy(self):
        return self.referee.copy

    @property
    def summary(self):
        return self.game.summary(self.copy.state)

    def hand_over(self, copy, *names):
        """To a new referee, which these members follow."""
        self.referee = Referee(
            self.game, copy, max_members=self._max_members, rng=self._rng, store=self.store
        )
        for name in names:
            self.replicas[name].receive(Status(linked=True), self.now_s)
        self.settle()

    def join(self, name, *, watch=False, copy=None):
        hello = Hello(name, seat_key(name), self._rng.getrandbits(48), 0, watch, copy)
        self.replicas[name], self.outcomes[name] = Replica(self.game, name, hello), []
        self.relink(name)

    def relink(self, name):
        self.deaf.discard(name)
        self.replicas[name].receive(Status(linked=True), self.now_s)
        self.settle()

    def drop(self, name):
        self.replicas[name].receive(Status(linked=False), self.now_s)
        self.referee.drop(name, self.now_s)
        self.settle()

    def move(self, name, text):
        copy = self.replicas[name].copy_at(self.now_s)
        return Move(text, copy.stamp, copy.seq, running_ms=copy.running_ms)

    def ask(self, name, action):
        """The answer as text: "done", the reason for a refusal, or None while there is none."""
        number = self.replicas[name].request(action, self.now_s)
        self.settle()
        return self.answer(name, number)

    def play(self, name, text):
        return self.ask(name, self.move(name, text))

    def answer(self, name, number):
        answers = (o for o in self.outcomes[name] if isinstance(o, Answered) and o.number == number)
        return next((str(answer.error or "done") for answer in answers), None)

    def ending(self, name):
        return next((str(o.error) for o in self.outcomes[name] if isinstance(o, Ended)), None)

    def rack(self, name):
        return unseal(self.game.rack(self.copy.state, name), seat_key(name))

    def wait(self, for_s):
        until_s = self.now_s + for_s
        while (wake_s := self.referee.next_wake_s) is not None and wake_s <= until_s:
            self.now_s = wake_s
            self.referee.wake(wake_s)
            self.settle()
        self.now_s = until_s

    def settle(self):
        while True:
            upward = [(name, message) for name in self.replicas for message in self.mail_from(name)]
            for name, message in upward:
                self.referee.hear(name, self._up(encode(message)), self.now_s)
            if upward and self.referee.gathering:
                self.referee.open(self.now_s)
            if not (mail := self.referee.take_mail()):
                return
            for to, message in mail:
                for name in set(to) - self.deaf:
                    self.deliver(name, self._down(encode(message)))

    def mail_from(self, name):
        return self.replicas[name].take_mail()

    def deliver(self, name, message):
        self.outcomes[name] += self.replicas[name].receive(message, self.now_s)
