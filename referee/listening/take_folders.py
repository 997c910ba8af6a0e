"""Reading takes from `DIR/<player>/<animal>/*.wav`, in folders as people really make them."""

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from referee.errors import Refused
from referee.hearing.sound import Samples
from referee.hearing.takes import BadTake, cut_take
from referee.hearing.voices import odd_one_out
from referee.listening.animal_names import animal_named
from referee.listening.audio_files import Recording
from referee.listening.messages import voice_key
from referee.rules.animals import Animal

LONGEST_S = 600
MOST_TAKES = 200  # of one animal by one player
_MOST_COMPARED = 6  # among more takes, an odd one does little harm

Lessons = dict[str, dict[Animal, list[Path]]]
"""Each player's files of each animal."""


def find_lessons(folder: Path) -> Lessons:
    lessons: Lessons = {}
    names: dict[str, str] = {}
    for player_folder in filter(Path.is_dir, _entries(folder)):
        for animal_folder in filter(Path.is_dir, _entries(player_folder)):
            files = [path for path in _entries(animal_folder) if path.suffix.lower() == ".wav"]
            if not files:
                continue
            name = _name(player_folder)
            animals = lessons.setdefault(names.setdefault(voice_key(name), name), {})
            takes = animals.setdefault(animal_named(animal_folder.name, animal_folder), [])
            takes += files
            if len(takes) > MOST_TAKES:
                raise Refused(f"{animal_folder}: it has over {MOST_TAKES} takes; three are enough")
    if not lessons:
        raise Refused(f"{folder}: it has no takes, which go in <player>/<animal>/*.wav")
    return lessons


def read_takes(files: Sequence[Path], warn: Callable[[str], None]) -> list[Samples]:
    """The usable takes of one sound. Warns of each of the others; Refused if there is none."""
    takes: dict[Path, Samples] = {}
    refusals: list[Refused] = []
    for path in files:
        try:
            takes[path] = _read_take(path, warn)
        except Refused as refusal:
            refusals.append(refusal)
    if not takes:
        raise Refused(f"{refusals[0]}, and its folder has no good take")
    for fault in refusals:
        warn(f"{fault}; left out")
    if len(takes) <= _MOST_COMPARED and (odd := odd_one_out(list(takes.values()))) is not None:
        warn(f"{list(takes)[odd]}: it sounds unlike the other takes. Is it the right animal?")
    return list(takes.values())


def _read_take(path: Path, warn: Callable[[str], None]) -> Samples:
    with Recording(path) as recording:
        if recording.seconds > LONGEST_S:
            raise Refused(f"{path}: it lasts over {LONGEST_S // 60} minutes; a take is one shout")
        samples = np.concatenate([np.zeros(0, np.float32), *recording.blocks()])
    try:
        take = cut_take(samples)
    except BadTake as bad:
        raise Refused(f"{path}: this take is {bad.reason}") from bad
    if recording.cut_short:
        warn(recording.cut_short)
    return take


def _entries(folder: Path) -> list[Path]:
    """Leaves out what systems hide in folders, such as `._take.wav` and `__MACOSX`."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}") from error


def _name(folder: Path) -> str:
    name = unicodedata.normalize("NFC", folder.name).strip()
    try:
        name.encode()
    except UnicodeEncodeError:
        raise Refused(f"{folder.parent}: the folder name {name!a} is not UTF-8") from None
    return name
