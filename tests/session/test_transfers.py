"""A word list on its way between members and their referee, over links that the test can spoil."""

from collections import defaultdict
from concurrent.futures import Future

import pytest
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.games.attachments import digest_of
from qtgames.session.actions import Configure, Say, Start
from qtgames.session.member_transfers import MemberTransfers
from qtgames.session.messages import PIECE_BYTES, Piece, TransferDown, TransferUp, Want
from tests.games.scrabble.word_lists import bulky_pairs
from tests.session.room import Room

DIGEST = digest_of(bulky_pairs())


class Store(dict):
    buffer = bytearray

    def add(self, data, check):
        kept = Future()
        try:
            kept.set_result(check(data))
            self[digest_of(data)] = data
        except Refused as error:
            kept.set_exception(error)
        return kept


class Table(Room):
    """Ann is the host, and has the list. Each member and the referee have a store of their own."""

    def __init__(self, *names):
        self.store, self.stores = Store(), defaultdict(Store, Ann=Store({DIGEST: bulky_pairs()}))
        self.transfers, self.spoil, self.parts = {}, {}, defaultdict(list)
        super().__init__("scrabble", *names)

    def join(self, name, **more):
        self.transfers[name] = MemberTransfers(self.game, self.stores[name])
        super().join(name, **more)

    def mail_from(self, name):
        replica, transfers = self.replicas[name], self.transfers[name]
        if replica.copy is not None:
            named = self.game.attachments(replica.copy.state.options)
            transfers.follow(named, self.now_s, in_step=replica.in_step)
        parts = (self._spoiled(name, message.part) for message in transfers.take_mail())
        return [*super().mail_from(name), *map(TransferUp, filter(None, parts))]

    def deliver(self, name, message):
        if not isinstance(message, TransferDown):
            super().deliver(name, message)
        elif part := self._spoiled(name, message.part):
            self.parts[name].append(part)
            self.transfers[name].hear(part, self.now_s)

    def _spoiled(self, name, part):
        return self.spoil[name](part) if name in self.spoil and isinstance(part, Piece) else part

    def pass_time(self, for_s):
        for _step in range(round(for_s * 10)):
            self.wait(0.1)
            self.settle()

    def insist(self, name, action):
        """As a membership does. The final answer."""
        while "on its way" in (answer := self.ask(name, action)):
            assert self.now_s < 60
            self.pass_time(0.1)
        self.pass_time(0.3)
        return answer

    def choose(self, digest=DIGEST):
        with self.transfers["Ann"].offering([digest]):
            return self.insist("Ann", Configure({"word_list": digest, "word_list_name": "ours"}))

    def lose_referee(self, *followers):
        self.store = Store()
        self.hand_over(self.copy, *followers)

    def play_a_pair(self):
        name = self.summary.turn
        return self.insist(name, self.move(name, f"8H {self.rack(name).replace('?', 'a')[:2]}"))


def flipped(piece):
    return replace(piece, data=piece.data[::-1]) if piece.offset == PIECE_BYTES else piece


def test_a_session_with_no_attachment_has_no_such_messages():
    table = Table("Ann", "Bob")
    assert (table.insist("Ann", Start()), table.parts) == ("done", {})


def test_the_list_reaches_the_referee_before_it_is_in_force_and_then_everyone():
    table = Table("Ann", "Bob")
    assert table.choose() == "done"
    table.join("Carol", watch=True)
    table.pass_time(0.1)
    assert table.store == table.stores["Bob"] == table.stores["Carol"] == table.stores["Ann"]
    assert table.referee.next_wake_s is table.transfers["Bob"].next_poll_s is None


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (flipped, "It was damaged on the way."),
        (lambda piece: replace(piece, data=piece.data[1:]), "It was damaged on the way."),
        (lambda piece: replace(piece, size=0), "It is empty."),
        (lambda piece: replace(piece, size=2**40), "It is larger than the limit of 16 MiB."),
        (lambda piece: None, "It did not arrive in time."),
    ],
)
def test_a_list_that_arrives_badly_is_refused_with_the_cause_and_changes_nothing(spoil, cause):
    table = Table("Ann", "Bob")
    table.spoil["Ann"] = spoil
    assert table.choose() == f"The word list “ours” cannot be used. {cause}"
    assert (table.copy.state.options.word_list, table.store) == ("", {})
    table.spoil.clear()
    assert table.choose() == "done"


def test_bytes_that_match_their_digest_but_are_no_list_are_refused():
    table = Table("Ann")
    table.stores["Ann"][digest_of(b"junk")] = b"junk"
    assert "damaged, or was made by a newer" in table.choose(digest_of(b"junk"))


def test_a_lost_piece_is_asked_for_again():
    table, lost = Table("Ann"), []
    table.spoil["Ann"] = lambda piece: piece if lost or not piece.offset else lost.append(piece)
    assert (table.choose(), len(lost)) == ("done", 1)


def test_a_member_whose_copy_arrives_damaged_is_told_and_gets_it_later():
    table = Table("Ann", "Bob")
    table.spoil["Bob"] = flipped
    table.choose()
    assert "damaged on the way" in str(table.transfers["Bob"].failures[DIGEST])
    table.spoil.clear()
    table.pass_time(4)
    assert (DIGEST in table.stores["Bob"], table.transfers["Bob"].failures) == (True, {})


def test_little_is_under_way_at_once_and_chat_passes_it():
    table = Table("Ann", "Bob")
    table.spoil["Bob"] = lambda piece: held.append(piece) if piece.offset else piece
    held = []
    table.choose()
    assert sum(len(piece.data) for piece in held) == 128 * limits.KIB < len(bulky_pairs())
    assert table.ask("Bob", Say("Hello")) == table.ask("Ann", Start()) == "done"


def test_a_new_referee_that_lacks_the_list_gets_it_from_whoever_has_it_whole():
    table = Table("Ann", "Bob", "Carol")
    table.choose()
    table.ask("Ann", Start())
    table.stores["Ann"].clear()
    table.spoil["Bob"] = flipped
    table.lose_referee("Ann", "Bob", "Carol")
    assert (table.play_a_pair(), DIGEST in table.store) == ("done", True)


def test_a_game_whose_list_nobody_has_says_so_and_goes_on_when_someone_does():
    table = Table("Ann")
    table.choose()
    table.ask("Ann", Start())
    table.stores["Ann"].clear()
    table.lose_referee("Ann")
    assert "“ours” cannot be used. Nobody here has it" in table.play_a_pair()
    table.stores["Bob"][DIGEST] = bulky_pairs()
    table.join("Bob", watch=True)
    assert table.play_a_pair() == "done"


def test_only_what_the_session_names_is_given_out():
    table = Table("Ann", "Bob")
    table.store[DIGEST] = bulky_pairs()
    table.referee.hear("Bob", TransferUp(Want(DIGEST, 0)), 0)
    table.transfers["Ann"].hear(Want(DIGEST, 0), 0)
    mail = [*table.referee.take_mail(), *table.transfers["Ann"].take_mail()]
    assert [type(message.part).__name__ for message in mail] == ["Lacking"]


def test_a_member_cannot_be_served_without_end():
    table = Table("Ann")
    table.choose()
    for _ in range(2_000):
        table.referee.hear("Ann", TransferUp(Want(DIGEST, 0)), table.now_s)
    assert len(table.referee.take_mail()) == limits.PIECES.burst


def test_a_host_cannot_send_new_lists_without_end():
    table = Table("Ann")
    answers = [table.choose(f"{number:064x}") for number in range(20)]
    assert "Nobody here has it" in answers[0] and "Too many" in answers[-1]


def test_a_list_is_not_sent_for_while_someone_present_is_too_old_for_it():
    table = Table("Ann", "Bob")
    table.referee._linked["Bob"].rules = 1
    assert ("Bob must update" in table.choose(), table.parts) == (True, {})
