"""The stages of training, in order. Each is seeded, and is kept in the work folder once done."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch

from models.hearing import (
    corpus,
    evenings,
    pairs,
    scenes,
    sequence_pairs,
    train_classifier,
    train_embedding,
    train_onsets,
    train_sequence,
    vocabulary,
)
from models.hearing.casting import Material
from models.hearing.corpus import Use
from models.hearing.stages import stage
from models.hearing.yamnet import Yamnet
from referee.hearing.detector import weights

INVENTED = {Use.TRAINING: 250, Use.FITTING: 100}  # speakers
MADE_UP = {Use.TRAINING: 120, Use.FITTING: 40}
EMBEDDING_STEPS, SEQUENCE_STEPS = 3600, 3000
SCENES, EPOCHS = 2500, 10
EVENINGS = 700
A_STAGE = 50  # scenes


def train(work: Path) -> None:
    torch.set_num_threads(1)  # so that sums are always taken in the same order
    torch.set_flush_denormal(True)
    _ship("embedding", stage(work / "embedding.pickle", partial(_embedding, work)))
    _ship("sequence", stage(work / "sequence.pickle", partial(_sequence, work)))
    _ship("onsets", stage(work / "onsets.pickle", partial(_onsets, work)))
    _ship("classifier", stage(work / "classifier.pickle", partial(_classifier, work)))


def _embedding(work: Path) -> dict[str, np.ndarray]:
    kinds = stage(work / "voices.pickle", partial(_voices, work))
    return train_embedding.train(
        kinds, Yamnet(work / "sources").layers(15), EMBEDDING_STEPS, seed=0
    )


def _voices(work: Path) -> dict:
    material = _material(work, Use.TRAINING)
    return pairs.voices(
        material.corpus, material.speakers["invented"], Yamnet(work / "sources").cough, seed=0
    )


def _sequence(work: Path) -> dict[str, np.ndarray]:
    return train_sequence.train(_words(work), SEQUENCE_STEPS, seed=0)


def _words(work: Path) -> sequence_pairs.Kinds:
    def voices(kind: str) -> list:
        print(f"Exciting the {kind} voices", flush=True)
        rng = np.random.default_rng(list(sequence_pairs.SHARES).index(kind))
        return sequence_pairs.voices(_material(work, Use.TRAINING).speakers[kind], rng)

    kinds = sequence_pairs.SHARES
    return {kind: stage(work / "words" / f"{kind}.pickle", partial(voices, kind)) for kind in kinds}


def _onsets(work: Path) -> dict[str, np.ndarray]:
    examples = _played(work, "scenes", Use.TRAINING, train_onsets.example, range(SCENES))
    return train_onsets.train(examples, EPOCHS, seed=0)


def _classifier(work: Path) -> dict[str, np.ndarray]:
    """The evenings are heard with the weights that the stages before have written."""
    played = _played(work, "evenings", Use.FITTING, evenings.evening, range(EVENINGS))
    rng = np.random.default_rng(0)
    replays = [replay for one in played for replay in evenings.replays(one, rng)]
    return train_classifier.train(replays, seed=0)


def _played(work: Path, name: str, use: Use, play: Callable, seeds: range) -> list:
    def some(first: int) -> list:
        print(f"Playing {name} from {first + 1} of {seeds.stop}", flush=True)
        played = (play(_material(work, use), seed) for seed in range(first, first + A_STAGE))
        return [one for one in played if one]

    parts = (stage(work / name / f"{n}.pickle", partial(some, n)) for n in seeds[::A_STAGE])
    return [one for part in parts for one in part]


@cache
def _material(work: Path, use: Use) -> Material:
    def synthetic(name: str, make: Callable, count: int) -> list[corpus.Speaker]:
        rng = np.random.default_rng(list(Use).index(use))
        return stage(work / f"{name}-{use}.pickle", partial(make, count, rng))

    recorded = stage(work / f"corpus-{use}.pickle", partial(corpus.load, work / "sources", use))
    speakers = {
        "words": recorded.words,
        "bursts": recorded.callers,
        "sentences": vocabulary.from_sentences(work / "sources", use),
        "made up": synthetic("made-up", vocabulary.made_up, MADE_UP[use]),
        "invented": synthetic("invented", corpus.invented, INVENTED[use]),
    }
    return Material(recorded, speakers, scenes.measured_responses(work / "sources"))


def _ship(name: str, arrays: dict[str, np.ndarray]) -> None:
    halved = {
        key: one.astype(np.float16) if one.dtype.kind == "f" else one for key, one in arrays.items()
    }
    np.savez_compressed(str(weights.FOLDER / f"{name}.npz"), **halved)
    print(f"Wrote {weights.FOLDER / name}.npz", flush=True)
