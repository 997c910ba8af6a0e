"""Train the direction network: python -m models.direction RECORDINGS WORK"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # so that sums are always taken in the same order

from functools import cache, partial
from pathlib import Path

import numpy as np

from models import command
from models.direction.examples import Example, example
from models.direction.sounds import Sounds, gather
from models.stages import stage
from referee.hearing.direction import network

SCENES, SCENES_A_STAGE = 4000, 250
EPOCHS = 7
HARD_SHARE, HARD_EPOCHS = 5 / 16, 3  # it then goes on with hard scenes, and as many usual ones


def make(folder: Path, data: str, work: Path, scenes: int, epochs: int) -> None:
    @cache
    def sounds() -> Sounds:
        return stage(
            work / f"sounds-{data}.pickle", partial(gather, folder, np.random.default_rng(0))
        )

    def play(seeds: range, hard: bool) -> list[Example]:
        print(f"Playing scenes {seeds.start + 1} to {seeds.stop}", flush=True)
        return [one for seed in seeds if (one := example(sounds(), seed, hard))]

    def played(seeds: range, hard: bool) -> list[Example]:
        kept = work / f"{'hard-' * hard}scenes-{data}"
        parts = (seeds[n : n + SCENES_A_STAGE] for n in range(0, len(seeds), SCENES_A_STAGE))
        stages = (stage(kept / f"{p.start}-{p.stop}.pickle", partial(play, p, hard)) for p in parts)
        return [one for examples in stages for one in examples]

    from models.direction.train import train  # so that --help needs no PyTorch

    usual = played(range(scenes), hard=False)
    path = work / f"direction-{data}-{scenes}-{epochs}.pickle"
    weights = stage(path, partial(train, usual, epochs, seed=0))
    hard = played(range(scenes, scenes + round(HARD_SHARE * scenes)), hard=True)
    mixed = hard + usual[: len(hard)]
    tuned = stage(
        path.with_stem(f"{path.stem}-hard"), partial(train, mixed, HARD_EPOCHS, 1, weights)
    )
    # Halfway between the two keeps what each is best at.
    halfway = {name: weights[name] / 2 + tuned[name] / 2 for name in weights}
    np.savez_compressed(str(network.WEIGHTS), **halfway)
    print(f"Wrote {network.WEIGHTS}")


def main() -> None:
    parser = command.new_parser(__doc__)
    parser.add_argument("--scenes", type=int, default=SCENES, help="to learn from")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    command.run(parser, make)


if __name__ == "__main__":
    main()
