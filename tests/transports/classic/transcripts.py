"""Playing a transcript to a protocol's end, whole or in pieces, with no socket and no clock.

A transcript has a step a line, or several joined by ``|``:

    < text    the other side sends this line; ``<<`` leaves out the line end
    > text    the next line that our end must have sent
    ! move    our player makes a move or a choice
    + 0.2     seconds pass
    .         the other side hangs up
    = text    our end has finished, for a reason that includes this text
"""

import re

from qtgames.games.squares import parse_square
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic.match import QUIT


class Rig:
    def __init__(self, end):
        self.end = end
        self.now_s = 0.0
        self.effects = []
        self._checked = 0
        self._settle()

    def remarks(self, kind):
        return [e.text for e in self.effects if isinstance(e, TransportNotice) and e.kind == kind]

    @property
    def states(self):
        return [effect for effect in self.effects if not isinstance(effect, TransportNotice)]

    @property
    def offered(self):
        return [choice.move for choice in self.end.prompt.choices]

    def feed(self, *pieces):
        for piece in pieces:
            self.end.receive(piece, self.now_s)
            self._settle()

    def wait(self, seconds):
        """Wakes the end only when it asks to be, as the real clock does."""
        until_s = self.now_s + seconds
        while (at_s := self.end.wake_s) is not None and at_s <= until_s:
            self.now_s = max(self.now_s, at_s)
            assert self.end.step(self.now_s), "it asked to be woken, and did nothing"
            self._settle()
        self.now_s = until_s

    def act(self, move):
        end, choices = self.end, {c.move: c for c in (QUIT, *self.end.prompt.choices)}
        if move in choices:
            end.choose(choices[move], self.now_s)
        elif move == "resign":
            assert end.playing and not end.why_not_resign
            end.resign(self.now_s)
        else:
            assert end.our_turn
            end.place(parse_square(move, end.state.size), self.now_s)
        self._settle()

    def run(self, transcript, cut=lambda data: [data]):
        ended = False
        for sign, text in steps(transcript):
            if sign == ">":
                assert self._unchecked()[:1] == [text]
                self._checked += 1
                continue
            assert self._unchecked() == []
            if sign in ("<", "<<"):
                self.feed(*filter(None, cut(encoded(sign, text))))
            elif sign == "!":
                self.act(text)
            elif sign == "+":
                self.wait(float(text))
            elif sign == ".":
                self.feed(b"")
            else:
                assert sign == "=" and text in self.end.outcome.reason
                ended = True
        assert self._unchecked() == []
        assert (self.end.outcome is not None) == ended
        return self

    def _unchecked(self):
        return self.remarks("sent")[self._checked :]

    def _settle(self):
        while self.end.step(self.now_s):
            pass
        self.effects += self.end.take_effects()


def steps(transcript):
    parts = (part.strip(" ") for part in re.split(r"[|\n]", transcript))
    return [part.partition(" ")[::2] for part in parts if part]


def encoded(sign, text):
    data = text.replace(r"\r", "\r").replace(r"\n", "\n").encode()
    return data + b"\n" if sign == "<" else data


def check(make, transcript):
    """The transcript holds, with the same effects, wherever its bytes are split."""
    whole = Rig(make()).run(transcript)
    longest = max((len(encoded(*step)) for step in steps(transcript) if "<" in step[0]), default=0)
    cuts = [lambda data, at=at: [data[:at], data[at:]] for at in range(1, longest)]
    for cut in (*cuts, lambda data: [bytes([byte]) for byte in data]):
        assert Rig(make()).run(transcript, cut).effects == whole.effects
    return whole
