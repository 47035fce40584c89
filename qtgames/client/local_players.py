"""The members who play at this screen: usually one, or several who take turns at it."""

import asyncio
from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial

from qtgames.client.membership import Membership
from qtgames.client.sources import SessionSource
from qtgames.client.transcript import Message
from qtgames.client.update import Update
from qtgames.client.view import View
from qtgames.transports.address import Address, invitation


class LocalPlayers:
    def __init__(self, source: SessionSource, first: Membership) -> None:
        self.source = source
        self.first = first
        """The table lasts as long as this membership does."""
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
    def acting_host(self) -> Membership:
        """Who makes the host's requests. If the host is elsewhere, the referee will say so."""
        return self.host or self.active

    @property
    def acting_decider(self) -> Membership:
        return self.decider or self.active

    @property
    def names(self) -> list[str]:
        return [member.view.me for member in self.members]

    @property
    def others(self) -> list[str]:
        """The people in the session who are not at this screen."""
        listed = self.active.copy.listed
        return [one.name for one in listed if one.level is None and not self.named(one.name)]

    @property
    def outage(self) -> str:
        """Why no peer can be reached. To the session itself, it looks as if they had all left."""
        return self.source.problem if self.first.traits.peer_to_peer else ""

    @property
    def view(self) -> View:
        view = self.active.view
        return replace(view, hosting=True) if self.shared and self.host else view

    def named(self, name: str | None) -> Membership | None:
        return next((member for member in self.members if member.view.me == name), None)

    def mover(self, move: str, hosts_moves: Container[str]) -> Membership:
        """``hosts_moves`` are the first words of those that are the host's in anyone's turn."""
        return self.acting_host if move.partition(" ")[0] in hosts_moves else self.active

    async def take_back(self) -> None:
        """On a shared screen it is the last mover who asks."""
        moves = self.first.game.moves(self.first.copy.state)
        await ((self.named(moves[-1].player) if moves else None) or self.active).play("takeback")

    async def join(self, player: str) -> Membership:
        """Another person's membership of this session, to ``add``."""
        return await (await self.source.ready()).join_beside(self.first, player)

    def invitation(self, address: Address) -> str:
        """``address`` is where a friend reaches this session."""
        return invitation(address, self.first.copy.name)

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
