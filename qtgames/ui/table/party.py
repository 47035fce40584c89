"""The members who play at this screen: usually one, or several who take turns at it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from qtgames.client.membership import Membership
from qtgames.client.participant import Update
from qtgames.client.transcript import Message
from qtgames.client.venue import Venue
from qtgames.client.view import View


class Party:
    def __init__(self, venue: Venue, first: Membership) -> None:
        self.venue = venue
        self.first = first
        """The window lasts as long as this membership does."""
        self.members = [first]
        self.on_update: Callable[[Update], None] = lambda update: None
        self._active = first
        self._stop_watching = [first.watch(lambda update: self.on_update(update))]

    @property
    def shared(self) -> bool:
        return len(self.members) > 1

    @property
    def active(self) -> Membership:
        """Whose move a click is: whoever's turn it is, or else who last had it or was picked."""
        if self.shared:
            turn = max(self.members, key=lambda member: member.view.seq).view.turn
            self._active = self.named(turn) or self._active
        return self._active

    @property
    def host(self) -> Membership | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def decider(self) -> Membership | None:
        return next((member for member in self.members if member.decides), None)

    @property
    def view(self) -> View:
        view = self.active.view
        return replace(view, hosting=True) if self.shared and self.host else view

    def named(self, name: str | None) -> Membership | None:
        return next((member for member in self.members if member.view.me == name), None)

    def pick(self, name: str) -> None:
        self._active = self.named(name) or self._active
        self.on_update(Update())

    def add(self, member: Membership) -> None:
        self.members.append(member)
        self._stop_watching.append(member.watch(partial(self._on_guest_update, member)))
        self.on_update(Update())

    async def leave(self) -> None:
        for stop in self._stop_watching:
            stop()
        await asyncio.gather(*(member.leave() for member in self.members))

    def _on_guest_update(self, member: Membership, update: Update) -> None:
        if member.gone and member in self.members:
            self.members.remove(member)
            self._active = self.first if self._active is member else self._active
        # The first member's transcript already has all but this one's private chat with others.
        told = [other.view.me for other in self.members[: self._place(member)]]
        lines = tuple(
            line
            for line in update.lines
            if isinstance(line, Message) and line.private and not {line.sender, line.to} & {*told}
        )
        self.on_update(Update(lines=lines))

    def _place(self, member: Membership) -> int:
        return self.members.index(member) if member in self.members else len(self.members)
