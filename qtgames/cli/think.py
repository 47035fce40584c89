"""The hidden ``think`` command: the worker process in which bots choose their moves."""

import os
import signal
import sys
from argparse import Namespace
from typing import IO

from qtgames.client.bot_worker import serve
from qtgames.common.programs.windows_job import end_children_with_this_process


def run(arguments: Namespace) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this.
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_frame: sys.exit())  # So that engines are stopped too.
    end_children_with_this_process()
    with _private_output() as answers:
        serve(sys.stdin.buffer, answers)
    return 0


def _private_output() -> IO[bytes]:
    """Standard output, which a bot, or a program that it starts, can then not garble or hold."""
    shared = sys.stdout.fileno()
    private = os.fdopen(os.dup(shared), "wb")
    os.dup2(sys.stderr.fileno() if sys.stderr else os.open(os.devnull, os.O_WRONLY), shared)
    sys.stdout = sys.stderr
    return private
