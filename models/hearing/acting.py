"""Stand-ins for animal imitations: real words drawn out, sung, rasped and repeated.

Each sound has its manner, and each take strays a long way from it. The network is never trained
on these, so they show the decision what a sound that is strange to the network looks like.
"""

import numpy as np
from scipy import signal

from referee.hearing.sound import RATE, excerpt
from referee.hearing.takes import find_shout

GRAIN, SEARCH = 480, 100
LONGEST_S = 2.5  # so that one duel is over before the next


def acted_family(family, seed):
    rng = np.random.default_rng(seed)
    manners = {word: _manner(rng) for word in sorted(set().union(*family.values()))}
    return {
        player: {
            word: [_act(take, rng, **manners[word]) for take in takes[:6]]
            for word, takes in sounds.items()
        }
        for player, sounds in family.items()
    }


def _manner(rng):
    repeats = rng.choice([1, 1, 2, 4])
    return {
        "repeats": repeats,
        "longer": rng.uniform(1.5, 4) if repeats == 1 else rng.uniform(0.6, 1.2),
        "semitones": rng.choice([-4, 0, 3, 7, 14]),
        "glide": rng.uniform(-4, 4),
        "rasp": rng.choice([0, 0, 0.9]),
    }


def _act(take, rng, repeats, longer, semitones, glide, rasp):
    start, end = find_shout(take)
    semitones += rng.normal(0, 1.5)
    word = _stretched(take[start:end], longer * rng.lognormal(0, 0.25) * 2 ** (semitones / 12))
    tune = semitones + (glide + rng.normal(0, 1.5)) * np.linspace(-1, 1, len(word))
    places = [0.0]
    while places[-1] < len(word) - 64:
        places.extend(places[-1] + 2 ** (tune[int(places[-1])] / 12) * np.arange(1, 17))
    word = np.interp(places, np.arange(len(word)), word)
    flutter = signal.lfilter(
        *signal.butter(2, [25, 90], "band", fs=RATE), rng.normal(size=len(word))
    )
    word = word * (1 + rasp * np.tanh(flutter / flutter.std()))
    count = repeats + (repeats > 1) * rng.integers(2)
    parts = [np.pad(word, (0, rng.integers(400, 2400))) for _ in range(count)]
    call = np.concatenate(parts)[: round(LONGEST_S * RATE)]
    call *= np.minimum(np.arange(len(call))[::-1] / GRAIN, 1)
    return np.pad(call, RATE // 10).astype(np.float32) / 2


def _stretched(samples, by):
    """Longer at the same pitch: overlapping grains, each chosen to continue the last."""
    hop, taper, place = GRAIN // 2, np.hanning(GRAIN), -GRAIN
    result = np.zeros(round(len(samples) * by) + 2 * GRAIN)
    for at in range(0, len(result) - GRAIN, hop):
        earliest = round(at / by) - hop - SEARCH
        choices = excerpt(samples, earliest, GRAIN + 2 * SEARCH)
        fits = np.correlate(choices, excerpt(samples, place + hop, GRAIN))
        place = earliest + (int(fits.argmax()) if fits.any() else SEARCH)
        result[at : at + GRAIN] += taper * excerpt(samples, place, GRAIN)
    return result
