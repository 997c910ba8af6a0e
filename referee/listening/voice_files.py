"""Taught voices on disk: a zip of takes for each, and beside it what was learnt in play."""

import contextlib
import hashlib
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import soundfile

from referee.errors import Damaged, Refused, TooNew
from referee.hearing import weights
from referee.hearing.embedding import CUTS, SIZE, Embedding
from referee.hearing.sound import RATE
from referee.hearing.voices import Example, Take
from referee.listening.messages import voice_key
from referee.messages import _
from referee.rules.animals import Animal
from referee.storage import Versioned, read_json, set_aside, sync, write_json, write_whole

FORMAT = LEARNT_FORMAT = 1
MOST_BYTES = 100 * 10**6  # ten animals of three takes each come to 2 MB
_INDEX = "voice.json"
_SUFFIX = ".voice"
_OLD_CACHE = "learnt"  # earlier releases kept a measure of every voice there
_MISNAMED = _("{file}: it is unused until it is named {name}")
_DAMAGE = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class _Index(Versioned):
    voice: str
    takes: dict[Animal, list[str]]  # the names of WAV files in the zip


class _Sound(msgspec.Struct):
    animal: Animal | None
    shout: bool
    embedding: bytes


class _Learnt(Versioned):
    encoder: str  # its checksum, since another's embeddings mean nothing to this one
    sounds: list[_Sound]


@dataclass(frozen=True)
class Stored:
    takes: list[Take]
    faults: list[Refused]  # one for each file that could not be read


class VoiceStore:
    """A voice is a profile's id or a player's name. Writing raises OSError if the disk does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self) -> Stored:
        stored = Stored([], [])
        for path in sorted(self.folder.glob(f"[!.]*{_SUFFIX}")):
            try:
                takes = _read(path)
            except Refused as refusal:
                stored.faults.append(refusal)
                continue
            if takes and (own := self._path(takes[0].player)) != path:
                stored.faults.append(Refused(_MISNAMED(file=path.name, name=own.name)))
            else:
                stored.takes.extend(takes)
        return stored

    def save(self, voice: str, takes: Sequence[Take], animals: Sequence[Animal] = ()) -> None:
        """Replace this voice's takes of their animals and of these, and keep those of the others.

        A damaged file is set aside rather than overwritten, and a newer one is Refused.
        """
        path = self._path(voice)
        try:
            earlier = _read(path) if path.exists() else []
        except Damaged:
            set_aside(path)
            earlier = []
        retaught = {*animals, *(take.animal for take in takes)}
        kept = [take for take in earlier if take.animal not in retaught]
        content = _packed(voice, [*kept, *takes])
        if len(content) > MOST_BYTES:
            raise Refused(f"{voice}: these takes come to over {MOST_BYTES // 10**6} MB")
        write_whole(path, content)

    def forget(self, voice: str) -> None:
        """Remove every trace, including all that was learnt."""
        name = self._path(voice).name
        drafts = self.folder.glob(f".{name}.*/*")
        shared = (path for path in self.folder.glob(f"{_OLD_CACHE}/**/*") if path.is_file())
        traces = [*self.folder.glob(f"{name}*"), *drafts, *shared]
        for path in traces:
            path.unlink()
        for folder in {path.parent for path in traces}:
            sync(folder)

    def learnt(self, voice: str) -> tuple[Example, ...]:
        """Nothing if it cannot be used, since a few duels teach it again."""
        with contextlib.suppress(Refused, ValueError):
            path = self._learnt_path(voice)
            stored = read_json(path, _Learnt, LEARNT_FORMAT) if path.exists() else None
            if stored and stored.encoder == weights.checksum("embedding"):
                return tuple(
                    Example(_embedding(one.embedding), one.animal, one.shout)
                    for one in stored.sounds
                )
        return ()

    def remember(self, voice: str, learnt: Sequence[Example]) -> None:
        path = self._learnt_path(voice)
        with contextlib.suppress(Damaged):  # a newer release's is Refused, and so left alone
            read_json(path, Versioned, LEARNT_FORMAT)
        sounds = [
            _Sound(one.animal, one.is_shout, one.embedding.astype("<f2").tobytes())
            for one in learnt
        ]
        write_json(path, _Learnt(LEARNT_FORMAT, weights.checksum("embedding"), sounds))

    def _learnt_path(self, voice: str) -> Path:
        return self._path(voice).with_suffix(f"{_SUFFIX}.learnt")

    def _path(self, voice: str) -> Path:
        """Only plain letters of a name reach the file's name; the digest tells names apart."""
        key = voice_key(voice)
        letters = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFD", key))[:24]
        digest = hashlib.sha256(key.encode()).hexdigest()[:12]
        return self.folder / f"{letters or 'voice'}-{digest}{_SUFFIX}"


def _packed(voice: str, takes: Sequence[Take]) -> bytes:
    index = _Index(FORMAT, voice, {})
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for take in takes:
            names = index.takes.setdefault(take.animal, [])
            names.append(f"{take.animal}/{len(names) + 1}.wav")
            sound = io.BytesIO()
            soundfile.write(sound, take.samples, RATE, "FLOAT", format="WAV")
            archive.writestr(names[-1], sound.getvalue())
        archive.writestr(_INDEX, msgspec.json.encode(index))
    return content.getvalue()


def _read(path: Path) -> list[Take]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError(f"it unpacks to over {MOST_BYTES // 10**6} MB")
            index = read_json(path, _Index, FORMAT, archive.read(_INDEX))
            return [
                Take(index.voice, animal, _samples(archive.read(name)))
                for animal, names in index.takes.items()
                for name in names
            ]
    except TooNew:
        raise
    except _DAMAGE as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise Damaged(path, f"this voice is damaged ({cause}); teach it again") from error


def _embedding(content: bytes) -> Embedding:
    embedding = np.frombuffer(content, "<f2").reshape(len(CUTS), SIZE).astype(np.float32)
    if not np.isfinite(embedding).all():
        raise ValueError("an embedding is not numbers")
    return embedding


def _samples(content: bytes) -> np.ndarray:
    samples: np.ndarray
    samples, rate = soundfile.read(io.BytesIO(content), dtype="float32")
    if rate != RATE or samples.ndim != 1 or not len(samples) or not np.isfinite(samples).all():
        raise ValueError(f"a take is not {RATE} Hz mono sound")
    return samples
