"""Plays computer games of every kind, to see that all of them end and how well the box feeds."""

import argparse
import sys
import time
from random import Random
from statistics import mean

from tests.rules.computer_games import chickens_states, crazy_farm_states


def played(states):
    for steps, state in enumerate(states, 1):  # noqa: B007
        pass
    return steps, state


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="of each kind")
    games, unfinished = parser.parse_args().games, 0
    kinds = {f"Crazy Farm, {n} players": (crazy_farm_states, n) for n in range(2, 6)}
    kinds |= {f"Feed The Chickens, {25 * n} cards": (chickens_states, n) for n in (1, 2)}
    for kind, (states, size) in kinds.items():
        began, lengths, ended = time.process_time(), [], 0
        for seed in range(games):
            steps, last = played(states(size, Random(seed)))
            lengths.append(steps)
            ended += bool(last.winners)
        unfinished += games - ended
        each_ms = (time.process_time() - began) / games * 1000
        print(
            f"{kind}: {ended} of {games} ended, in {mean(lengths):.0f} steps on average"
            f" and {max(lengths)} at most; {each_ms:.1f} ms a game",
            flush=True,
        )
    matches = min(games, 2000)
    for decks in (1, 2):
        for who, careful in (("The computer", True), ("Random feeding (baseline)", False)):
            wins = 0
            for seed in range(matches):
                place = seed % 2
                _, yard = played(chickens_states(decks, Random(seed), [place] * careful))
                wins += yard.winners == (yard.setup.names[place],)
            print(f"{who} wins {wins / matches:.1%} of {matches}, with {25 * decks} cards")
    return unfinished > 0


if __name__ == "__main__":
    sys.exit(main())
