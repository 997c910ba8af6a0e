"""Whole filmed games: python -m tests.tools.benchmarks.sight_games [--cards DIR]

Each game is ruled on by the real rules, with what was seen and without it.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from tests.sight.watching import watched
from tests.tools.benchmarks import sight_scores
from tests.tools.benchmarks.sight_rows import FIRST_HELD_OUT_SEED, HELD_OUT, ROWS, TUNING, filmed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=Path, help="the folder of real photographs")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--packs", nargs="+", choices={*TUNING, *HELD_OUT})
    parser.add_argument("--tuning", action="store_true", help="in place of the held-out games")
    parser.add_argument("--games", type=int, default=1, help="of each pack, in each row")
    parser.add_argument("--seconds", type=float, default=900, help="at which a game is cut short")
    asked = parser.parse_args()
    packs = asked.packs or ((TUNING if asked.tuning else HELD_OUT) if asked.cards else ["drawn"])
    totals = defaultdict(Counter)
    cv2.setNumThreads(1)
    for row in asked.rows:
        first = (0 if asked.tuning else FIRST_HELD_OUT_SEED) + 7 * list(ROWS).index(row)
        for pack in packs:
            counts = Counter()
            for seed in range(first, first + asked.games):
                game = filmed(row, pack, seed, asked.cards, most_s=asked.seconds)
                sightings, processor_s = watched(game)
                counts.update(sight_scores.marks(game, sightings), processor_s=processor_s)
            print(f"{row}, {pack}: {sight_scores.in_words(counts)}", flush=True)
            totals["easy" if row == "easy" else "hard"].update(counts)
    for name, counts in totals.items():
        print(f"All {name} games: {sight_scores.in_words(counts)}")


if __name__ == "__main__":
    main()
