"""The audio device, through miniaudio. Opening and closing it can block."""

import os
import sys
from array import array
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager

from qtgames.ui.sounds.synthesis import SAMPLE_RATE

_BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "SNDIO", "AUDIO4", "PULSEAUDIO", "ALSA")
"""Left to itself, miniaudio would also start JACK, and would end by playing to nothing."""
_PERIOD_MS = 40
_MOST_WAITING = 2


class Playlist:
    """Sounds one after another, so that none is cut short or made louder by another."""

    def __init__(self) -> None:
        self._waiting: deque[array[int]] = deque(maxlen=_MOST_WAITING)

    def add(self, sound: "array[int]") -> None:
        self._waiting.append(sound)

    def stream(self) -> Generator[bytes, int, None]:
        """Is sent a number of frames, on the device's thread. What it leaves out is silence."""
        rest = array("h")
        frames = yield b""
        while True:
            if not rest and self._waiting:
                rest = self._waiting.popleft()
            piece, rest = rest[:frames], rest[frames:]
            frames = yield piece.tobytes()


@contextmanager
def opened(*, null: bool) -> Iterator[Playlist]:
    """``null`` is miniaudio's device that keeps time and makes no noise."""
    import miniaudio

    backends = [miniaudio.Backend[name] for name in (("NULL",) if null else _BACKENDS)]
    playlist = Playlist()
    stream = playlist.stream()
    next(stream)
    # Made in two steps, so that one which fails to open is closed here too. Otherwise the garbage
    # collector would do that, on Qt's thread, where it could block or shut down Windows' COM.
    device = miniaudio.PlaybackDevice.__new__(miniaudio.PlaybackDevice)
    try:
        with _without_stderr():
            device.__init__(
                nchannels=1,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=_PERIOD_MS,
                backends=backends,
                app_name="qtgames",
            )
            device.start(stream)
        yield playlist
    finally:
        with _without_stderr():
            device.close()


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA and PulseAudio write their complaints straight to the descriptor."""
    with ExitStack() as stack:
        if sys.platform not in ("win32", "darwin") and sys.__stderr__ is not None:
            kept = os.dup(2)
            stack.callback(os.close, kept)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            stack.callback(os.close, nowhere)
            os.dup2(nowhere, 2)
            stack.callback(os.dup2, kept, 2)
        yield
