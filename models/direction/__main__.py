"""Train the direction network: python -m models.direction RECORDINGS WEIGHTS.npz"""

import argparse
from pathlib import Path

import numpy as np
import torch

from models.direction.examples import example
from models.direction.sounds import gather
from models.direction.train import Network, train

SCENES = range(100, 2800)  # their seeds
EPOCHS = 19


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("weights", type=Path)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    sounds = gather(arguments.recordings, np.random.default_rng(0))
    examples = [one for seed in SCENES if (one := example(sounds, seed))]
    network = Network(examples[0].features.shape[2])
    for epoch, losses in enumerate(train(network, examples, EPOCHS, seed=0)):
        print(f"Epoch {epoch + 1}: loss {losses.sum():.3f} a shout", flush=True)
    np.savez_compressed(arguments.weights, **network.arrays())


if __name__ == "__main__":
    main()
