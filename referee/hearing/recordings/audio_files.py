"""Reading a sound file of any common rate, depth and channel count, in constant memory."""

import io
import os
import re
import shlex
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from referee.errors import Refused
from referee.hearing.recordings.mono import Mono

RATES = range(4_000, 384_001)
MOST_CHANNELS = 64
_BLOCK_S = 0.1
_TAGS_BYTES = 2048  # that may follow the sound
_SILENCE = 10 ** (-70 / 20)
_LENGTH_UNKNOWN = 0x7FFF_0000  # from here up, what recorders write when they stream to a pipe
# What phones and browsers record, and libsndfile does not read.
UNREADABLE_SUFFIXES = {".3ga", ".3gp", ".aac", ".amr", ".m4a", ".mov", ".mp4", ".webm", ".wma"}
_READABLE_SUFFIXES = {".aif", ".aifc", ".oga", ".opus", ".wave"} | {
    f".{name.lower()}" for name in soundfile.available_formats()
}


class Recording:
    """An open sound file. Raises Refused, naming the file, if it cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = _open(path)
        self.rate: int = self._file.samplerate
        self.channels: int = self._file.channels
        self.seconds: float = self._file.frames / self._file.samplerate
        self.cut_short = ""  # or, once it has been read to the end, the warning to give
        self.silent = True  # so far

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def blocks(self) -> Iterator[np.ndarray]:
        """The sound from start to end, as the recogniser wants it."""
        mono = Mono(self.rate, self.channels)
        for block, last in self.raw_blocks():
            if len(samples := mono.convert(block, last)):
                yield samples

    def raw_blocks(self) -> Iterator[tuple[np.ndarray, bool]]:
        """Each [frames, channels] at the file's own rate, and whether it is the last."""
        frames = round(_BLOCK_S * self.rate)
        last, count = False, 0
        while not last:
            try:
                block = self._file.read(frames, "float32", always_2d=True)
            except soundfile.LibsndfileError as error:
                raise Refused(f"{self.path}: it is damaged ({error.error_string})") from error
            last, count = len(block) < frames, count + len(block)
            if last:
                self.cut_short = self._shortfall(count / self.rate)
            if self.silent and len(block):
                self.silent = bool(np.ptp(block, axis=0).max() < _SILENCE)
            yield block, last

    def _shortfall(self, seconds: float) -> str:
        """What was read, against the file's size and what its header says."""
        descriptor = self._file.name
        if not isinstance(descriptor, int) or not stat.S_ISREG(os.fstat(descriptor).st_mode):
            return ""
        size, place = os.fstat(descriptor).st_size, os.lseek(descriptor, 0, os.SEEK_CUR)
        if size - place > _TAGS_BYTES + (0 if self._file.format == "MP3" else size // 20):
            read = f"only its first {seconds:.1f} s ({place / size:.0%} of the file) could be read"
            return f"{self.path}: {read}; convert it to WAV to have it all"
        if seconds < self.seconds - _BLOCK_S or _promises_more(self._file):
            return f"{self.path}: the file is cut short (truncated) at {seconds:.1f} s"
        return ""


def is_sound(path: Path) -> bool:
    """Whether it is named as a recording, readable or not, or opens as one under any name."""
    if path.suffix.lower() in _READABLE_SUFFIXES | UNREADABLE_SUFFIXES:
        return True
    if not path.is_file():
        return False
    try:
        with Recording(path):
            return True
    except Refused:
        return False


class _Streamed(io.RawIOBase):
    """A WAV file whose recorder left its length at 0, read as if it had said "unknown"."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        self._header = re.sub(
            rb"data\0{4}(?!LIST)", b"data\xff\xff\xff\xff", self._file.read(8192), count=1
        )
        self._file.seek(0)

    def readinto(self, buffer: Any) -> int:
        start = self._file.tell()
        count = self._file.readinto(buffer)
        mended = self._header[start : start + count]
        buffer[: len(mended)] = mended
        return count

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def close(self) -> None:
        self._file.close()


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as raw:  # for the system's own words on a missing or locked file
            if path.is_file() and not path.stat().st_size:
                raise Refused(f"{path}: the file is empty")
            file = soundfile.SoundFile(os.dup(raw.fileno()))
        if not file.frames and file.format in ("WAV", "WAVEX") and path.is_file():
            file.close()
            file = soundfile.SoundFile(_Streamed(path))
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        if path.suffix.lower() in UNREADABLE_SUFFIXES:
            advice = shlex.join(["ffmpeg", "-i", str(path), str(path.with_suffix(".wav"))])
            raise Refused(f"{path}: this format cannot be read; convert it: {advice}") from error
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


def _promises_more(file: soundfile.SoundFile) -> bool:
    """Whether the file promises more sound than there is, which libsndfile only logs."""
    if "lacks an end-of-stream bit" in file.extra_info:
        return True
    sizes = r"^ *(?:data|SSND|Data Size|riff|Riff size) +: (\d+) \(should be (\d+)\)"
    lengths = re.findall(sizes, file.extra_info, re.MULTILINE)
    return any(int(found) < int(promised) < _LENGTH_UNKNOWN for promised, found in lengths)
