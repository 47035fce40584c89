"""A deal that a test chooses, for a referee that runs in the same process."""

from msgspec.structs import replace

from qtgames.games.scrabble.rules import seating
from qtgames.games.scrabble.rules.racks import seal
from qtgames.games.scrabble.rules.tiles import without


def stack_the_deal(monkeypatch, *racks):
    """People play in the order of joining, and the first of them hold these tiles."""
    begin = seating.begin

    def stacked(state, table):
        dealt = replace(begin(state, table), players=tuple(table.seated))
        spare = without(state.options.tiles.full, "".join(racks))[::-1]
        hands = [*racks, *(spare[start::6][:7] for start in range(6))]
        sealed = (seal(table.vault, dealt, seat, hands[seat]) for seat in dealt.active)
        return replace(dealt, racks=tuple(sealed))

    monkeypatch.setattr(seating, "begin", stacked)
