"""A player's name in their own voice: finding it in a recording, and its file.

The file lies beside the voice's takes and is indexed as they are, so it is forgotten with them.
"""

import io
import wave
import zipfile
import zlib
from pathlib import Path

import msgspec
import numpy as np

from referee.devices.audio.sounds import Samples
from referee.errors import Damaged
from referee.hearing.detector.sound import RATE
from referee.storage.files import Versioned, read_bytes, read_json
from referee.storage.stored_file import StoredFile

FORMAT = 1
SUFFIX = ".voice.name"
LONGEST_S = 1.5  # it is heard at every ruling
_INDEX, _SOUND = "voice.json", "name.wav"
_LARGEST_FILE = 1 << 20

_FRAME = RATE // 50
_FEWEST_FRAMES = 7  # anything shorter is a knock
_GAP_FRAMES = 12  # a longer silence ends the name
_MARGIN_FRAMES = 3
_ABOVE_THE_ROOM, _BELOW_THE_PEAK = 3.0, 0.06
_QUIETEST = 0.002
_PEAK, _PAUSE_S = 0.8, 0.05


class _Index(Versioned):
    voice: str


def name_in(samples: np.ndarray) -> Samples | None:
    """The loudest words, as loud as the announcer's clips. None if nobody seems to have spoken."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if len(frames) < _FEWEST_FRAMES:
        return None
    levels = frames.std(axis=1)
    least = max(_ABOVE_THE_ROOM * np.percentile(levels, 15), _QUIETEST)
    loud = np.flatnonzero(levels > max(least, _BELOW_THE_PEAK * levels.max()))
    sounds = np.split(loud, np.flatnonzero(np.diff(loud) > _GAP_FRAMES) + 1)
    words = [sound for sound in sounds if len(sound) >= _FEWEST_FRAMES]
    if not words:
        return None
    first, *_, last = max(words, key=lambda word: levels[word].sum())
    name = frames[max(first - _MARGIN_FRAMES, 0) : last + 1 + _MARGIN_FRAMES].ravel()
    name = (name - name.mean())[: round(LONGEST_S * RATE)]
    from_an_end = np.minimum(np.arange(len(name)), np.arange(len(name))[::-1])
    name = name * np.minimum(from_an_end / _FRAME, 1)
    name = np.pad(name * _PEAK / np.abs(name).max(), (0, round(_PAUSE_S * RATE)))
    return Samples(name.astype(np.float32), RATE)


def stored(path: Path) -> StoredFile[tuple[str, Samples]]:
    """Whose name it is, and its sound."""
    return StoredFile(path, read, private=True)


def packed(voice: str, name: Samples) -> bytes:
    sound, content = io.BytesIO(), io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, name.rate, 0, "NONE", ""))
        file.writeframes((np.clip(name.data, -1, 1) * 32767).round().astype("<i2").tobytes())
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(_INDEX, msgspec.json.encode(_Index(FORMAT, voice)))
        archive.writestr(_SOUND, sound.getvalue())
    return content.getvalue()


def read(path: Path) -> tuple[str, Samples]:
    content = read_bytes(path, _LARGEST_FILE)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST_FILE:
                raise wave.Error("it is far too long")
            voice = read_json(path, _Index, FORMAT, archive.read(_INDEX)).voice
            with wave.open(io.BytesIO(archive.read(_SOUND))) as file:
                if file.getparams()[:3] != (1, 2, RATE) or not file.getnframes():
                    raise wave.Error(f"it is not {RATE} Hz mono sound of 16 bits")
                sound = file.readframes(file.getnframes())
    except (wave.Error, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise Damaged(path, f"this name is damaged ({error}); say it again") from error
    samples = np.frombuffer(sound, "<i2", count=len(sound) // 2)
    return voice, Samples(samples.astype(np.float32) / 32767, RATE)
