"""The sounds themselves, and their way through miniaudio to a device that makes no noise."""

import os
import sys
import threading
from itertools import pairwise

import miniaudio
import pytest

from qtgames.client.cues import Cue
from qtgames.ui.sounds import device, speaker
from qtgames.ui.sounds.synthesis import FULL_SCALE, SAMPLE_RATE, samples
from tests.waiting import PATIENCE_S


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(condition, timeout=PATIENCE_S * 1000)


@pytest.fixture
def loud(monkeypatch):
    monkeypatch.setenv("QTGAMES_AUDIO", "null")
    one = speaker.Speaker()
    yield one
    one.close()


@pytest.fixture
def devices(monkeypatch):
    """Each that was opened, with the bytes that miniaudio's own thread took from it."""
    made = []

    class Tapped(miniaudio.PlaybackDevice):
        def start(self, stream):
            self.taken, self.thread = b"", threading.current_thread()
            made.append(self)

            def tap():
                piece = b""
                while True:
                    piece = stream.send((yield piece))
                    self.taken += piece

            next(tapped := tap())
            super().start(tapped)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Tapped)
    return made


@pytest.mark.parametrize("cue", Cue)
def test_a_sound_is_quiet_and_short_and_has_no_click(cue):
    wave = [value / FULL_SCALE for value in samples(cue)]
    assert 0.05 < max(map(abs, wave)) < 0.2
    assert 0.1 < len(wave) / SAMPLE_RATE < 1.2
    assert max(map(abs, wave[:5] + wave[-5:])) < 0.002
    steps = [after - before for before, after in pairwise(wave)]
    assert max(abs(after - before) for before, after in pairwise(steps)) < 0.025


def test_sounds_reach_the_device_whole_and_in_order(loud, devices, until):
    loud.play(Cue.MOVE)
    until(lambda: bool(devices and devices[0].taken))
    loud.play(Cue.MESSAGE)
    until(lambda: devices[0].taken == (samples(Cue.MOVE) + samples(Cue.MESSAGE)).tobytes())
    (one,) = devices
    assert one.backend == "Null" and one.thread is not threading.current_thread()
    loud.close()
    until(lambda: not one.running)


def test_an_idle_device_is_closed_and_opened_again_when_wanted(loud, devices, until, monkeypatch):
    monkeypatch.setattr(speaker, "IDLE_S", 0.01)
    for count in (1, 2):
        loud.play(Cue.MOVE)
        until(lambda: not loud.busy)
        assert [one.running for one in devices] == [False] * count


def test_a_device_that_fails_is_not_heard_from_or_tried_again_soon(loud, until, monkeypatch, capfd):
    tries = []

    def fail(*arguments):
        tries.append(os.write(2, b"ALSA lib: cannot find card" * (sys.platform == "linux")))
        raise miniaudio.MiniaudioError("cannot init context")

    monkeypatch.setattr(miniaudio.PlaybackDevice, "_make_context", fail)
    for _ in range(5):
        loud.play(Cue.MOVE)
        until(lambda: not loud.busy)
    os.write(2, b"still open")
    assert (len(tries), capfd.readouterr().err) == (1, "still open")


def test_it_tries_again_after_a_while_without_miniaudio(loud, devices, until, monkeypatch, capfd):
    monkeypatch.setattr(speaker, "RETRY_S", 0)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "miniaudio", None)
        loud.play(Cue.MOVE)
        until(lambda: not loud.busy)
    assert (devices, capfd.readouterr().err) == ([], "")
    loud.play(Cue.MOVE)
    until(lambda: bool(devices))


def test_no_test_opens_a_device_unless_it_asks_to(monkeypatch):
    monkeypatch.delattr(device, "opened")
    one = speaker.Speaker()
    one.play(Cue.END)
    assert os.environ["QTGAMES_AUDIO"] == "off" and not one.busy
