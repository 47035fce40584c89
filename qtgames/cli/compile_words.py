"""The hidden ``compile-words`` command: the process in which a host's word list is read."""

import gc
import signal
import sys
from argparse import Namespace

from qtgames.client.word_list_compiler import serve


def run(arguments: Namespace) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this.
    gc.disable()  # It makes millions of objects and no cycles, and then ends.
    serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
