"""Whom a mute or a removal holds for: the person under any name, and nobody who was beside them."""

import time
from collections.abc import Collection, Iterable

from qtgames.hosting.server.people import Person, Visitor, key_by_address, plain_name
from qtgames.storage.server_rules import Sanction

ADDRESS_CLOSED_S = 3_600
"""About a lesson, for which a private browser tab or a new home folder does not undo one."""
REMEMBERED = 2_000


def imposed(
    earlier: tuple[Sanction, ...], person: Person, visitors: Collection[Visitor]
) -> tuple[Sanction, ...]:
    """``earlier``, with one for this person."""
    others = lifted(earlier, person.key, person.name)[-REMEMBERED:]
    keys = person.key, key_by_address(person.source)
    # Those who have a sanction of their own are spared this one, so that each can be lifted alone.
    beside: list[Visitor | Sanction] = [*visitors, *others]
    spared = {plain_name(one.name): one.name for one in beside if one.key in keys and one.name}
    spared.pop(plain_name(person.name), None)
    there = [one for one in visitors if one.source == person.source]
    alone = there and not spared and all(one.account and one.key == person.key for one in there)
    until_s = int(time.time()) + ADDRESS_CLOSED_S if alone else 0
    return *others, Sanction(
        person.key, person.name, tuple(spared.values()), person.source, until_s
    )


def lifted(earlier: tuple[Sanction, ...], key: str, name: str) -> tuple[Sanction, ...]:
    return tuple(
        one for one in earlier if (one.key, plain_name(one.name)) != (key, plain_name(name))
    )


def holding(sanctions: Iterable[Sanction], key: str, name: str, source: str = "") -> list[Sanction]:
    """Someone who has yet to give a name may be one of the spared."""
    return [
        one
        for one in sanctions
        if key in (one.key, key_by_address(one.address))
        or (source == one.address and time.time() < one.address_until_s)
        if not (one.spared and plain_name(name) in ("", *map(plain_name, one.spared)))
    ]
