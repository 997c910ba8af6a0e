"""Turning sounds into samples at the speaker's rate."""

import functools
import io
import logging
import subprocess
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from referee.devices.audio.sounds import Samples, Sound, Trimmed, Words

CLIPS_KEPT = 16
LONGEST_TEXT = 200
SPEAKING_TIME = 3.0
PAUSE_S = 0.1  # after synthesised words, as after a clip; espeak-ng's own is too long
SILENT_BELOW = 0.02  # of a sound's peak

log = logging.getLogger(__name__)


def render(sounds: Sequence[Sound], rate: int) -> np.ndarray:
    """The sounds end to end. One that cannot be had is left out."""
    pieces = [np.zeros(0, np.float32)]
    for sound in sounds:
        try:
            pieces.append(_resample(_samples(sound), rate))
        except (OSError, RuntimeError, ValueError, subprocess.SubprocessError) as error:
            log.warning("a sound was left out: %s", error)
    return np.concatenate(pieces)


def warm_up() -> None:
    """Loads the decoders, so that the first chime does not wait for them."""
    import soundfile  # noqa: F401
    import soxr  # noqa: F401


def _samples(sound: Sound) -> Samples:
    if not isinstance(sound, Trimmed):
        return sound if isinstance(sound, Samples) else _load(sound)
    whole = _samples(sound.sound)
    sizes = np.abs(whole.data)
    return Samples(
        whole.data[: np.flatnonzero(sizes >= SILENT_BELOW * sizes.max())[-1]], whole.rate
    )


def _resample(samples: Samples, rate: int) -> np.ndarray:
    import soxr

    data = np.nan_to_num(np.asarray(samples.data, np.float32).ravel())
    return data if samples.rate == rate else np.asarray(soxr.resample(data, samples.rate, rate))


@functools.lru_cache(maxsize=CLIPS_KEPT)
def _load(sound: Path | Words) -> Samples:
    import soundfile

    source = io.BytesIO(_speak(sound)) if isinstance(sound, Words) else sound
    data, rate = soundfile.read(source, dtype="float32", always_2d=True)
    if isinstance(sound, Words):
        data = np.pad(data, ((0, round(PAUSE_S * rate)), (0, 0)))
    return Samples(data.mean(axis=1), rate)


def _speak(words: Words) -> bytes:
    # Even with markup off, espeak-ng takes control characters as commands and [[...]] as phonemes.
    plain = "".join(
        " " if letter in "[]" or unicodedata.category(letter).startswith("C") else letter
        for letter in words.text[:LONGEST_TEXT]
    )
    return subprocess.run(
        ["espeak-ng", "--stdin", "--stdout", "-z", "-b", "1", "-v", words.voice],
        input=plain.encode(),
        capture_output=True,
        timeout=SPEAKING_TIME,
        check=True,
    ).stdout
