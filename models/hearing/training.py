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
    train_classifier,
    train_embedding,
    train_onsets,
)
from models.hearing.corpus import Use
from models.hearing.stages import stage
from models.hearing.yamnet import Yamnet
from referee.hearing.detector import weights

INVENTED = {Use.TRAINING: 250, Use.FITTING: 100}  # speakers
EMBEDDING_STEPS = 3600
SCENES, EPOCHS = 2500, 10
EVENINGS = 800
A_STAGE = 100  # scenes


def train(work: Path) -> None:
    torch.set_num_threads(1)  # so that sums are always taken in the same order
    torch.set_flush_denormal(True)
    _ship("embedding", stage(work / "embedding.pickle", partial(_embedding, work)))
    _ship("onsets", stage(work / "onsets.pickle", partial(_onsets, work)))
    _ship("classifier", stage(work / "classifier.pickle", partial(_classifier, work)))


def _embedding(work: Path) -> dict[str, np.ndarray]:
    kinds = stage(work / "voices.pickle", partial(_voices, work))
    return train_embedding.train(
        kinds, Yamnet(work / "sources").layers(15), EMBEDDING_STEPS, seed=0
    )


def _voices(work: Path) -> dict:
    material = _material(work, Use.TRAINING)
    return pairs.voices(material.corpus, material.invented, Yamnet(work / "sources").cough, seed=0)


def _onsets(work: Path) -> dict[str, np.ndarray]:
    examples = _played(work, "scenes", Use.TRAINING, train_onsets.example, range(SCENES))
    return train_onsets.train(examples, EPOCHS, seed=0)


def _classifier(work: Path) -> dict[str, np.ndarray]:
    """The evenings are heard with the weights that the stages before have written."""
    played = _played(work, "evenings", Use.FITTING, evenings.evening, range(EVENINGS))
    return train_classifier.train(played, seed=0)


def _played(work: Path, name: str, use: Use, play: Callable, seeds: range) -> list:
    def some(first: int) -> list:
        print(f"Playing {name} from {first + 1} of {seeds.stop}", flush=True)
        played = (play(_material(work, use), seed) for seed in range(first, first + A_STAGE))
        return [one for one in played if one]

    parts = (stage(work / name / f"{n}.pickle", partial(some, n)) for n in seeds[::A_STAGE])
    return [one for part in parts for one in part]


@cache
def _material(work: Path, use: Use) -> scenes.Material:
    rng = np.random.default_rng(list(Use).index(use))
    return scenes.Material(
        stage(work / f"corpus-{use}.pickle", partial(corpus.load, work / "sources", use)),
        stage(work / f"invented-{use}.pickle", partial(corpus.invented, INVENTED[use], rng)),
        scenes.measured_responses(work / "sources"),
    )


def _ship(name: str, arrays: dict[str, np.ndarray]) -> None:
    halved = {key: one.astype(np.float16) for key, one in arrays.items()}
    np.savez_compressed(str(weights.FOLDER / f"{name}.npz"), **halved)
    print(f"Wrote {weights.FOLDER / name}.npz", flush=True)
