"""People who play Scrabble at real windows, with the mouse and the keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from qtgames.games.attachments import no_attachments
from qtgames.games.scrabble.bot.ranking import play_finder
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import from_notation
from qtgames.games.squares import parse_square
from tests.ui.people import LEFT

Key = Qt.Key
SHIFT = Qt.KeyboardModifier.ShiftModifier
PLAIN = Qt.KeyboardModifier.NoModifier


class Player:
    """A ``Person``, with what they do at a Scrabble board."""

    def __init__(self, people, person):
        self.person, self.until = person, people.until

    def __getattr__(self, name):
        return getattr(self.person, name)

    @property
    def board(self):
        return self.table.board

    @property
    def state(self):
        return self.view.state

    @property
    def rack(self):
        """As it is drawn, left to right: a space for a gap, # for the back of a tile."""
        layout, pieces = self._drawn()
        faces = {layout.slot_near(place.center()): face.letter or "#" for face, place in pieces}
        return "".join(faces.get(slot, " ") for slot in range(7)).rstrip()

    def tiles(self, look):
        """The tiles that are drawn on the board in this look, by square."""
        layout, pieces = self._drawn()
        squares = ((layout.board.square_at(place.center()), face) for face, place in pieces)
        return {str(at): face.letter for at, face in squares if at and face.look.name == look}

    @property
    def draft(self):
        return self.tiles("DRAFT")

    @property
    def breakdown(self):
        return self.board.side.breakdown.breakdown

    def _drawn(self):
        layout = self.board.canvas.layout_now()
        return layout, self.board.canvas.pieces(layout).values()

    def point(self, place):
        """A square by name, a slot by number, or a point."""
        layout = self.board.canvas.layout_now()
        if isinstance(place, QPoint):
            return place
        if isinstance(place, int):
            return layout.slot(place).center().toPoint()
        return layout.board.rect(parse_square(str(place), 15)).center().toPoint()

    def tap(self, place, button=LEFT):
        QTest.mouseClick(self.board.canvas, button, pos=self.point(place))

    def lift(self, start, end):
        QTest.mousePress(self.board.canvas, LEFT, pos=self.point(start))
        QTest.mouseMove(self.board.canvas, self.point(end))

    def drop(self, end):
        QTest.mouseRelease(self.board.canvas, LEFT, pos=self.point(end))

    def drag(self, start, end):
        self.lift(start, end)
        self.drop(end)

    def keys(self, *keys):
        """To whatever has the focus. Capitals are typed with Shift."""
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                held = SHIFT if isinstance(one, str) and one.isupper() else PLAIN
                QTest.keyClick(self.table.focusWidget(), one, held)

    def name_blank(self, letter):
        self.press(letter.upper(), self.dialog())
        self.until(lambda: "?" not in self.draft.values())

    def drag_out(self, draft):
        for square, letter in draft.items():
            self.drag(self.rack.index(as_tiles(letter)), square)
            if letter.islower():
                self.name_blank(letter)

    def type_out(self, draft):
        squares = sorted(draft)
        self.keys(Key.Key_Escape, Key.Key_Escape)
        self.tap(squares[0])
        if squares[0].row != squares[-1].row:
            self.tap(squares[0])
        self.keys("".join(draft[square] for square in squares).swapcase())

    def play(self, square, word):
        """Type across from this square, press Enter and wait for the turn to be taken."""
        turns = len(self.state.turns)
        self.tap(square)
        self.keys(word, Key.Key_Return)
        self.until(lambda: len(self.state.turns) > turns)

    def pass_turn(self, answer="Change Tiles"):
        asks = self.board.editor.pass_warning
        self.press("Pass", self.table)
        return self.answer(answer) if asks else ""

    def best(self):
        """The draft that uses the most tiles, or None."""
        options = self.state.options
        finder = play_finder(options, options.words(no_attachments))
        plays = finder.all_plays(self.state.board, from_notation(self.view.rack))
        return (
            max(plays, key=lambda play: (len(play.squares), play.points)).draft if plays else None
        )

    def configure(self, **changes):
        self.choose("Options", self.table)
        dialog = self.dialog()
        if not all(dialog.findChild(object, name) for name in changes):
            self.press("More", dialog)
        for name, value in changes.items():
            field = dialog.findChild(object, name)
            if isinstance(value, str):
                field.setCurrentIndex(field.findData(value))
            else:
                field.setValue(value)
        self.press("OK", dialog)
        self.until(lambda: changes.items() <= self.view.options.items())


def gather(people, *names, address="p2p"):
    return [Player(people, one) for one in people.seated("scrabble", *names, address=address)]


def start(people, players):
    players[0].press("Start", players[0].table)
    people.until(lambda: all(player.view.turn for player in players))
    return players
