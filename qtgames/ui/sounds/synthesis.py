"""The sounds, made from a few sine waves that die away as a struck bar's do."""

import math
from array import array
from functools import cache
from typing import NamedTuple

from qtgames.client.cues import Cue

SAMPLE_RATE = 22_050
FULL_SCALE = 32_767

_ATTACK_S, _RELEASE_S = 0.006, 0.03
"""A wave that starts or stops at once is heard as a click."""
_DECAYS = 5
"""How many times a note falls to 1/e within its length."""
_G4, _A4, _C5, _D5, _E5, _G5, _A5 = 392.0, 440.0, 523.25, 587.33, 659.26, 783.99, 880.0

_Timbre = tuple[tuple[float, float], ...]
"""Each partial's multiple of the pitch, and its strength. Higher ones die sooner."""
_WOOD: _Timbre = ((1, 1), (2.3, 0.45), (3.9, 0.15))
_MARIMBA: _Timbre = ((1, 1), (4, 0.12))
_CHIME: _Timbre = ((1, 1), (2, 0.18))


class _Note(NamedTuple):
    start_s: float
    hertz: float
    length_s: float


class _Sound(NamedTuple):
    peak: float
    """As a share of full scale."""
    timbre: _Timbre
    notes: tuple[_Note, ...]


_SOUNDS = {
    Cue.MOVE: _Sound(0.14, _WOOD, (_Note(0, 311, 0.11),)),
    Cue.MESSAGE: _Sound(0.09, _CHIME, (_Note(0, _A5, 0.3),)),
    Cue.YOUR_TURN: _Sound(0.15, _MARIMBA, (_Note(0, _G4, 0.3), _Note(0.1, _D5, 0.4))),
    Cue.LOW_TIME: _Sound(0.18, _MARIMBA, tuple(_Note(0.16 * n, _A4, 0.14) for n in range(3))),
    Cue.END: _Sound(
        0.17,
        _CHIME,
        (_Note(0, _G4, 0.4), _Note(0.12, _C5, 0.4), _Note(0.24, _E5, 0.6), _Note(0.36, _G5, 0.75)),
    ),
}


@cache
def samples(cue: Cue) -> "array[int]":
    """One channel of 16 bits."""
    peak, timbre, notes = _SOUNDS[cue]
    wave = [0.0] * math.ceil(max(note.start_s + note.length_s for note in notes) * SAMPLE_RATE)
    for note in notes:
        for multiple, strength in timbre:
            _add_partial(wave, note, multiple, strength)
    gain = peak * FULL_SCALE / max(map(abs, wave))
    return array("h", (round(value * gain) for value in wave))


def _add_partial(wave: list[float], note: _Note, multiple: float, strength: float) -> None:
    first, length_s = int(note.start_s * SAMPLE_RATE), note.length_s / math.sqrt(multiple)
    for index in range(int(length_s * SAMPLE_RATE)):
        at_s = index / SAMPLE_RATE
        level = strength * math.exp(-_DECAYS * at_s / length_s)
        if (edge := min(at_s / _ATTACK_S, (length_s - at_s) / _RELEASE_S)) < 1:
            level *= math.sin(edge * math.pi / 2) ** 2
        wave[first + index] += level * math.sin(math.tau * note.hertz * multiple * at_s)
