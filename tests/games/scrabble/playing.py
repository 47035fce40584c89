"""A game of Scrabble whose racks a test can set and see."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from qtgames.games.options import changed_options
from qtgames.games.scrabble.bot.player import ScrabbleBot
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.racks import seal
from qtgames.games.scrabble.rules.tiles import as_tiles, without
from qtgames.games.scrabble.tile_sets import from_notation, to_notation
from qtgames.games.squares import Square
from qtgames.games.values import PADDING
from tests.games.table import Play


class Scrabble(Play):
    """Begins at once, in the order given. The first player is the host."""

    def __init__(self, *players, **options):
        super().__init__(GAME, *players, **options)
        self.begin()
        self.seat(*self.seated)

    def seat(self, *players):
        racks = (GAME.rack(self.state, player.key) for player in players)
        self.become(replace(self.state, players=players, racks=tuple(racks)))

    @property
    def racks(self):
        return [
            from_notation(r.box.decode().rstrip(PADDING)) if r else "" for r in self.state.racks
        ]

    @property
    def mover(self):
        return self.state.players[self.state.turn].name

    def bot(self, level):
        bot = ScrabbleBot(level, Random(0))
        bot.attachments = self.attachments.get
        return bot

    def asked(self, name):
        """What the bot in this player's seat is given."""
        key = self.player(name).key
        return self.state, key, to_notation(self.racks[self.state.seat_of(key)])

    def deal(self, *wanted):
        """Give the first seats these tiles, and fill every rack up from what is left."""
        spare = self.state.unseen("".join(wanted)).replace("?", "")
        racks = []
        for seat in range(len(self.state.players)):
            tiles = wanted[seat] if seat < len(wanted) else ""
            tiles += "".join(self.rng.sample(spare, self.state.counts[seat] - len(tiles)))
            spare = without(spare, tiles[len(wanted[seat]) if seat < len(wanted) else 0 :])
            racks.append(seal(self.vault, self.state, seat, tiles) if tiles else None)
        self.become(replace(self.state, racks=tuple(racks)))

    def lay(self, *plays):
        """Each play in turn, by a mover who is first handed the tiles."""
        for play in plays:
            self.deal(*[""] * self.state.turn, as_tiles(from_notation(play.split()[1])))
            self.move(self.mover, play)

    def dump(self, count=7):
        """Lay the mover's tiles on the next squares of a snake that grows from the centre."""
        free = [square for square in SNAKE if self.board[square.row][square.column] == "."]
        run = [free[0]]
        across = len(free) > 1 and free[1].row == free[0].row
        for square in free[1:count]:
            if (square.row != free[0].row) if across else (square.column != free[0].column):
                break
            run.append(square)
        rack = self.racks[self.state.turn].replace("?", "e")
        self.move(self.mover, write_play(self.board, dict(zip(run, rack, strict=False))))

    def configure(self, **changes):
        options = changed_options(self.state.options, changes)
        self.become(GAME.configure(self.state, options, self.table))

    def hand_over(self, name, successor):
        old = self.player(name)
        self.seated = [successor if player == old else player for player in self.seated]
        players = (successor if player == old else player for player in self.state.players)
        self.become(replace(self.state, players=tuple(players)))
        self.reseat()

    def unseat(self, name):
        self.seated.remove(self.player(name))
        self.reseat()

    def check_tiles(self):
        held = as_tiles(self.board) + "".join(self.racks)
        assert not Counter(held) - Counter(self.state.options.tiles.full)
        assert len(held) + self.state.bag_count == len(self.state.options.tiles.full)
        assert tuple(map(len, self.racks)) == self.state.counts


SNAKE = [
    Square(column, row)
    for row, columns in [
        (7, range(7, 15)),
        *((row, range(14, -1, -1) if row % 2 == 0 else range(15)) for row in range(8, 15)),
    ]
    for column in columns
]
