"""Simulated families play three games, and forget or double one button in ten.

python -m tests.tools.benchmarks.families --baseline COMMIT_OR_CHECKOUT

The same seeded families play at this box and at the baseline's.
`family_evening.py` has their habits.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).parents[3]
EVENING = Path(__file__).with_name("family_evening.py")
SIZES = (2, 3, 4)  # as many families of each
SLIPS = 0.1
SUGGESTED_MS, BY_HAND_MS = 500, 1000  # the baseline's largest head starts


def evenings(checkout, families, head_start_ms=None, slips=SLIPS, copies=False):
    played = []
    for size in SIZES:
        habits = {"size": size, "slips": slips, "head_start_ms": head_start_ms, "copies": copies}
        seeds = [1000 * size + number for number in range(families // len(SIZES))]
        run = subprocess.run(
            [sys.executable, "-P", EVENING, json.dumps({"seeds": seeds, **habits})],
            env={**os.environ, "PYTHONPATH": str(checkout), "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            stdout=subprocess.PIPE,
            check=True,
        )
        played += map(json.loads, run.stdout.splitlines())
    return played


def total(games, key):
    return sum(game.get(key, 0) for game in games)


def share(games, part, whole):
    return f"{total(games, part) / max(total(games, whole), 1):.1%}"


def report(title, played):
    print(f"\n{title}, for each game")
    for number, games in enumerate(zip(*played, strict=True), 1):
        each = {key: total(games, key) / len(games) for key in set().union(*games)}
        print(
            f"{number}: {each['duels']:.1f} duels, {each['slips']:.2f} slips,"
            f" {each['lost']:.2f} lost (at most {max(g['lost in a row'] for g in games)} in a row),"
            f" {each['wrong tokens']:.2f} wrong tokens, {each['presses']:.1f} presses,"
            f" speech {each['speech']:.0f} of {each['seconds']:.0f} s"
            f" ({share(games, 'speech', 'seconds')}),"
            f" longest awards {max(game['awards'] for game in games):.1f} s,"
            f" she wins {share(games, 'her wins', 'her duels')}"
        )
    third = [evening[-1] for evening in played]
    print(f"Most speech in a third game: {max(g['speech'] / g['seconds'] for g in third):.1%}")
    later = [total(e[1:], "her wins") / max(total(e[1:], "her duels"), 1) for e in played]
    even = mean(0.4 <= hers <= 0.6 for hers in later)
    print(f"Families where she wins 40-60% after the first game: {even:.0%}")
    games = [game for evening in played for game in evening[1:]]
    print(
        "Others' duels given to her after the first game:",
        share(games, "taken by her", "others' duels"),
    )


def checked_out(baseline, folder):
    if Path(baseline).is_dir():
        return Path(baseline).resolve()
    archive = subprocess.run(
        ["git", "archive", baseline], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Path(folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", help="a commit, or the folder of a checkout")
    parser.add_argument("--families", type=int, default=60)
    options = parser.parse_args()
    count = options.families
    report("This box", evenings(ROOT, count))
    report("This box, with no slips", evenings(ROOT, count, slips=0))
    report("This box, and she only copies", evenings(ROOT, count, copies=True))
    if options.baseline:
        with tempfile.TemporaryDirectory() as folder:
            baseline = checked_out(options.baseline, folder)
            for ms in (SUGGESTED_MS, BY_HAND_MS):
                report(f"Baseline, {ms} ms", evenings(baseline, count, ms))
                report(
                    f"Baseline, {ms} ms, and she only copies",
                    evenings(baseline, count, ms, copies=True),
                )


if __name__ == "__main__":
    main()
