"""Changes to the whole table: dealing, stopping, changing seats, saving and loading."""

from functools import reduce

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.challenge import with_lost_turns
from qtgames.games.scrabble.rules.configuring import check_language
from qtgames.games.scrabble.rules.ending import moved, overtime
from qtgames.games.scrabble.rules.events import apply, next_turn
from qtgames.games.scrabble.rules.racks import (
    in_clear,
    read,
    read_all,
    reveal,
    seal,
    shuffled_bag,
    surplus,
    try_to_seal,
)
from qtgames.games.scrabble.rules.score_sheet import Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.games.scrabble.tile_sets import listed
from qtgames.games.values import Phase, RefereeContext, Sealed


def begin(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    if state.phase is Phase.PLAYING:
        raise Refused(_("A game is already in progress."))
    seated = table.seated[: state.options.max_players]
    if not seated:
        raise Refused(_("Scrabble needs at least one player."))
    players = table.rng.sample(seated, len(seated))
    bag = shuffled_bag(ScrabbleState(options=state.options), (), table.rng)
    new = ScrabbleState(
        options=state.options,
        phase=Phase.PLAYING,
        players=tuple(players),
        number=state.number + 1,
        racks=(None,) * len(players),
    )
    dealt = (bag[seat * RACK_SIZE :][:RACK_SIZE] for seat in new.active)
    racks = (seal(table.vault, new, seat, tiles, Refused) for seat, tiles in enumerate(dealt))
    return replace(new, racks=tuple(racks))


def stop(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    """The racks stay sealed, since an earlier save may be played on, unless this is how it ends."""
    if state.phase is not Phase.PLAYING:
        raise Refused(_("No game is in progress."))
    turns = (*state.turns, *overtime(state))
    state = replace(
        next_turn(state), phase=Phase.OVER, ending="stopped", turns=turns, accepted=UNSET
    )
    return export(state, table) if state.options.endless else state


def reseat(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    if state.phase is not Phase.PLAYING:
        return state
    seated = {player.key for player in table.seated}
    for seat in state.active:
        if state.players[seat].key not in seated and state.phase is Phase.PLAYING:
            left = moved(state, table.vault, Turn(seat, "left"), None)
            state = reduce(apply, with_lost_turns(state, table, left), state)
    if state.takeback and any(state.players[seat].bot for seat in state.takeback.waiting):
        state = replace(state, takeback=None)
    return _redeal(_reseal(state, table), table)


def _misaddressed(state: ScrabbleState, table: RefereeContext) -> dict[int, Sealed]:
    return {
        seat: rack
        for seat in state.active
        if (rack := state.racks[seat]) and rack.reader != table.vault.reader(state.players[seat])
    }


def _reseal(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    racks = list(state.racks)
    for seat, rack in _misaddressed(state, table).items():
        if (tiles := read(table.vault, rack)) is not None:
            racks[seat] = try_to_seal(table.vault, state, seat, tiles) or rack
    return state if tuple(racks) == state.racks else replace(state, racks=tuple(racks))


def _redeal(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    """Replace the racks that nobody left can read, once the bag is known but for them."""
    readers = {table.host, *(state.players[seat].key for seat in state.active)}
    held = {seat: read(table.vault, state.racks[seat]) for seat in state.active}
    lost = [seat for seat, tiles in held.items() if tiles is None]
    orphans = {s for s, rack in _misaddressed(state, table).items() if rack.reader not in readers}
    if table.paused or not lost or not orphans.issuperset(lost):
        return state
    bag = shuffled_bag(state, filter(None, held.values()), table.rng)
    racks = list(state.racks)
    for seat in lost:
        tiles, bag = bag[: state.counts[seat]], bag[state.counts[seat] :]
        racks[seat] = try_to_seal(table.vault, state, seat, tiles)
        if racks[seat] is None:
            return state
    if state.turn in lost:
        state = next_turn(state)
    return replace(state, racks=tuple(racks), takeback=None, redeals=state.redeals + 1)


def export(state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    if state.phase is Phase.PLAYING:
        read_all(state, table.vault, Refused)

    def opened(rack: Sealed | None) -> Sealed | None:
        shown = reveal(table.vault, rack)
        return None if in_clear(shown) is None else shown

    return replace(
        state,
        racks=tuple(map(opened, state.racks)),
        turns=tuple(replace(turn, rack=opened(turn.rack)) for turn in state.turns),
    )


def restore(state: ScrabbleState, saved: ScrabbleState, table: RefereeContext) -> ScrabbleState:
    check_language(saved.options)
    _check_tiles(saved)
    saved = replace(saved, number=state.number + 1, takeback=None)
    if saved.ending not in (None, "stopped"):
        return saved

    def closed(seat: int, rack: Sealed | None) -> Sealed | None:
        tiles = in_clear(rack)
        return None if tiles is None else try_to_seal(table.vault, saved, seat, tiles)

    racks: list[Sealed | None] = [None] * len(saved.players)
    for seat in saved.active:
        if saved.phase is Phase.PLAYING:
            tiles = in_clear(saved.racks[seat]) or ""
            racks[seat] = seal(table.vault, saved, seat, tiles, Refused)
        else:
            racks[seat] = closed(seat, saved.racks[seat])
    turns = (replace(turn, rack=closed(turn.seat, turn.rack)) for turn in saved.turns)
    return replace(saved, racks=tuple(racks), turns=tuple(turns))


def _check_tiles(saved: ScrabbleState) -> None:
    racks = {seat: in_clear(saved.racks[seat]) or "" for seat in saved.active}
    for seat, tiles in racks.items():
        stuck = not (tiles or saved.options.endless or saved.open_play)
        if saved.phase is Phase.PLAYING and (stuck or len(tiles) != saved.counts[seat]):
            raise Refused(
                _("The saved game is damaged: the rack of {name} does not fit the turns.").format(
                    name=saved.players[seat].name
                )
            )
    if extra := surplus(saved, racks.values()):
        raise Refused(
            _("The saved game is damaged: it has too many of these tiles: {tiles}.").format(
                tiles=listed(dict.fromkeys(extra))
            )
        )
