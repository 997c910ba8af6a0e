"""How well one sound is told by its likeness to takes: python -m tests.tools.benchmarks.calls

Each excited sound is put in a kitchen, and compared with its speaker's takes of five calls. It
gives the share of calls that are named rightly, and the share of the speaker's other words that
pass when the threshold keeps 90% of calls.
"""

import numpy as np
from scipy import signal

from referee.hearing.detector import sequence
from referee.hearing.detector.embedding import CALL
from referee.hearing.detector.voices import example_of
from tests.tools.benchmarks import evening_tables as tables
from tests.tools.benchmarks.evenings import arguments, recordings_of

CALLS, DRAWS, KEPT = 5, 60, 90
EMBEDDING_WEIGHT = 0.3


def likenesses(speaker, response):
    """Each excited sound's word, each take's word and mood, and [method, sound, take]."""
    sounds = [
        (word, is_excited, example_of(signal.fftconvolve(take, response), None))
        for word, moods in speaker.items()
        for is_excited, takes in enumerate(moods)
        for take in takes[: 1 + 3 * is_excited]
    ]
    words, is_excited, examples = map(np.array, zip(*sounds, strict=True))
    vectors = np.stack([one.embedding[-1, CALL] for one in examples])
    takes = sequence.stacked([one.frames for one in examples])
    warped = np.stack([sequence.warp(one.frames, takes)[:, -1] for one in examples])
    cosines = vectors @ vectors.T
    scores = np.stack([cosines, warped, warped + EMBEDDING_WEIGHT * cosines])
    scores[:, np.eye(len(words), dtype=bool)] = -1  # no sound is its own take
    return words, is_excited > 0, scores


def measure(compared, with_excited_takes, rng):
    right, calls, others = [], [], []
    for words, is_excited, scores in compared * DRAWS:
        chosen = rng.permutation(np.unique(words))[: min(CALLS, len(set(words)) - 1)]
        is_take = np.isin(words, chosen) & (with_excited_takes | ~is_excited)
        own, is_call = scores[..., is_take], np.isin(words, chosen) & is_excited
        right.append(words[is_take][own[:, is_call].argmax(axis=2)] == words[is_call])
        calls.append(own[:, is_call].max(axis=2))
        others.append(own[:, is_excited & ~is_call].max(axis=2))
    right, calls, others = (np.concatenate(some, axis=1) for some in (right, calls, others))
    passing = others >= np.percentile(calls, 100 - KEPT, axis=1, keepdims=True)
    methods = zip(("embedding", "warping", "both"), right, passing, strict=True)
    return "; ".join(f"{name} {a.mean():.0%} / {b.mean():.0%}" for name, a, b in methods)


def main():
    recordings = recordings_of(arguments(__doc__).parse_args())
    for source in ("moods", "excited"):
        compared = [
            likenesses(speaker, tables.kitchen(0).seats[n % tables.SEATS][0][:, 0])
            for n, speaker in enumerate(getattr(recordings, source))
        ]
        for is_mixed, takes in (
            enumerate(("one calm take", "calm and excited takes")) if compared else ()
        ):
            print(
                f"{source}, {takes}: {measure(compared, bool(is_mixed), np.random.default_rng(0))}"
            )


if __name__ == "__main__":
    main()
