"""Whole real photographs: python -m tests.tools.benchmarks.sight_photographs CARDS

Each card is looked for near its seat, at a size that is only roughly known.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from referee.sight.messages import LearntDeck
from referee.sight.reader.faces import Deck
from referee.sight.reader.naming import Namer
from referee.sight.reader.pictures import affine, as_jpeg
from tests.tools.benchmarks import card_photographs
from tests.tools.benchmarks.card_photographs import SEATS, labels

SCALES = (1, 0.89, 1.12)


def score(title, faces, cases, card_px, reach):
    """Each case is a file, a place as shares of its sides, and the card that is there."""
    namer = Namer(Deck.of(LearntDeck({name: as_jpeg(one, True) for name, one in faces.items()}, 1)))
    counts = Counter()
    for path, place, card in cases:
        picture = cv2.imread(path)
        around = affine(np.eye(2) * card_px, np.multiply(place, picture.shape[1::-1]))
        began = time.process_time()
        reading = namer.read(picture, around, reach, SCALES)
        is_right, is_sure = (
            bool(reading and reading.card == card),
            bool(reading and reading.is_sure),
        )
        counts.update(
            cards=1, named=is_right, sure=is_sure and is_right, wrong=is_sure and not is_right
        )
        counts.update(seconds=time.process_time() - began)
    print(
        f"{title}: {counts['named']} of {counts['cards']} named rightly;"
        f" sure and right {counts['sure']}, sure and wrong {counts['wrong']};"
        f" {1000 * counts['seconds'] / counts['cards']:.0f} ms each"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path, help="the folder of real photographs")
    cards = parser.parse_args().cards
    cv2.setNumThreads(1)
    folder = cards / "four-seats"
    rows = [row for row in labels(folder) if not row["file"].startswith("game1-")]
    cases = [(folder / row["file"], SEATS[row["seat"]], row["card"]) for row in rows]
    score("Four seats", card_photographs.four_seats(cards)[0], cases, 125, 1.5)
    folder = cards / "overlapping"
    faces = {path.stem: cv2.imread(path) for path in sorted((folder / "faces").iterdir())}
    rows = [row for row in labels(folder) if row["seat"] == "centre"]
    score(
        "UNO, the middle card",
        faces,
        [(folder / row["file"], (0.5, 0.5), row["card"]) for row in rows],
        118,
        1.5,
    )


if __name__ == "__main__":
    main()
