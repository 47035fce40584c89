"""What goes wrong. Each fault is undone after a while, and several may overlap."""

from itertools import product


def _victim(world):
    """The referee as often as not, since that is the loss that matters."""
    awake = [process for process in world.processes if process.awake]
    referees = [process for process in awake if process.peer.referee is not None]
    chosen = referees if referees and world.rng.random() < 0.6 else awake
    return world.rng.choice(chosen) if chosen else None


def _a_while_s(world):
    return world.rng.uniform(0.1, world.rng.choice((1.0, 4.0, 10.0)))


def _block(world, paths):
    world.block(paths)
    world.timeline.after(_a_while_s(world), world.unblock, paths)


def _sides(world):
    people = world.rng.sample(world.people, len(world.people))
    cut = world.rng.randrange(1, len(people))
    return people[:cut], people[cut:]


def partition(world):
    one, other = _sides(world)
    _block(world, [*product(one, other), *product(other, one)])


def one_sided_partition(world):
    _block(world, list(product(*_sides(world))))


def blocked_pair(world):
    one, other = world.rng.sample(world.people, 2)
    _block(world, [(one, other), (other, one)])


def lost_link(world):
    if (victim := _victim(world)) and victim.ends:
        end = world.rng.choice(list(victim.ends.values()))
        world.disturb((victim.person, end.far.process.person))
        end.lose_unsent()
        end.close()


def crash(world):
    if victim := _victim(world):
        silently = world.rng.random() < 0.4
        world.timeline.note(victim, "loses power" if silently else "is killed")
        victim.stop(abruptly=True, silently=silently)
        world.timeline.after(_a_while_s(world), world.start, victim.person)


def leave(world):
    if victim := _victim(world):
        world.timeline.note(victim, "leaves")
        victim.leave()
        world.timeline.after(_a_while_s(world), world.start, victim.person)


def sleep(world):
    if victim := _victim(world):
        world.timeline.note(victim, "sleeps")
        victim.awake = False
        paths = [(victim.person, person) for person in world.people]
        for_s = 120.0 if world.rng.random() < 0.03 else _a_while_s(world)
        world.disturb(*paths)
        world.timeline.after(for_s, world.disturb, *paths)
        world.timeline.after(for_s, victim.wake_up)


MIXES = (
    (crash,),
    (crash, leave, sleep),
    (partition, one_sided_partition, blocked_pair, lost_link),
    *[(partition, one_sided_partition, blocked_pair, lost_link, crash, leave, sleep)] * 3,
)
"""A seed draws its faults from one of these, since a rare path may need the others absent."""
