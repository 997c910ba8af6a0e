"""Train all of hearing from public sources: python -m models.hearing WORK"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # so that sums are always taken in the same order

import argparse
from pathlib import Path

from referee.errors import Refused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="where sources and finished stages are kept")
    work = parser.parse_args().work
    from models.hearing.training import train  # so that --help needs no PyTorch

    try:
        train(work)
    except Refused as refusal:
        parser.exit(2, f"{refusal}\n")


if __name__ == "__main__":
    main()
