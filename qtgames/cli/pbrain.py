"""``qtgames pbrain``: the Gomoku bot as a Gomocup engine, on standard input and output."""

import argparse
import sys
from collections.abc import Iterator
from random import Random
from typing import BinaryIO

from qtgames.games.gomoku.gomocup.pbrain import Brain
from qtgames.games.gomoku.gomocup.protocol import LONGEST_LINE


def run(arguments: argparse.Namespace) -> int:
    brain = Brain("hard", Random())
    for line in _lines(sys.stdin.buffer):
        answer = brain.hear(line)
        if brain.ended:
            break
        if answer is not None:
            sys.stdout.buffer.write(f"{answer}\n".encode())
            sys.stdout.buffer.flush()
    return 0


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each line, cut short if it is too long, whatever its bytes."""
    while line := stream.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line.decode("utf-8-sig", "replace")
