"""Picking the raw microphones among a device's channels, from the sound alone."""

import itertools

import numpy as np

from referee.hearing.detector.direction.signature import LONGEST_DELAY
from referee.hearing.detector.sound import (
    SILENCE,
    Block,
    Floats,
    decibels,
    power,
    spectra,
    undamaged,
)

MOST_USED = 4  # more cost time and place a shout no better
MOST_COMPARED = 8
FRAME = 1024
BINS = slice(10, 256)  # 150 Hz to 4 kHz
DEAD_DB = 30  # below the usual live channel
SILENT_DB = -100
SAME = 0.9995  # the correlation of channels that repeat one signal
TOGETHER = 0.25  # the least that neighbouring microphones agree, at their best delay
UNLIKE_DB = 6  # a difference in level that counts as much as having nothing in common


def usable_channels(sound: Block) -> list[int]:
    """Up to four channels that are different microphones of one array; fewer than two is no array.

    Give it shouts or talk, from several seats if there are any. A loopback channel has nothing
    in common with the microphones. A processed one is late, or its level goes its own way.
    """
    padded = np.pad(undamaged(sound), ((0, FRAME), (0, 0)))
    heard = spectra(padded, FRAME, FRAME // 2)[..., BINS]
    powers = power(heard).sum(axis=2)  # [channel, frame]
    levels = decibels(powers.mean(axis=1))
    live = np.flatnonzero(levels > max(SILENT_DB, levels.max() - 2 * DEAD_DB))
    if not len(live):
        return []
    usual = np.sort(levels[live])[len(live) // 2]
    live = live[levels[live] > usual - DEAD_DB]
    live = live[np.argsort(np.abs(levels[live] - usual).round(), kind="stable")][:MOST_COMPARED]
    heard, powers = heard[live], powers[live]

    flat = (heard * np.arange(BINS.start, BINS.stop, dtype=np.float32)).reshape(len(live), -1)
    shared = (flat @ flat.conj().T).real  # high notes stressed, since low ones are alike anyway
    same = np.abs(shared) > SAME * np.sqrt(np.outer(np.diag(shared), np.diag(shared)))
    distinct = [one for one in range(len(live)) if not same[one, :one].any()]

    loud = np.median(powers, axis=0) >= 0.01 * np.median(powers, axis=0).max()
    phases = heard[:, loud] / (np.abs(heard[:, loud]) + SILENCE)
    together = _agreement(np.einsum("atf,btf->abf", phases, phases.conj()) / loud.sum())
    tracks = decibels(powers[:, loud])
    unlike = np.abs(tracks[:, None] - tracks).mean(axis=2) / UNLIKE_DB - together
    for size in range(min(MOST_USED, len(distinct)), 1, -1):
        groups = [list(group) for group in itertools.combinations(distinct, size)]
        if groups := [group for group in groups if _joined(together[np.ix_(group, group)])]:
            best = min(groups, key=lambda group: unlike[np.ix_(group, group)].sum())
            return sorted(live[best].tolist())
    return [int(live[0])]


def _agreement(cross: Floats) -> Floats:
    """[a, b]: the peak of GCC-PHAT within the delays that an array can have, from 0 to 1."""
    length = 2 * FRAME
    fits = np.fft.irfft(np.pad(cross, ((0, 0), (0, 0), (BINS.start, 0))), length)
    lags = np.arange(-2 * LONGEST_DELAY, 2 * LONGEST_DELAY + 1)
    near = np.abs(fits[..., lags]).max(axis=2)
    peaks = np.where(near >= np.abs(fits).max(axis=2), near, 0)
    return np.asarray(peaks * (length / 2 / cross.shape[2]), np.float32)


def _joined(together: Floats) -> bool:
    """Whether every channel can be reached from the first through channels that agree."""
    steps = np.linalg.matrix_power((together >= TOGETHER * together.max() / 2) * 1.0, len(together))
    return bool(steps[0].all())
