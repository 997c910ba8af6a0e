"""How much of a core the detector needs on this machine, with the announcer for the players."""

import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.hearing.detector.detector import Detector
from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Voice, example_of
from referee.rules.animals import Animal

SECONDS, SHOUTS_EVERY_S, BLOCK = 20, 2, RATE // 50
_DELAYS = np.array(
    [[0, 0, 2, 2], [0, 2, 2, 0], [2, 2, 0, 0], [2, 0, 0, 2], [0, 1, 2, 1]]
)  # samples


def share_of_a_core(clips: Mapping[Animal, Path]) -> float:
    """Five seats and four microphones. `clips` has the sound of each seat's animal."""
    calls = {
        animal: soxr.resample(*soundfile.read(path, dtype="float32"), RATE)
        for animal, path in clips.items()
    }
    examples = tuple(example_of(call, animal) for animal, call in calls.items())
    seats = {
        str(seat): Signature(tuple((1e6 * (own - own.mean()) / RATE).tolist()), (0.0,) * 4, -20)
        for seat, own in enumerate(_DELAYS)
    }
    sound = np.random.default_rng(0).normal(0, 1e-3, ((SECONDS + 2) * RATE, 4)).astype(np.float32)
    for number, start in enumerate(range(RATE, SECONDS * RATE, SHOUTS_EVERY_S * RATE)):
        call = [*calls.values()][number % len(calls)][:RATE]
        for channel, delay in enumerate(_DELAYS[number % len(_DELAYS)]):
            sound[start + delay :][: len(call), channel] += 0.2 * call
    detector = Detector({seat: Voice(examples) for seat in seats}, InPlay(tuple(calls)), seats)
    began = time.thread_time()
    for start in range(0, SECONDS * RATE, BLOCK):
        detector.feed(sound[start : start + BLOCK], start / RATE)
    return (time.thread_time() - began) / SECONDS
