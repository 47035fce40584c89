"""A member of any number of sessions, on whichever qtgames it finds. ``players.py`` drives it.

Each line of input is a command: ``{"do": NAME, "with": {ARGUMENTS}}``. It is answered with a line
that has ``result`` or ``error``. Lines with ``seat``, ``view`` and ``chat`` come whenever a
session changes. The program leaves its sessions and ends when its input does.

It uses only the public interface, except in ``Released``.
"""

import asyncio
import json
import sys
from contextlib import AsyncExitStack

import qtgames

VIEW_FIELDS = (
    *("seq", "game", "options", "board", "status", "last_move", "me", "host", "members", "seats"),
    *("turn", "over", "paused", "winners", "winner", "scores", "rack", "positions"),
)


def send(**line):
    print(json.dumps(line), flush=True)


class Member:
    def __init__(self, lifetime):
        self.sessions, self._stacks = {}, {}
        self._lifetime, self._nearby = lifetime, {}

    async def imported(self):
        """The file of every module of qtgames that has been imported."""
        modules = [one for name, one in sys.modules.items() if name.split(".")[0] == "qtgames"]
        return [module.__file__ for module in modules]

    async def sessions_at(self, address):
        async with qtgames.connect(address, name="Visitor") as lobby:
            return [listing.name for listing in await lobby.sessions()]

    async def unfinished(self, address):
        async with qtgames.connect(address, name="Visitor") as lobby:
            games = await lobby.unfinished()
        return [[one.name, one.game, sorted(one.players), one.secure] for one in games]

    async def enter(self, seat, how, address, player, name, more):
        async with AsyncExitStack() as stack:
            lobby = await self._lobby(stack, address, player)
            self.sessions[seat] = await getattr(self, f"_{how}")(lobby, name, **more)
            stack.push_async_callback(self.sessions[seat].leave)
            stack.callback(asyncio.create_task(self._follow(seat)).cancel)
            self._stacks[seat] = stack.pop_all()
        self._report(seat)

    async def call(self, seat, method, arguments):
        try:
            await getattr(self.sessions[seat], method)(*arguments)
        finally:
            self._report(seat)

    async def leave(self, seat):
        await self._stacks.pop(seat).aclose()

    async def leave_all(self):
        await asyncio.gather(*map(self.leave, list(self._stacks)))

    async def _lobby(self, stack, address, player):
        """A nearby lobby is kept, since each new one waits for answers. A server may go away."""
        if address != "p2p":
            return await stack.enter_async_context(qtgames.connect(address, name=player))
        if player not in self._nearby:
            opening = qtgames.connect(address, name=player)
            self._nearby[player] = await self._lifetime.enter_async_context(opening)
        return self._nearby[player]

    async def _create(self, lobby, name, **more):
        return await lobby.create(name, **more)

    async def _join(self, lobby, name, **more):
        # On a busy machine, the three seconds for which ``join`` looks may not be enough.
        async for listings in lobby.changes():
            if any(listing.name == name for listing in listings):
                break
        return await lobby.join(name, **more)

    async def _resume(self, lobby, name, **more):
        (game,) = (one for one in await lobby.unfinished() if one.name == name)
        return await lobby.resume(game, **more)

    async def _follow(self, seat):
        try:
            async for _view in self.sessions[seat].views():
                self._report(seat)
        except qtgames.Error as error:
            send(seat=seat, ended=_described(error))

    def _report(self, seat):
        session = self.sessions[seat]
        view = {field: getattr(session.view, field) for field in VIEW_FIELDS}
        chat = [[line.sender, line.text, line.private] for line in session.messages]
        send(seat=seat, view=view, chat=chat)


class Released(Member):
    """What only the release's windows could do or know. Its private names can no longer change."""

    async def is_referee(self, seat):
        return self.sessions[seat]._membership._channel._peer.referee is not None

    async def settings(self, changes):
        from qtgames.storage.settings import update_settings

        return update_settings(lambda settings: settings._replace(**changes))._asdict()

    async def _resume(self, lobby, name, password):
        from qtgames.storage import history

        (saved,) = (one.saved for one in history.unfinished() if one.saved.copy.name == name)
        return qtgames.Session(await lobby._venue.resume(saved, password=password))


def _described(error):
    public = next(kind for kind in type(error).__mro__ if kind.__name__ in qtgames.__all__)
    return [public.__name__, str(error)]


async def main(version):
    async with AsyncExitStack() as lifetime:
        member = (Released if version == "old" else Member)(lifetime)
        while line := await asyncio.to_thread(sys.stdin.readline):
            command = json.loads(line)
            try:
                send(result=await getattr(member, command["do"])(**command["with"]))
            except qtgames.Error as error:
                send(error=_described(error))
        await member.leave_all()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
