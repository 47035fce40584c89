"""What people ask for. They act on what their own window shows, however stale that is."""

from msgspec import UNSET

from qtgames.games.values import RESIGN, Pace, Phase
from qtgames.session import actions
from qtgames.session.state import away


def act(world):
    rng = world.rng
    ready = [process for process in world.processes if process.awake and not process.joining]
    if not ready:
        return
    process = rng.choice(ready)
    if rng.random() < 0.8:
        process = next((p for p in rng.sample(ready, len(ready)) if _mover(world, p)), process)
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        process.ask(_wish(world, process))


def move(world):
    """Whoever may move does, and nobody gives up."""
    ready = [process for process in world.processes if not process.joining]
    for process in world.rng.sample(ready, len(ready)):
        if _mover(world, process):
            if (action := _move(world, process)).text != RESIGN:
                process.ask(action)
            return


def be_rude(world, people):
    """One of these presses every button, whether or not it is theirs to press."""
    rng = world.rng
    if ready := [person.process for person in people if person.process]:
        process = rng.choice(ready)
        copy, someone = process.copy, rng.choice(world.people).name
        absent = rng.choice([member.name for member in away(world.game, copy)] or [someone])
        wishes = [
            actions.GiveSeat(absent),
            actions.GiveSeat(absent, someone),
            actions.AddBot("easy", instead_of=absent),
            actions.Kick(absent),
            actions.Stop(),
            actions.Start(),
            actions.Sit(),
            actions.AddBot("easy"),
            actions.AllowChat(False),
            actions.Configure(world.options()),
            *(_move(world, process) for _ in range(3)),
        ]
        process.ask(rng.choice(wishes))


def _mover(world, process):
    """The member whom this person may move for now: themselves, or a bot that they drive."""
    copy, key = process.copy, process.person.key
    turn = world.game.summary(copy.state).turn if world.game.pace is Pace.TURNS else None
    mover = copy.named(turn) if turn else copy.member(key)
    if mover is None or (mover.key != key and not (mover.level and _hosts(process))):
        return None
    return mover


def _hosts(process):
    host = process.copy.host
    return host is not None and host.key == process.person.key


def _wish(world, process):
    rng, copy = world.rng, process.copy
    someone = rng.choice(world.people).name
    if (_hosts(process) or away(world.game, copy)) and (command := _command(world, copy, someone)):
        return command
    luck = rng.random()
    if luck < 0.08:
        return actions.Say("hello", rng.choice((None, someone)))
    if luck < 0.11:
        return actions.Sit()
    if luck < 0.13 and not process.version.older:
        return rng.choice((actions.Stand(), actions.Rematch()))
    return _move(world, process)


def _move(world, process):
    copy = process.copy
    mover = _mover(world, process)
    bot = mover.key if mover and mover.level else ""
    text = world.script.move(copy, process.person, bot or process.person.key)
    running_ms = process.replica.copy_at(process.now_s).running_ms if world.later else UNSET
    return actions.Move(text, copy.stamp, copy.seq, bot, running_ms)


def _command(world, copy, someone):
    rng, luck = world.rng, world.rng.random() * world.script.actions / 50
    if world.game.pace is Pace.TURNS:
        if copy.state.phase is not Phase.PLAYING and luck < 0.6:
            return actions.AddBot("easy") if luck < 0.1 else actions.Start()
        if (absent := away(world.game, copy)) and luck < 0.15:
            name = rng.choice(absent).name
            return rng.choice(
                (
                    actions.GiveSeat(name),
                    actions.GiveSeat(name, someone),
                    actions.AddBot("easy", instead_of=name),
                )
            )
        if copy.state.phase is Phase.PLAYING and 0.15 < luck < 0.17:
            return actions.Stop()
    if copy.held or luck < 0.005:
        return actions.Hold(not copy.held)
    return actions.Kick(someone) if luck < 0.03 else None
