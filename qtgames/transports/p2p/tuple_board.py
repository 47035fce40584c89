"""The tuple board: each member posts its own tuples, and sees those of the members it is linked to.

It knows nothing of games, sockets or encodings. A new link gets every live tuple meant for it, and
then each change in order. When a link dies, that member's tuples vanish.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from qtgames.common.limits import MIB

T = TypeVar("T")
U = TypeVar("U")

MOST_TUPLES = 1_024
MOST_BYTES = 16 * MIB

Edit = tuple[int, T | None]
"""A tuple's number with its value to post it, or with None to withdraw it."""


class TooManyTuples(ValueError):
    """A member has more tuples posted than the board allows."""


class Template(Generic[U]):
    """Matches tuples of one type whose named fields have the given values."""

    def __init__(self, kind: type[U], **fields: object) -> None:
        self._kind = kind
        self._fields = fields.items()

    def matches(self, value: object) -> bool:
        return isinstance(value, self._kind) and (
            not self._fields or all(getattr(value, name) == wanted for name, wanted in self._fields)
        )


class Found(NamedTuple, Generic[U]):
    owner: str
    value: U


Watcher = Callable[[str, U, bool], None]
"""Called with the owner, the tuple, and whether it was posted rather than withdrawn."""


class TupleBoard(Generic[T]):
    def __init__(self, me: str) -> None:
        self._me = me
        self._last_number = 0
        self._mine: dict[int, tuple[T, Collection[str] | None]] = {}
        self._seen: dict[str, dict[int, tuple[T, int]]] = {me: {}}
        self._outgoing: dict[str, list[Edit[T]]] = {}
        self._watches: list[tuple[Template[Any], Watcher[Any]]] = []
        self._news: deque[tuple[str, T, bool]] = deque()
        self._telling = False

    def __len__(self) -> int:
        others = (tuples for owner, tuples in self._seen.items() if owner != self._me)
        return len(self._mine) + sum(map(len, others))

    @property
    def members(self) -> Collection[str]:
        """This member, and those it is linked to."""
        return self._seen.keys()

    def post(self, value: T, to: Collection[str] | None = None) -> int:
        """For everyone, or only for the members in ``to``. Returns a number for ``withdraw``."""
        self._last_number = number = self._last_number + 1
        self._mine[number] = (value, to)
        self._spread((number, value), to)
        return number

    def withdraw(self, number: int | None) -> None:
        if number is not None and number in self._mine:
            self._spread((number, None), self._mine.pop(number)[1])

    def read(self, template: Template[U], owner: str | None = None) -> list[Found[U]]:
        """Each owner's matching tuples, oldest first."""
        return [
            Found(member, value)  # type: ignore[arg-type]
            for member in (self._seen if owner is None else self._seen.keys() & {owner})
            for value, _size in self._seen[member].values()
            if template.matches(value)
        ]

    def watch(self, template: Template[U], watcher: Watcher[U]) -> None:
        """Watchers hear of changes in order and never within each other, so they may post."""
        self._watches.append((template, watcher))

    def link_up(self, member: str) -> None:
        self.link_down(member)
        self._seen[member] = {}
        self._outgoing[member] = [
            (number, value)
            for number, (value, to) in self._mine.items()
            if to is None or member in to
        ]

    def link_down(self, member: str) -> None:
        self._outgoing.pop(member, None)
        for value, _size in self._seen.pop(member, {}).values():
            self._news.append((member, value, False))
        self._tell()

    def receive(self, member: str, edits: Sequence[Edit[T]], size: int = 0) -> None:
        """Apply what a member sent in ``size`` bytes. On ``TooManyTuples``, drop its link."""
        share = size // max(1, sum(value is not None for _number, value in edits))
        tuples = self._seen[member]
        for edit in edits:
            self._apply(member, edit, share)
            if len(tuples) > MOST_TUPLES:
                raise TooManyTuples(f"more than {MOST_TUPLES} tuples")
        if sum(size for _value, size in tuples.values()) > MOST_BYTES:
            raise TooManyTuples(f"more than {MOST_BYTES} bytes of tuples")

    def take_edits(self) -> dict[str, list[Edit[T]]]:
        """What to send on each link."""
        outgoing, self._outgoing = self._outgoing, {}
        return outgoing

    def _spread(self, edit: Edit[T], to: Collection[str] | None) -> None:
        for member in self._seen if to is None else to:
            if member != self._me and member in self._seen:
                self._outgoing.setdefault(member, []).append(edit)
        if to is None or self._me in to:
            self._apply(self._me, edit, 0)

    def _apply(self, owner: str, edit: Edit[T], size: int) -> None:
        number, value = edit
        if (old := self._seen[owner].pop(number, None)) is not None:
            self._news.append((owner, old[0], False))
        if value is not None:
            self._seen[owner][number] = (value, size)
            self._news.append((owner, value, True))
        self._tell()

    def _tell(self) -> None:
        if self._telling:
            return
        self._telling = True
        try:
            while self._news:
                owner, value, posted = self._news.popleft()
                for template, watcher in self._watches:
                    if template.matches(value):
                        watcher(owner, value, posted)
        finally:
            self._telling = False
