"""Reading a WAV file of any common rate, depth and channel count, in constant memory."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from referee.errors import Refused
from referee.hearing.mono import Mono

RATES = range(4_000, 384_001)
MOST_CHANNELS = 64
_BLOCK_S = 0.1
_SILENCE = 10 ** (-70 / 20)
_LENGTH_UNKNOWN = 0x7FFF_0000  # from here up, what recorders write when they stream to a pipe


class Recording:
    """An open sound file. Raises Refused, naming the file, if it cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = _open(path)
        self.seconds: float = self._file.frames / self._file.samplerate
        self.cut_short = ""  # or the warning to give
        if _cut_short(self._file):
            self.cut_short = f"{path}: the file is cut short (truncated) at {self.seconds:.1f} s"
        self.silent = True  # so far

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def blocks(self) -> Iterator[np.ndarray]:
        """The sound from start to end, as the recogniser wants it."""
        mono = Mono(self._file.samplerate, self._file.channels)
        frames = round(_BLOCK_S * self._file.samplerate)
        last = False
        while not last:
            try:
                block = self._file.read(frames, "float32", always_2d=True)
            except soundfile.LibsndfileError as error:
                raise Refused(f"{self.path}: it is damaged ({error.error_string})") from error
            last = len(block) < frames
            if self.silent and len(block):
                self.silent = bool(np.ptp(block, axis=0).max() < _SILENCE)
            if len(samples := mono.convert(block, last)):
                yield samples


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as raw:  # for the system's own words on a missing or locked file
            if path.is_file() and not path.stat().st_size:
                raise Refused(f"{path}: the file is empty")
            file = soundfile.SoundFile(os.dup(raw.fileno()))
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        raise Refused(f"{path}: it is not a WAV file, or its header is damaged") from error
    if fault := _fault(file):
        file.close()
        raise Refused(f"{path}: {fault}")
    return file


def _fault(file: soundfile.SoundFile) -> str:
    if file.samplerate not in RATES:
        return f"its rate of {file.samplerate:,} Hz is outside {RATES[0]:,} to {RATES[-1]:,} Hz"
    if file.channels > MOST_CHANNELS:
        return f"it has {file.channels} channels, and the most is {MOST_CHANNELS}"
    return "" if file.frames else "the recording is empty, or its recorder never finished it"


def _cut_short(file: soundfile.SoundFile) -> bool:
    """Whether the header promises more sound than there is, which libsndfile only logs."""
    lengths = re.search(r"^data : (\d+) \(should be (\d+)\)", file.extra_info, re.MULTILINE)
    return bool(lengths and int(lengths[2]) < int(lengths[1]) < _LENGTH_UNKNOWN)
