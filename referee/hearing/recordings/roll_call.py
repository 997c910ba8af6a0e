"""Reading a roll call from `DIR/<player>/<animal>.wav` and `DIR/<player>.wav`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr

from referee.errors import Refused
from referee.hearing.detector.direction.channels import usable_channels
from referee.hearing.detector.direction.signature import Signature, typical
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.health import ChannelWatch
from referee.hearing.detector.sound import RATE, Block, undamaged
from referee.hearing.detector.takes import BadTake
from referee.hearing.detector.voices import Example, example_of
from referee.hearing.messages import voice_key
from referee.hearing.recordings.audio_files import Recording, is_sound
from referee.hearing.recordings.take_folders import files_in, find_takes, visible_entries
from referee.rules.animals import Animal
from referee.text import printable, tidy

LONGEST_S = 60
MOST_SEATS, MOST_FILES = 12, 400
_COMPARED_S = 2  # of each shout, to choose the channels by
_MOST_COMPARED = 12
_TICK, _STEADY_S = RATE // 50, 0.9

_Files = dict[str, list[tuple[Path, Animal | None]]]


@dataclass(frozen=True)
class RecordedRollCall:
    watch: ChannelWatch  # which has heard it
    channels: list[int]  # those of the files that are used
    seats: dict[str, Signature]
    examples: dict[str, list[Example]]


def resampled(recording: Recording) -> Iterator[Block]:
    """Every channel from start to end, at hearing's rate."""
    resampler = soxr.ResampleStream(recording.rate, RATE, recording.channels)
    for block, last in recording.raw_blocks():
        yield resampler.resample_chunk(undamaged(block), last)


def read_roll_call(folder: Path, like: Recording, warn: Callable[[str], None]) -> RecordedRollCall:
    """Raises Refused, naming the file, unless each is a shout heard by `like`'s microphones."""
    files = _files(folder, warn)
    paths = [path for own in files.values() for path, _ in own]
    # Only one file is in memory at a time, so a few are read twice.
    some = (
        _read(path, like, lambda _: None) for path in paths[:: -(-len(paths) // _MOST_COMPARED)]
    )
    compared = np.concatenate([_loudest_part(one).copy() for one in some])
    watch = ChannelWatch(like.channels)
    signs = np.array(watch.feed(compared), np.float32)
    channels = usable_channels(compared * signs) or [0]
    roll_call = RecordedRollCall(watch, channels, {}, {})
    for player, own in files.items():
        signatures = []
        for path, animal in own:
            shout = (_read(path, like, warn) * signs)[:, channels]
            if len(channels) > 2 and not np.ptp(shout, axis=1).any():  # a pair may face the seat
                raise Refused(f"{path}: it is mono in effect, since its channels hold one signal")
            try:
                enrolled = enrol(shout)
            except BadTake as bad:
                raise Refused(f"{path}: this shout is {bad.reason}") from bad
            signatures.append(enrolled.bearing.signature)
            roll_call.examples.setdefault(player, []).append(example_of(enrolled.take, animal))
        roll_call.seats[player] = typical(signatures)
    return roll_call


def _files(folder: Path, warn: Callable[[str], None]) -> _Files:
    files: _Files = {}
    names: dict[str, str] = {}

    def own(name: str) -> list[tuple[Path, Animal | None]]:
        name = printable(tidy(name))
        return files.setdefault(names.setdefault(voice_key(name), name), [])

    for player, animals in find_takes(folder, warn, loose_files_are_players=True).items():
        own(player).extend((path, animal) for animal, paths in animals.items() for path in paths)
    for path in filter(Path.is_file, visible_entries(folder)):
        if is_sound(path):
            own(path.stem).append((path, None))
    used = {path for each in files.values() for path, _ in each}
    for path in (path for path in files_in(folder) if path not in used and not is_sound(path)):
        warn(f"{path}: it is not a recording; left out")
    if not files:
        wanted = "<player>/<animal>.wav or <player>.wav for each seat"
        raise Refused(f"{folder}: it has no roll call, which is {wanted}")
    if len(files) > MOST_SEATS:
        raise Refused(f"{folder}: it has {len(files)} seats, and the most is {MOST_SEATS}")
    if (count := sum(map(len, files.values()))) > MOST_FILES:
        raise Refused(f"{folder}: it has {count} recordings, and the most is {MOST_FILES}")
    return files


def _read(path: Path, like: Recording, warn: Callable[[str], None]) -> Block:
    with Recording(path) as recording:
        if recording.channels != like.channels:
            has = "is mono" if recording.channels == 1 else f"has {recording.channels} channels"
            raise Refused(f"{path}: it {has}, but {like.path} has {like.channels}")
        if recording.seconds > LONGEST_S:
            raise Refused(f"{path}: it lasts over {LONGEST_S} s, and should be one shout")
        shout = np.concatenate(list(resampled(recording)))
    if recording.silent or _is_steady(shout):
        raise Refused(f"{path}: it is silent")
    if recording.cut_short:
        warn(recording.cut_short)
    return shout


def _is_steady(sound: Block) -> bool:
    """Whether it is long enough to hold more than a shout, and yet is all hiss or hum."""
    ticks = sound[: len(sound) // _TICK * _TICK].reshape(-1, _TICK, sound.shape[1]).std(axis=1)
    return len(sound) > _STEADY_S * RATE and bool(
        np.all(ticks.max(axis=0) <= 2 * ticks.min(axis=0))
    )


def _loudest_part(shout: Block) -> Block:
    length = _COMPARED_S * RATE
    parts = [shout[start : start + length] for start in range(0, len(shout) + 1, length // 4)]
    return max(parts, key=lambda part: float(np.sum(part**2)))
