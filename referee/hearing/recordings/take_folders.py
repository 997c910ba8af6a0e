"""Reading takes from `DIR/<player>/<animal>/*.wav`, in folders as people really make them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from referee.errors import Refused
from referee.hearing.detector.sound import Samples
from referee.hearing.detector.takes import BadTake, cut_takes
from referee.hearing.detector.voices import odd_one_out, repeated_shout
from referee.hearing.messages import voice_key
from referee.hearing.recordings.animal_names import animal_named
from referee.hearing.recordings.audio_files import Recording, is_sound
from referee.rules.animals import Animal

LONGEST_S = 600
MOST_TAKES = 200  # of one animal by one player
_MOST_COMPARED = 6  # among more takes, an odd one does little harm
_DEEPEST = 3  # folders inside an animal's
_HIDDEN = re.compile(r"\.|__|(thumbs\.db|desktop\.ini)$", re.IGNORECASE)

TakeFiles = dict[str, dict[Animal, list[Path]]]
"""Each player's files of each animal."""


def find_takes(
    folder: Path, warn: Callable[[str], None], loose_files_are_players: bool = False
) -> TakeFiles:
    """An animal's takes are in a folder of its name, or in files such as `cow 2.wav`."""
    found: TakeFiles = {}
    names: dict[str, str] = {}
    loose = [] if loose_files_are_players else _sounds_in(folder, 0)
    left_out = [f"{path}: it is in no player's folder" for path in loose]
    for player_folder in filter(Path.is_dir, visible_entries(folder)):
        entries = {path: _sounds_in(path, _DEEPEST) for path in visible_entries(player_folder)}
        if not any(entries.values()):
            left_out.append(f"{player_folder}: it has no recordings")
        for path, files in entries.items():
            if not files:
                continue
            word = path.name if path.is_dir() else re.split(r"[\W\d_]+", path.stem.strip())[0]
            try:
                animal = animal_named(word, path)
            except Refused:
                if path.is_dir():
                    raise
                left_out.append(f"{path}: its name does not begin with an animal")
                continue
            name = _name(player_folder)
            animals = found.setdefault(names.setdefault(voice_key(name), name), {})
            takes = animals.setdefault(animal, [])
            takes += files
            if len(takes) > MOST_TAKES:
                raise Refused(f"{path}: it has over {MOST_TAKES} takes; three are enough")
    if not found and not loose_files_are_players:
        raise Refused(f"{folder}: it has no takes, which go in <player>/<animal>/*.wav")
    for why in left_out:
        warn(f"{why}; left out")
    return found


def read_takes(files: Sequence[Path], warn: Callable[[str], None]) -> list[Samples]:
    """The usable takes of one sound. Warns of each of the others; Refused if there is none."""
    takes: list[Samples] = []
    sources: list[Path] = []
    refusals: list[Refused] = []
    for path in files:
        try:
            own = _read_file(path, warn)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            takes += own
            sources += [path] * len(own)
    if not takes:
        raise Refused(f"{refusals[0]}, and its folder has no good take")
    for fault in refusals:
        warn(f"{fault}; left out")
    if len(takes) <= _MOST_COMPARED and (odd := odd_one_out(takes)) is not None:
        warn(f"{sources[odd]}: it sounds unlike the other takes. Is it the right animal?")
    return takes[:MOST_TAKES]


def _read_file(path: Path, warn: Callable[[str], None]) -> list[Samples]:
    with Recording(path) as recording:
        if recording.seconds > LONGEST_S:
            raise Refused(f"{path}: it lasts over {LONGEST_S // 60} minutes; a take is one shout")
        samples = np.concatenate([np.zeros(0, np.float32), *recording.blocks()])
    try:
        sounds = cut_takes(samples)
    except BadTake as bad:
        raise Refused(f"{path}: this take is {bad.reason}") from bad
    if recording.cut_short:
        warn(recording.cut_short)
    takes = repeated_shout(sounds)
    if len(takes) < len(sounds):
        warn(
            f"{path}: its {len(sounds)} sounds are not all alike; {len(takes)} taken for the shout"
        )
    return takes


def _sounds_in(path: Path, depth: int) -> list[Path]:
    return list(filter(is_sound, files_in(path, depth)))


def files_in(path: Path, depth: int = _DEEPEST + 2) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = (entry for entry in visible_entries(path) if depth or not entry.is_dir())
    return [file for entry in inside for file in files_in(entry, depth - 1)]


def visible_entries(folder: Path) -> list[Path]:
    """Leaves out what systems hide in folders, such as `._take.wav` and `__MACOSX`."""
    try:
        return sorted(path for path in folder.iterdir() if not _HIDDEN.match(path.name))
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}") from error


def _name(folder: Path) -> str:
    name = unicodedata.normalize("NFC", folder.name).strip()
    try:
        name.encode()
    except UnicodeEncodeError:
        raise Refused(f"{folder.parent}: the folder name {name!a} is not UTF-8") from None
    return name
