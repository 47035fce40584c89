"""``qtgames pbrain``: the Gomoku bot as a Gomocup engine, on standard input and output."""

import argparse
import sys
import threading
from collections.abc import Iterator
from queue import Queue
from random import Random
from typing import BinaryIO

from qtgames.games.gomoku.gomocup.pbrain import Brain
from qtgames.games.gomoku.gomocup.protocol import LONGEST_LINE

_MOST_UNHEARD = 1_000


def run(arguments: argparse.Namespace) -> int:
    brain = Brain("hard", Random())
    unheard: Queue[str] = Queue(_MOST_UNHEARD)
    threading.Thread(target=_listen, args=(brain, unheard), daemon=True).start()
    while not brain.ended:
        if (answer := brain.hear(unheard.get())) is not None:
            sys.stdout.buffer.write(f"{answer}\n".encode())
            sys.stdout.buffer.flush()
    return 0


def _listen(brain: Brain, unheard: Queue[str]) -> None:
    """Read ahead, so that a line can stop a search. The last line is always END."""
    try:
        # Python aborts if, as it exits, a thread is waiting inside ``sys.stdin`` itself.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for line in _lines(stream):
                brain.overhear(line)
                unheard.put(line)
    finally:
        unheard.put("END")


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each line, cut short if it is too long, whatever its bytes."""
    while line := stream.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line.decode("utf-8-sig", "replace")
