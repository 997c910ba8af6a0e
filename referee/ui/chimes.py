"""The box's chimes, made from a few soft bell notes."""

import functools

import numpy as np

RATE = 22050
_NOTE_S = 0.09
_RING_S = 0.25
_PEAK = 0.5

# Semitones above C5. The seats share a pentatonic scale, so any two sound well together.
TUNES = {
    "seat 1": (0,),
    "seat 2": (4,),
    "seat 3": (7,),
    "seat 4": (9,),
    "seat 5": (14,),
    "tick": (12,),
    "hold": (7, 4, 0),
    "waiting": (4, 4),
    "pardon": (-5, -3),
    "play": (0, 4, 7),
    "flip": (-5,),
    "win": (7, 12),
    "tie": (7, 7),
    "mistake": (-1, -5),
    "peck": (19, 19, 19, 24),
    "token": (0, 7, 4, 12),
    "fanfare": (0, 4, 7, 12, 7, 12, 16),
}


@functools.cache
def chime(name: str) -> np.ndarray:
    notes = TUNES[name]
    time = np.arange(round(_RING_S * RATE)) / RATE
    envelope = np.minimum(time / 0.004, 1) * np.exp(-time / 0.06) * (1 - time / _RING_S)
    step = round(_NOTE_S * RATE)
    samples = np.zeros(step * (len(notes) - 1) + len(time))
    for place, note in enumerate(notes):
        phase = 2 * np.pi * 523.25 * 2 ** (note / 12) * time
        samples[place * step :][: len(time)] += envelope * (np.sin(phase) + np.sin(2 * phase) / 4)
    return np.asarray(samples * _PEAK / np.abs(samples).max(), np.float32)
