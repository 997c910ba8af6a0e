"""Tables for the evening benchmark: simulated kitchens, and a measured office.

Training uses neither this simulator nor these measurements.
"""

import functools
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile

from referee.hearing.detector.sound import RATE

SQUARE = 0.023 * np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])
SEATS, VISITORS = 5, 2
TABLE_M, ARRAY_M = 0.75, 0.8
TABLE_REFLECTS = 0.8
HEAD_M, HEADS = 0.12, 3  # how far a head moves from where it was at the roll call, and to where
LEAD = 48  # samples before a response's direct sound
CACHE = Path(tempfile.gettempdir()) / "referee-evening-tables-2"
OFFICE_SEATS = "48235"  # of its sources, which are from 8 to 23 degrees apart


@dataclass(frozen=True)
class Table:
    """Responses are [frames, channels]. A seat's first is the roll call's."""

    seats: list[list[np.ndarray]]
    speaker: np.ndarray
    visitors: list[np.ndarray]  # places in the room, away from the table

    @property
    def channels(self):
        return self.speaker.shape[1]


def kitchen(seed):
    """Five seats round a 46 mm square."""
    places = _simulated(seed)
    speaker, *visitors = places[SEATS * HEADS :]
    return Table([places[n * HEADS :][:HEADS] for n in range(SEATS)], speaker, visitors)


def kitchen_pair(seed):
    """Two of its microphones, and the three seats that they hear furthest apart."""
    table = kitchen(seed)
    seats = [[head[:, :2] for head in seat] for seat in table.seats]
    delays = np.array([_delay(seat[0]) for seat in seats])
    middle = np.abs(delays - (delays.min() + delays.max()) / 2).argmin()
    chosen = [seats[n] for n in (delays.argmin(), middle, delays.argmax())]
    return Table(chosen, table.speaker[:, :2], [place[:, :2] for place in table.visitors])


def one_microphone(seed):
    table = kitchen(seed)
    seats = [[head[:, :1] for head in seat] for seat in table.seats[::2]]
    return Table(seats, table.speaker[:, :1], [place[:, :1] for place in table.visitors])


def office(folder):
    """Five seats on one side of a line of four microphones, as measured."""
    *seats, speaker, visitor = (
        _aligned(soundfile.read(folder / f"src{n}.wav")[0]) for n in (*OFFICE_SEATS, 1, 7)
    )
    return Table([[seat] for seat in seats], speaker, [visitor])


@functools.lru_cache(2)
def _simulated(seed):
    path = CACHE / f"{seed}.npz"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        np.savez(path, *_simulate(np.random.default_rng(seed)))
    with np.load(path) as stored:
        return list(stored.values())


def _simulate(rng):
    size = rng.uniform([3.5, 3.2, 2.4], [6.5, 5, 3])
    absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.6), size)
    box = np.array([*size[:2] / 2 + rng.uniform(-0.3, 0.3, 2), ARRAY_M])
    places = []
    for angle in rng.uniform(0, 7) + np.radians(
        np.arange(SEATS) * 72 + rng.uniform(-15, 15, SEATS)
    ):
        reach = rng.uniform(0.5, 0.9)
        head = box + np.array(
            [reach * np.cos(angle), reach * np.sin(angle), rng.uniform(0.2, 0.45)]
        )
        moves = rng.normal(size=(HEADS - 1, 3)) * [1, 1, 0.4]
        places += [head, *(head + HEAD_M * moves / np.linalg.norm(moves, axis=1, keepdims=True))]
    places.append(box + np.array([0.08, 0.02, -0.02]))
    for angle in rng.uniform(0, 2 * np.pi, VISITORS):
        standing = box + np.array([1.8 * np.cos(angle), 1.8 * np.sin(angle), 0.6])
        places.append(np.clip(standing, 0.3, size - 0.3))

    def responses(sources, order):
        walls = pyroomacoustics.Material(absorption)
        room = pyroomacoustics.ShoeBox(size, RATE, materials=walls, max_order=order)
        room.add_microphone_array((box + SQUARE).T)
        for source in sources:
            room.add_source(source)
        room.compute_rir()
        cut = [[np.pad(one, (0, RATE))[: RATE // 2] for one in row] for row in room.rir]
        return np.transpose(cut, (1, 2, 0))

    under_the_table = np.array(places) * [1, 1, -1] + [0, 0, 2 * TABLE_M]
    heard = responses(places, min(order, 24)) + TABLE_REFLECTS * responses(under_the_table, 0)
    return [_aligned(one * 10 ** (rng.normal(0, 0.1, 4) / 20)) for one in heard]


def _aligned(response):
    sizes = np.abs(response).max(axis=1)
    start = np.argmax(sizes > sizes.max() / 3)
    cut = np.pad(response, ((LEAD, 0), (0, 0)))[start:]
    return (cut / np.sqrt(np.sum(cut**2) / cut.shape[1])).astype(np.float32)


def _delay(response):
    spectra = np.fft.rfft(response[: 2 * LEAD], 256, axis=0)
    return np.fft.fftshift(np.fft.irfft(spectra[:, 0] * spectra[:, 1].conj(), 4096)).argmax()
