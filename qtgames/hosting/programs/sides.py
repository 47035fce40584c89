"""Giving a program that can play only one side that side, where its opponent can take the other."""

from collections.abc import Mapping

from qtgames.hosting.programs.program import Program
from qtgames.tournament import changes
from qtgames.tournament.state import Tournament


def with_playable_sides(
    tournament: Tournament, programs: Mapping[str, Program | None]
) -> Tournament:
    """For a round that has just been paired. A person has no program."""
    for slot, pairing in tournament.unplayed().items():
        opens = [program.opens if program else None for program in map(programs.get, pairing.names)]
        if opens in ([False, None], [None, True], [False, True]):
            tournament = changes.swap_sides(tournament, slot)
    return tournament
