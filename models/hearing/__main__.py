"""Make what the hearing ships with: python -m models.hearing RECORDINGS WORK"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # so that sums are always taken in the same order

from functools import cache, partial
from pathlib import Path

import numpy as np

from models import command
from models.hearing import corpus, evidence, fit, recordings, sources
from models.hearing.batches import DataLoader
from models.hearing.games import Game
from models.hearing.recordings import Use
from models.stages import stage
from referee.hearing import judge, network

TRAINING_SEED, FITTING_SEED = 1, 2
STEPS, GAMES = 6000, 300
FITTING_SHARE = 0.15  # of the synthetic families that training has


def make(folder: Path, data: str, work: Path, steps: int, games: int, ablation: bool) -> None:
    start = sources.starting_weights(work)

    def trained() -> dict[str, np.ndarray]:
        from models.hearing.train import train  # PyTorch is needed for this stage alone

        made = stage(
            work / f"corpus-{data}.pickle",
            lambda: corpus.build(recordings.load(folder, Use.TRAINING), TRAINING_SEED),
        )
        return train(DataLoader(made, TRAINING_SEED), start, steps, TRAINING_SEED)

    np.savez(str(network.WEIGHTS), **stage(work / f"weights-{data}-{steps}.pickle", trained))

    @cache
    def unheard() -> corpus.Corpus:
        return stage(
            work / f"fitting-corpus-{data}.pickle",
            lambda: corpus.build(recordings.load(folder, Use.FITTING), FITTING_SEED, FITTING_SHARE),
        )

    def play(seed: int) -> list[evidence.Evidence]:
        print(f"Playing game {seed + 1} of {games}", flush=True)
        return evidence.of_game(Game(unheard(), seed))

    played = work / f"games-{data}-{steps}"
    found = [fit.examples(stage(played / f"{n}.pickle", partial(play, n))) for n in range(games)]
    models = fit.fit([example for game in found for example in game])
    arrays = {key: a for name, one in models.items() for key, a in one.to_arrays(name).items()}
    np.savez(str(judge.MODELS), **arrays)
    print(f"Wrote {network.WEIGHTS} and {judge.MODELS}", flush=True)
    for line in fit.ablation(found, models) if ablation else ():
        print(line, flush=True)


def main() -> None:
    parser = command.new_parser(__doc__)
    parser.add_argument("--steps", type=int, default=STEPS, help="of training the network")
    parser.add_argument("--games", type=int, default=GAMES, help="to fit the decision to")
    parser.add_argument("--ablation", action="store_true", help="also print what each part earns")
    command.run(parser, make)


if __name__ == "__main__":
    main()
