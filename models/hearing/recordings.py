"""A folder of real recordings, and whose voices may be used for what.

The folder's `manifest.tsv` has the columns `path`, `label`, `speaker` and `licence`. Training,
fitting and the benchmark all ask here, so that they cannot disagree about who is held out.
"""

import csv
import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import soundfile
import soxr

from referee.hearing.sound import RATE, Samples

Sounds = dict[str, list[Samples]]
Paths = dict[str, list[Path]]  # one speaker's, by label

FEWEST_SOUNDS = 5  # a speaker with fewer can only stand in for talk
LONGEST_TALK_S = 9  # anything longer is household noise or music
NOBODY = "-"  # the speaker of household noise
EXCITED, VOCAL_NOISES = "excited", "noises"  # folders that hold neither a family nor talk
RESTRICTED = re.compile(r"-(SA|NC|ND)\b")  # such licences keep a folder out of all that ships


class Use(StrEnum):
    TRAINING = "training"  # the network
    FITTING = "fitting"  # the decision: the tuning speakers whose licence allows it
    TUNING = "tuning"  # choosing between attempts
    HELD_OUT = "held-out"


# Speakers take these turns in the order of their names.
TURNS = {"arabic": [Use.TRAINING, Use.TUNING, Use.TRAINING, Use.HELD_OUT, Use.TRAINING, Use.TUNING]}
USUAL_TURNS = [Use.TRAINING, Use.HELD_OUT, Use.TRAINING, Use.TUNING, Use.HELD_OUT]
RESTRICTED_TURNS = [Use.HELD_OUT, Use.TUNING]


@dataclass
class Recordings:
    families: dict[str, dict[str, Sounds]] = field(default_factory=dict)  # by folder, then speaker
    talk: list[Samples] = field(default_factory=list)
    noises: list[Samples] = field(default_factory=list)
    vocal_noises: list[Samples] = field(default_factory=list)  # coughs, screams, yawns
    calm: dict[str, Sounds] = field(default_factory=dict)  # by speaker
    excited: dict[str, Sounds] = field(default_factory=dict)  # the same speakers' other takes


def read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def load(folder: Path, use: Use) -> Recordings:
    """The recordings that are set aside for one use."""
    found = Recordings()
    by_folder, restricted = _by_speaker(folder)
    for name, speakers in by_folder.items():
        if name in restricted and use in (Use.TRAINING, Use.FITTING):
            continue
        turns = RESTRICTED_TURNS if name in restricted else TURNS.get(name, USUAL_TURNS)
        players = [who for who in sorted(speakers) if name != EXCITED and _can_play(speakers[who])]
        for who in _whose_turn(players, turns, use):
            found.families.setdefault(name, {})[who] = _read_all(speakers[who])
        for who in _whose_turn(sorted(set(speakers) - set(players)), turns, use):
            if name == EXCITED:
                found.calm[who] = _read_all(speakers[who], r"_calm_")
                found.excited[who] = _read_all(speakers[who], r"_(happy|angry|fearful)_")
                continue
            clips = [clip for takes in _read_all(speakers[who]).values() for clip in takes]
            pool = found.vocal_noises if name == VOCAL_NOISES else found.talk
            pool += [clip for clip in clips if not _is_noise(clip)]
        for takes in _read_all(speakers.get(NOBODY, {})).values():
            for noise in filter(_is_noise, takes):
                half = len(noise) // 2
                found.noises.append(noise[:half] if use is Use.TRAINING else noise[half:])
    return found


def checksum(folder: Path) -> str:
    """Of every recording that may go into what ships, with its speaker and label."""
    digest = hashlib.sha256()
    by_folder, restricted = _by_speaker(folder)
    for name in sorted(set(by_folder) - restricted):
        for who, sounds in sorted(by_folder[name].items()):
            for label, paths in sorted(sounds.items()):
                digest.update(f"{who}\0{label}\0".encode())
                digest.update(b"".join(path.read_bytes() for path in paths))
    return digest.hexdigest()


def _by_speaker(folder: Path) -> tuple[dict[str, dict[str, Paths]], set[str]]:
    found: dict[str, dict[str, Paths]] = defaultdict(lambda: defaultdict(dict))
    restricted = set()
    with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
            name = Path(row["path"]).parts[0]
            found[name][row["speaker"]].setdefault(row["label"], []).append(folder / row["path"])
            if RESTRICTED.search(row["licence"]):
                restricted.add(name)
    return found, restricted


def _read_all(paths: Paths, pattern: str = "") -> Sounds:
    return {
        label: [read(path) for path in takes if re.search(pattern, path.name)]
        for label, takes in paths.items()
    }


def _can_play(sounds: Paths) -> bool:
    return sum(len(takes) > 2 for takes in sounds.values()) >= FEWEST_SOUNDS


def _is_noise(clip: Samples) -> bool:
    return len(clip) > LONGEST_TALK_S * RATE


def _whose_turn(speakers: list[str], turns: list[Use], use: Use) -> list[str]:
    turn = Use.TUNING if use is Use.FITTING else use
    return [who for n, who in enumerate(speakers) if turns[n % len(turns)] is turn]
