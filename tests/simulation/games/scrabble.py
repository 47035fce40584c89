from collections import Counter

from msgspec import Struct
from msgspec.structs import astuple

from qtgames.games.scrabble.rules.events import FinalScoring
from qtgames.games.scrabble.rules.options import CHALLENGES
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import LANGUAGES, from_notation, to_notation
from qtgames.games.values import Phase, Sealed
from qtgames.session.codec import Decoder
from qtgames.session.vault import unseal
from qtgames.transports.p2p.peer import Tuple
from tests.simulation.clocks import clock_options
from tests.simulation.games.script import Script
from tests.simulation.timeline import require


class Scrabble(Script):
    def __init__(self, world):
        super().__init__(world)
        self._decode = Decoder(list[tuple[int, Tuple | None]], world.game)
        self._readers = {}
        """For each sealed rack ever announced, who may read it."""
        self._in_clear = set()
        self._revealed = False

    def options(self):
        judge, turn_s = self.rng.choice(("none", "none", "host")), self.rng.choice((0, 0, 10))
        return {"judge": judge, "turn_seconds": turn_s}

    def later_options(self):
        rng = self.rng
        return clock_options(rng) | {
            "language": rng.choice(LANGUAGES),
            "challenge": rng.choice(tuple(CHALLENGES)),
            "endless": rng.random() < 0.3,
        }

    def move(self, copy, person, key):
        rng, state = self.rng, copy.state
        seat = state.seat_of(key)
        if state.pending or state.takeback:
            return rng.choice(("accept", "accept", "decline"))
        if state.can_challenge(seat) and rng.random() < 0.4:
            self.world.count["challenges"] += 1
            return "challenge"
        sealed = None if seat is None else state.racks[seat]
        rack = from_notation(_open(sealed, person, copy.instance) or "") if sealed else None
        if not rack or rng.random() < 0.2:
            return rng.choice(("pass", "pass", "takeback", "takeback", "resign"))
        laid = state.board[7][7:].rstrip(".")
        if len(laid) == 8 or rng.random() < 0.3:
            return f"swap {to_notation(rack[:3])}"
        return f"8H {'.' * len(laid)}{to_notation(rack.replace('?', 'a')[: 1 if laid else 2])}"

    def _open(self, sealed, copy):
        reader = next((one for one in self.world.people if one.key == sealed.reader), None)
        return _open(sealed, reader, copy.instance) if reader else unseal(sealed, None)

    def check_position(self, copy):
        state = copy.state
        if state.phase is not Phase.PLAYING:
            self._revealed |= state.phase is Phase.OVER
            return
        racks = [from_notation(self._open(state.racks[seat], copy)) for seat in state.active]
        out = Counter(as_tiles(state.board) + "".join(racks))
        full = Counter(state.options.tiles.full)
        require(out <= full, f"tiles came from nowhere: {out - full}")
        require(out.total() + state.bag_count == full.total(), "the tiles do not add up")
        for seat, tiles in zip(state.active, racks, strict=True):
            player, sealed = state.players[seat], state.racks[seat]
            require(len(tiles) == state.counts[seat], f"the rack of {player.name} is miscounted")
            self._readers.setdefault(sealed, copy.host.key if player.bot else player.key)
            if len(tiles) == 7:
                self._in_clear.add(to_notation(tiles).encode())

    def check_housekeeping(self, before, after):
        old, new = before.state, after.state
        if old.phase is Phase.PLAYING and new.phase is Phase.PLAYING:
            for seat in new.active:
                player, was = old.players[seat], old.racks[seat]
                reader = after.member(was.reader)
                # Only a rack that was sealed for someone who has lost their seat may be redealt.
                if was.reader == player.key or (reader is not None and reader.seated):
                    kept = self._open(was, before) == self._open(new.racks[seat], after)
                    require(kept, f"the rack of {player.name} changed in a handover")

    def check_traffic(self, process, message):
        me = process.person
        if process.peer.referee is not None or process.refereed_until_s >= 0:
            return
        for other in self.world.people:
            for key in other.seat_keys(process.instance):
                require(key not in message, f"{me} was sent the seat key of {other}")
        if not self._revealed:
            require(not any(rack in message for rack in self._in_clear), f"{me} was sent a rack")
        for sealed in _secrets(self._decode(message)):
            if _open(sealed, me, process.instance) is not None:
                require(self._readers.get(sealed, me.key) == me.key, f"{me} can read a rack")
                require(sealed.reader, f"{me} was sent a rack in clear")


def _open(sealed, person, instance):
    opened = (unseal(sealed, key) for key in person.seat_keys(instance))
    return next((tiles for tiles in opened if tiles is not None), None)


def _secrets(value):
    """Every sealed value in a message, except in finished games, which show their racks."""
    if isinstance(value, Sealed):
        yield value
    elif isinstance(value, ScrabbleState) and value.phase is Phase.OVER:
        return
    elif isinstance(value, Struct | list | tuple) and not isinstance(value, FinalScoring):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _secrets(part)


SCRIPT = Scrabble
