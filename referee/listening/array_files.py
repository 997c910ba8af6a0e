"""Reading an array's recordings, and a roll call from `DIR/<player>.wav`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr

from referee.errors import Refused
from referee.hearing.direction.channels import usable_channels
from referee.hearing.direction.roll_call import BadShout, is_silent, signature_of
from referee.hearing.direction.signature import Signature
from referee.hearing.direction.spectra import Block, undamaged
from referee.hearing.sound import RATE
from referee.listening.audio_files import Recording
from referee.listening.take_folders import visible_entries
from referee.text import printable, tidy

LONGEST_S = 60
MOST_SEATS = 12
_COMPARED_S = 2  # of each shout, to choose the channels by
_ONE_SIGNAL = "it is mono in effect, since its channels hold one signal"
_FAULTS = {
    BadShout.SILENT: "it is silent",
    BadShout.TOO_SHORT: "it is too short to hold a shout",
    BadShout.UNCLEAR: "it holds no shout that comes from one direction",
}


class OneSignal(Refused):
    """Several channels, but only one microphone behind them."""


@dataclass(frozen=True)
class RollCall:
    channels: list[int]  # those of the files that are used
    seats: dict[str, Signature]


def channel_blocks(recording: Recording, channels: Sequence[int]) -> Iterator[Block]:
    """Those channels from start to end, at the hearing's rate."""
    resampler = soxr.ResampleStream(recording.rate, RATE, len(channels))
    for block, last in recording.raw_blocks():
        yield resampler.resample_chunk(undamaged(np.ascontiguousarray(block[:, channels])), last)


def read_roll_call(folder: Path, like: Recording) -> RollCall:
    """Raises Refused, naming the file, unless each is a shout heard by `like`'s microphones."""
    files = _files(folder)
    shouts = {path: _read(path, like) for path in files.values()}
    channels = usable_channels(np.concatenate([_loudest_part(one) for one in shouts.values()]))
    seats = {}
    for player, path in files.items():
        shout = shouts[path][:, channels]
        if len(channels) < 2:
            raise OneSignal(f"{path}: {_ONE_SIGNAL}")
        if len(channels) > 2 and not np.ptp(shout, axis=1).any():  # a pair may face the seat
            raise Refused(f"{path}: {_ONE_SIGNAL}")
        found = signature_of(shout)
        if isinstance(found, BadShout):
            raise Refused(f"{path}: {_FAULTS[found]}")
        seats[player] = found
    return RollCall(channels, seats)


def _files(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in visible_entries(folder):
        if path.suffix.lower() == ".wav":
            player = printable(tidy(path.stem))
            if files.setdefault(player, path) != path:
                raise Refused(f"{path}: {files[player].name} is already that player's shout")
    if not files:
        raise Refused(f"{folder}: it has no roll call, which is a <player>.wav for each seat")
    if len(files) > MOST_SEATS:
        raise Refused(f"{folder}: it has {len(files)} seats, and the most is {MOST_SEATS}")
    return files


def _read(path: Path, like: Recording) -> Block:
    with Recording(path) as recording:
        if recording.channels == 1:
            raise Refused(f"{path}: it is mono, and a direction needs two or more channels")
        if recording.channels != like.channels:
            counts = f"{recording.channels} channels, but {like.path} has {like.channels}"
            raise Refused(f"{path}: it has {counts}")
        if recording.seconds > LONGEST_S:
            raise Refused(f"{path}: it lasts over {LONGEST_S} s; a roll call is one shout a seat")
        shout = np.concatenate(list(channel_blocks(recording, range(recording.channels))))
    if recording.silent or is_silent(shout):
        raise Refused(f"{path}: {_FAULTS[BadShout.SILENT]}")
    return shout


def _loudest_part(shout: Block) -> Block:
    length = _COMPARED_S * RATE
    parts = [shout[start : start + length] for start in range(0, len(shout) + 1, length // 4)]
    return max(parts, key=lambda part: float(np.sum(part**2)))
