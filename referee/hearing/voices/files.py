"""Taught voices on disk: a zip of takes for each, and beside it what was learnt in play."""

import contextlib
import glob
import hashlib
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
import soundfile

from referee.devices.audio.sounds import Samples
from referee.errors import Damaged, Refused, TooNew, Unreadable
from referee.hearing.detector import sequence, weights
from referee.hearing.detector.embedding import CUTS, SIZE
from referee.hearing.detector.sound import RATE, Floats
from referee.hearing.detector.voices import Example, Take
from referee.hearing.messages import voice_key
from referee.hearing.voices import names as spoken_names
from referee.messages import _
from referee.rules.animals import Animal
from referee.storage.files import (
    Versioned,
    as_json,
    cause_of,
    is_there,
    read_bytes,
    read_json,
    sync,
)
from referee.storage.stored_file import StoredFile, troubles_set_aside

FORMAT, LEARNT_FORMAT = 1, 2
MOST_BYTES = 100 * 10**6  # ten animals of three takes each come to 2 MB
_INDEX = "voice.json"
_SUFFIX = ".voice"
_NAMED = re.compile(r"(.+?)\.voice(\W.*)?")
_OLD_CACHE = "learnt"  # earlier releases kept a measure of every voice there
_MISNAMED = _("{file}: it is unused until it is named {name}")
_DAMAGE = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class _Index(Versioned):
    voice: str
    takes: dict[Animal, list[str]]  # the names of WAV files in the zip


class _Owner(msgspec.Struct):
    voice: str


class _Sound(msgspec.Struct):
    animal: Animal | None
    shout: bool
    embedding: bytes
    frames: bytes = b""  # from format 2


class _Learnt(Versioned):
    encoder: str  # its checksum, since another's embeddings mean nothing to this one
    sounds: list[_Sound]
    sequence_encoder: str = ""  # the same, for the frames
    raced: bool = False


@dataclass(frozen=True)
class Learnt:
    examples: tuple[Example, ...] = ()
    raced: bool = False  # the voice has been offered the warm-up race


@dataclass(frozen=True)
class Stored:
    takes: list[Take]
    faults: list[Refused]  # one for each file that could not be read
    voices: set[str]  # by `voice_key`, all that can be forgotten: damaged ones and copies too
    names: dict[str, Samples] = field(default_factory=dict)  # by `voice_key`


class VoiceStore:
    """A voice is a profile's id or a player's name. Writing raises OSError if the disk does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self) -> Stored:
        stored = Stored([], [], set(self._owners().values()))
        try:
            names = sorted(os.listdir(self.folder)) if is_there(self.folder) else []
        except OSError as error:
            return Stored([], [Unreadable(self.folder, cause_of(error))], set())
        for name in (name for name in names if name.endswith(_SUFFIX) and name[0] != "."):
            takes = (file := _stored(self.folder / name)).look() or []
            if file.fault:
                stored.faults.append(file.fault)
            elif takes and (own := self._path(takes[0].player)) != file.path:
                stored.faults.append(Refused(_MISNAMED(file=name, name=own.name)))
            else:
                stored.takes.extend(takes)
        for name in (name for name in names if name.endswith(spoken_names.SUFFIX)):
            if said := (spoken := spoken_names.stored(self.folder / name)).look():
                stored.names[voice_key(said[0])] = said[1]
            elif spoken.fault:
                stored.faults.append(spoken.fault)
        return stored

    def troubles(self) -> list[str]:
        aside = troubles_set_aside(self.folder, _read, lambda name: name.endswith(_SUFFIX))
        return [*map(str, self.load().faults), *aside]

    def make_private(self) -> None:
        """Earlier releases left voices for anyone to read, and so may a copy."""
        files = {*self._owners(), *self._old_cache()}
        is_ours_alone = files.issuperset(self._everything())
        modes = dict.fromkeys(files, 0o600) | ({self.folder: 0o700} if is_ours_alone else {})
        for path, mode in modes.items():
            with contextlib.suppress(OSError):  # it may be another account's, or read-only
                if not path.is_symlink():
                    path.chmod(path.stat().st_mode & mode)

    def save(self, voice: str, takes: Sequence[Take], animals: Sequence[Animal] = ()) -> None:
        """Replace this voice's takes of their animals and of these, and keep those of the others.

        A damaged file is set aside rather than overwritten. A newer or unreadable one is Refused.
        """
        file = _stored(self._path(voice))
        retaught = {*animals, *(take.animal for take in takes)}
        kept = [take for take in file.look() or () if take.animal not in retaught]
        content = _packed(voice, [*kept, *takes])
        if len(content) > MOST_BYTES:
            raise Refused(f"{voice}: these takes come to over {MOST_BYTES // 10**6} MB")
        file.write(content)

    def save_name(self, voice: str, name: Samples) -> None:
        file = spoken_names.stored(self._path(voice).with_suffix(spoken_names.SUFFIX))
        file.look()
        file.write(spoken_names.packed(voice, name))

    def forget(self, voice: str) -> None:
        """Remove every trace, including copies and all that was learnt."""
        stem = self._path(voice).stem
        owners = self._owners().items()
        traces = [path for path, key in owners if key == voice_key(voice) or stem in path.name]
        traces += [*self.folder.glob(f".{stem}.*/*"), *self._old_cache()]
        for path in traces:
            path.unlink(missing_ok=True)
        for folder in {path.parent for path in traces}:
            sync(folder)

    def learnt(self, voice: str) -> Learnt:
        """Without whatever cannot be used, since a few duels teach it again."""
        if not (stored := StoredFile(self._learnt_path(voice), _read_learnt).look()):
            return Learnt()
        has_frames = stored.sequence_encoder == weights.checksum("sequence")
        with contextlib.suppress(ValueError):
            if stored.encoder == weights.checksum("embedding"):
                return Learnt(
                    tuple(_example(one, has_frames) for one in stored.sounds), stored.raced
                )
        return Learnt(raced=stored.raced)

    def remember(self, voice: str, learnt: Learnt) -> None:
        file = StoredFile(self._learnt_path(voice), _read_learnt, private=True)
        file.look()
        sounds = [
            _Sound(one.animal, one.is_shout, _halved(one.embedding), _halved(one.frames))
            for one in learnt.examples
        ]
        encoder, sequence_encoder = map(weights.checksum, ("embedding", "sequence"))
        file.write(as_json(_Learnt(LEARNT_FORMAT, encoder, sounds, sequence_encoder, learnt.raced)))

    def _everything(self) -> list[Path]:
        """The files in the folder, and in those directly inside it."""
        names = [*glob.glob("*", root_dir=self.folder), *glob.glob("*/*", root_dir=self.folder)]
        return [self.folder / name for name in names if os.path.isfile(self.folder / name)]

    def _old_cache(self) -> list[Path]:
        return [path for path in self._everything() if path.parent == self.folder / _OLD_CACHE]

    def _owners(self) -> dict[Path, str]:
        """Whose each file of a voice is. One that does not say goes with those named like it."""
        said = {path: _voice_in(path) for path in self._everything()}
        stems = {path: match[1] for path in said if (match := _NAMED.fullmatch(path.name))}
        by_stem = {stem: said[path] for path, stem in stems.items() if said[path]}
        owners = {path: by_stem.get(stem, stem) for path, stem in stems.items()}
        owners |= {path: voice for path, voice in said.items() if voice}
        return {path: voice_key(voice) for path, voice in owners.items()}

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


def _stored(path: Path) -> StoredFile[list[Take]]:
    return StoredFile(path, _read, private=True)


def _read_learnt(path: Path) -> _Learnt:
    return read_json(path, _Learnt, LEARNT_FORMAT)


def _voice_in(path: Path) -> str:
    with (
        contextlib.suppress(*_DAMAGE, msgspec.DecodeError),
        zipfile.ZipFile(path) as archive,
        archive.open(_INDEX) as index,
    ):
        return msgspec.json.decode(index.read(1 << 20), type=_Owner).voice
    return ""


def _read(path: Path) -> list[Take]:
    content = read_bytes(path, 2 * MOST_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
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


def _example(sound: _Sound, has_frames: bool) -> Example:
    embedding, frames = _numbers(sound.embedding).reshape(len(CUTS), SIZE), None
    if has_frames and sound.frames:
        frames = _numbers(sound.frames).reshape(-1, sequence.SIZE + 1)[: sequence.LONGEST]
    return Example(embedding, sound.animal, sound.shout, frames)


def _halved(numbers: Floats | None) -> bytes:
    return b"" if numbers is None else numbers.astype("<f2").tobytes()


def _numbers(content: bytes) -> Floats:
    numbers = np.frombuffer(content, "<f2").astype(np.float32)
    if not np.isfinite(numbers).all():
        raise ValueError("some of these are not numbers")
    return numbers


def _samples(content: bytes) -> np.ndarray:
    samples: np.ndarray
    samples, rate = soundfile.read(io.BytesIO(content), dtype="float32")
    if rate != RATE or samples.ndim != 1 or not len(samples) or not np.isfinite(samples).all():
        raise ValueError(f"a take is not {RATE} Hz mono sound")
    return samples
