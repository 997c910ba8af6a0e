"""An adult (450 ± 100 ms) against a child (900 ± 200 ms), following the box's suggestions."""

from random import Random
from statistics import NormalDist, mean

from tests.rules.evenings import ADULT, CHILD, DUELS, head_starts_after

FAMILIES = 200
TIE_MS = 40


def childs_share(given):
    """Of decided duels, exactly, so that a family's figure has no noise of its own."""
    lead = given.get("Lily", 0) - given.get("Noah", 0)
    behind = NormalDist(*CHILD) - NormalDist(*ADULT) - lead
    wins, losses = behind.cdf(-TIE_MS), 1 - behind.cdf(TIE_MS)
    return wins / (wins + losses)


def main():
    print(f"{FAMILIES} seeded families, {DUELS} duels a game")
    print(f"With no head start (baseline) the child wins {childs_share({}):.1%}")
    for gives_up in (0, 0.7):
        for games in (1, 2, 3):
            shares = [
                childs_share(
                    head_starts_after(games, {"Noah": ADULT, "Lily": CHILD}, rng, gives_up)
                )
                for rng in map(Random, range(FAMILIES))
            ]
            fair = mean(0.4 <= share <= 0.6 for share in shares)
            print(
                f"After {games} game(s), with {gives_up:.0%} of answers missing: the child wins"
                f" {mean(shares):.1%}, and 40-60% in {fair:.0%} of families"
            )
    for speed in (ADULT, CHILD):
        offered = sum(
            bool(head_starts_after(3, {"Noah": speed, "Lily": speed}, rng, gives_up=0.3))
            for rng in map(Random, range(FAMILIES))
        )
        print(f"Equals at {speed[0]} ms: offered a head start within three games in {offered}")


if __name__ == "__main__":
    main()
