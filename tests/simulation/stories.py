"""What happens in a seed, between the gathering and the final check that all agree."""

from itertools import combinations, product

from msgspec.structs import replace

from qtgames.games.values import Phase
from qtgames.session import actions
from tests.simulation import faults, habits
from tests.simulation.process import Process
from tests.simulation.timeline import require

_NOTICED_S = 8.0
"""By when every member has noticed a silence, and has a referee again."""


def chaos(world):
    """Faults of every kind at any moment, with sessions of one name made apart."""
    rng, timeline, script = world.rng, world.timeline, world.script
    world.start(world.people[0])
    if rng.random() < 0.2:
        world.start(world.people[1], create=True)
    for person in world.people[1:]:
        timeline.after(rng.uniform(0, 1.5), world.start, person)
    if not world.mixed and rng.random() < 0.3:
        world.count["firewall"] += 1
        world.network.firewalled.update(person for person in world.people if rng.random() < 0.5)
    mix = rng.choice(faults.MIXES)
    for _ in range(rng.randint(1, 8)):
        timeline.after(rng.uniform(1, script.play_s), world.suffer, rng.choice(mix))
    _act(world, script.actions, script.play_s, habits.act)
    timeline.run(script.play_s)


def split(world):
    """Promise 9. The table is parted for a good while, and the other sides do their worst."""
    rng, timeline = world.rng, world.timeline
    agreed = _gather(world)
    playing = agreed.state.phase is Phase.PLAYING
    keys = {player.key for player in world.game.playing(agreed.state)}
    seats = [m.key for m in agreed.seated if m.level is None and (m.key in keys or not playing)]
    side_of = {person: rng.randrange(rng.choice((2, 2, 3))) for person in world.people}
    if rng.random() < 0.3:  # It is often the host too, and has the most that it can do.
        side_of = {person: int(person.process.peer.referee is not None) for person in world.people}
    if world.mixed:  # The promise is only for a table of newer members.
        side_of = {person: int(person.version.older) for person in world.people}
    table = _side_with_the_table(side_of, seats)
    if world.mixed and any(person.version.older for person in table):
        return
    others = [person for person in world.people if person not in table]
    paths = [(a, b) for a, b in product(world.people, repeat=2) if side_of[a] != side_of[b]]
    processes = [person.process for person in table]

    _act(world, rng.choice((0, 3)), world.network.usual_delay_s, habits.move)
    timeline.run(rng.uniform(0, 2 * world.network.usual_delay_s))
    world.block(paths)
    quiet_s = 0.0 if playing and not world.mixed else _NOTICED_S
    for _ in range(rng.choice((0, 2, 12))):
        timeline.after(rng.uniform(quiet_s, 14), habits.be_rude, world, others)
    # A referee is the one who can act before anyone has noticed the silence.
    hasty = [person for person in others if person.process.peer.referee and not quiet_s]
    for person in hasty:
        kick = actions.Kick(rng.choice(world.people).name)
        for action in rng.choice(((), (actions.Stop(),), (kick,), (kick, actions.Stop()))):
            timeline.after(rng.uniform(0, 3.5), person.process.ask, action)
    for _ in range(rng.choice((0, 3))):
        timeline.after(rng.uniform(0, 3.5), habits.be_rude, world, hasty)
    for _ in range(rng.choice((0, 12))):
        timeline.after(rng.uniform(_NOTICED_S, 14), habits.be_rude, world, table)
    timeline.run(17)
    for process in (person.process for person in others):
        if process and not process.version.older and process.copy.instance == agreed.instance:
            told = process.replica.cut_off or process.copy.state.phase is not Phase.PLAYING
            resigned = world.game.playing(process.copy.state) != world.game.playing(agreed.state)
            require(
                told or resigned or not seats,
                f"promise 9: {process} is not told that it is cut off",
            )
    held = {process: process.copy for process in processes if process.alive}
    world.unblock(paths)
    timeline.run(_NOTICED_S)
    for process, before in held.items() if seats else ():
        if world.mixed and (not playing or before.state.phase is not Phase.PLAYING):
            continue  # Against version 1, only a game that is under way can be protected.
        world.count["tables kept"] += 1
        _require_table_kept(world, process, agreed, before)


def _side_with_the_table(side_of, seats):
    for side in set(side_of.values()):
        keys = {person.key for person in side_of if side_of[person] == side}
        here = len(keys.intersection(seats))
        if 2 * here > len(seats) or (seats and 2 * here == len(seats) and seats[0] in keys):
            return [person for person in side_of if side_of[person] == side]
    return []


def _require_table_kept(world, process, agreed, before):
    witness, person, after = world.witness, process.person, process.copy
    require(process.alive, f"promise 9: {person} was sent away from the table")
    if before.instance != agreed.instance:  # It gave up the table by its own commands.
        own = [witness.causes.get(stamp) for stamp in witness.path(before.stamp)]
        require(any(own[: before.stamp.changes - agreed.stamp.changes]), "promise 9: it branched")
        return
    # The table may have to leave the instance to a version 1 referee.
    require(
        world.mixed or after.instance == before.instance,
        f"promise 9: {person} was taken off to another game",
    )
    require(after.kicked == before.kicked, "promise 9: the table lost a member")
    ours, now = set(witness.path(before.stamp)), set(witness.path(after.stamp))
    lost = [witness.causes[stamp] for stamp in ours - now if stamp in witness.causes]
    require(not lost or before.state == after.state, f"promise 9: the table lost {lost}")
    imposed = [witness.causes[stamp] for stamp in now - ours if stamp in witness.causes]
    # Moves that were under way may still arrive, and so may resignations.
    allowed = all(isinstance(action, actions.Move | actions.Start) for action in imposed)
    require(
        allowed or before.state == after.state, f"promise 9: the table was made to take {imposed}"
    )
    playing = [player.key for player in world.game.playing(before.state)]
    resigned = before.state.phase is Phase.PLAYING and person.key not in playing
    if not imposed and before.member(person.key).seated and not resigned:
        require(after.member(person.key).seated, f"promise 9: {person} lost their seat")
        if after.state.number == before.state.number and after.state.phase is Phase.PLAYING:
            same = witness.racks(person, before) == witness.racks(person, after)
            require(same, f"promise 9: {person} lost their rack")


def rivals(world):
    """Promise 10. Two sides of one instance each have reason to think that they have the table."""
    rng, timeline = world.rng, world.timeline
    _gather(world)
    for process in world.processes:
        process.ask(actions.Stop())
    timeline.run(2)
    for process in world.processes:
        process.leave()
    timeline.run(1)
    # Each goes on from what they last saw, with nobody to say who else was seated.
    copy = replace(rng.choice(list(world.people[0].history.values())), members=(), taken={})
    people = rng.sample(world.people, len(world.people))
    cut = rng.randrange(1, len(people))
    paths = [*product(people[:cut], people[cut:]), *product(people[cut:], people[:cut])]
    world.block(paths)
    for person in people:
        person.history.clear()
        person.process = Process(world, person, copy)
    timeline.run(4)
    for action in actions.AddBot("easy"), actions.Start():
        for process in world.processes:
            process.ask(action)
    _act(world, 20, 3, habits.move)
    timeline.run(4)
    world.unblock(paths)


def chain(world):
    """Promise 12. Only the pairs along a tree can link, some of them one way only."""
    rng, people = world.rng, world.rng.sample(world.people, len(world.people))
    _gather(world)
    links = {frozenset((person, rng.choice(people[:n]))) for n, person in enumerate(people) if n}
    for person in people:
        if rng.random() < 0.5 and not any(
            frozenset((person, other)) in links for other in world.network.firewalled
        ):
            world.network.firewalled.add(person)
    apart = [pair for pair in combinations(people, 2) if frozenset(pair) not in links]
    paths = [*apart, *(pair[::-1] for pair in apart)]
    world.block(paths)
    world.suffer(faults.partition, habits.move)
    world.timeline.run(25)
    for process in world.processes:
        here = {m.key for m in process.copy.members if m.present and m.level is None}
        joined = process.replica.in_step and here == {person.key for person in people}
        require(joined, f"promise 12: {process} is not playing with everyone")
    _act(world, 10, 2, habits.move)
    world.timeline.run(8)
    require(not any(p.unanswered for p in world.processes), "promise 12: a move went unanswered")
    world.count["chains"] += bool(apart)
    world.unblock(paths)


def blackout(world):
    """Promise 13. Everyone is killed at once, and presses Continue in their own time."""
    rng, timeline = world.rng, world.timeline
    _gather(world)
    world.witness.confirmed.clear()
    for _ in range(12):
        timeline.after(rng.uniform(0, 0.5), habits.move, world)
    timeline.run(rng.uniform(0.3, 0.6))
    shown = [process.copy for process in world.processes]
    for process in world.processes:
        process.stop(abruptly=True, silently=True)
    if not any(map(world.continuable, world.people)):
        return  # A finished game is in the history, and there is nothing to continue.
    timeline.note("the power fails")
    # Only players have a game under Continue, and the others join one who does.
    for person in sorted(world.people, key=lambda one: not world.continuable(one)):
        world.start(person)
        timeline.run(rng.uniform(0, 2))
    timeline.run(_NOTICED_S)
    for process in world.processes:
        if process.copy.started_ms == shown[0].started_ms:
            world.count["blackouts"] += 1
            world.witness.require_confirmed_moves(process.copy)


def continue_what_was_set_aside(world):
    """Promise 10. The players of a game that lost a meeting take it up again."""
    owner, kept = world.rng.choice(world.witness.set_aside)
    keys = {player.key for player in world.game.playing(kept.state) if not player.bot}
    players = [person for person in world.people if person.key in keys]
    if owner not in players or owner.history.get(kept.instance) is not kept:
        return
    racks = [world.witness.racks(person, kept) for person in players]
    for process in world.processes:
        process.stop()
    world.timeline.run(1.0)
    for person in sorted(players, key=lambda person: person is not owner):
        world.open(person, kept.instance)
    world.timeline.run(4.0)
    for person, rack in zip(players, racks, strict=True):
        copy = person.process and person.process.copy
        back = copy and world.witness.descends(copy.stamp, kept.stamp)
        require(back, f"promise 10: {person} cannot continue the game that was set aside")
        if world.game.moves(copy.state) == world.game.moves(kept.state) and rack is not None:
            require(
                world.witness.racks(person, copy) == rack, f"promise 10: {person} lost the rack"
            )
    world.count["games continued"] += 1


def _gather(world):
    """Until all is calm, usually with a game under way. Returns the copy that all have."""
    for person in world.people:
        world.start(person)
        world.timeline.run(world.rng.uniform(0, 0.5))
    world.timeline.run(5)
    if world.rng.random() < 0.9:
        host = next(p for p in world.processes if p.person.key == p.copy.host.key)
        if world.rng.random() < 0.3:
            host.ask(actions.AddBot("easy"))
        host.ask(actions.Start())
    _act(world, world.rng.choice((0, 10)), 2, habits.move)
    world.timeline.run(4)
    return world.processes[0].copy


def _act(world, times, within_s, habit):
    for _ in range(times):
        world.timeline.after(world.rng.uniform(0, within_s), habit, world)


FOR_TURNS = (chaos, chaos, chaos, chaos, split, split, split, rivals, chain, blackout)
