"""What the array listener is measured against: plain GCC-PHAT, and one microphone."""

from dataclasses import replace

import numpy as np
from scipy import signal

from referee.hearing.direction.listener import Placed
from referee.hearing.listener import Listener
from referee.hearing.sound import RATE
from referee.hearing.takes import BadTake, cut_take
from referee.hearing.voices import Take, learn
from tests.benchmarks.arrays_games import LOUDNESS, levelled

TICK = RATE // 100
GATE_DB, REST_S = -14, 1.5
OPENING = RATE // 10
FINER, LONGEST = 16, 16


def _delays(block):
    spectra = np.fft.rfft(block, 2 * len(block), axis=0)
    a, b = np.triu_indices(block.shape[1], 1)
    cross = spectra[:, a] * spectra[:, b].conj()
    fits = np.fft.irfft(cross / (np.abs(cross) + 1e-12), 2 * len(block) * FINER, axis=0)
    lags = np.arange(-LONGEST * FINER, LONGEST * FINER + 1)
    return lags[fits[lags].argmax(axis=0)]


def _levels_db(block):
    ticks = block[: len(block) // TICK * TICK].reshape(-1, TICK * block.shape[1])
    return 10 * np.log10(np.mean(ticks**2, axis=1) + 1e-12)


def gcc_phat(roll_call):
    """A loudness gate, then the seat whose delays are nearest to those of the first 100 ms."""
    seats = {player: _delays(shout) for player, shout in roll_call.items()}
    gate = np.mean([_levels_db(shout).max() for shout in roll_call.values()]) + GATE_DB

    def listen(recording):
        reports, free = [], 0
        for start in TICK * np.flatnonzero(_levels_db(recording.samples) > gate):
            if start >= free:
                free, heard = start + REST_S * RATE, _delays(recording.samples[start:][:OPENING])
                player = min(seats, key=lambda player: np.abs(seats[player] - heard).sum())
                reports.append((Placed(start / RATE, player), (start + OPENING) / RATE))
        return reports

    return listen


def taught(game):
    """Up to three takes of each animal in play from each seat, on the first microphone."""
    takes = []
    for player, seat in zip(game.players, game.table.seats, strict=True):
        for animal in game.animals.values():
            for take in game.takes[player][animal][:-1][:3]:
                heard = LOUDNESS * signal.fftconvolve(levelled(take), seat[0][:, 0])
                try:
                    takes.append(Take(player, animal, cut_take(heard.astype(np.float32))))
                except BadTake:
                    continue
    return learn(takes)


def one_microphone(game, voices):
    """It names animals, and is given the shouter whenever it names the right one."""

    def listen(recording):
        listener, samples, reports = Listener(voices), recording.samples[:, 0].copy(), []
        listener.expect(game.animals.values(), game.players)
        for start in range(0, len(samples), 2 * TICK):
            heard = listener.feed(samples[start : start + 2 * TICK], start / RATE)
            reports += [(one, (start + 2 * TICK) / RATE) for one in heard]
        shouts = [shout for duel in recording.duels for shout in duel.shouts]
        placed = []
        for one, now in reports:
            its = [s.player for s in shouts if s.animal == one.animal and abs(s.at - one.at) < 1]
            shout = Placed(one.at, str(one.animal), one.unsure)
            placed.append((replace(shout, player=its[0]) if its else shout, now))
        return placed

    return listen
