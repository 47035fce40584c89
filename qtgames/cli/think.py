"""The hidden ``think`` command: the worker process in which bots choose their moves."""

import signal
import sys
from argparse import Namespace

from qtgames.client.bot_worker import serve
from qtgames.client.windows_job import end_children_with_this_process


def run(arguments: Namespace) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this.
    signal.signal(signal.SIGTERM, lambda *_frame: sys.exit())  # So that engines are stopped too.
    end_children_with_this_process()
    answers, sys.stdout = sys.stdout, sys.stderr  # A bot that prints must not garble an answer.
    serve(sys.stdin.buffer, answers.buffer)
    return 0
