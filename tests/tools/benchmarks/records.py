"""History and start-up with many games, beside a box with one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.app.bench import BARN, Bench

REFEREE = [sys.executable, "-m", "referee"]


# A child's peak memory starts at its parent's, so a small process starts and measures the command.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def measured(*words):
    """Seconds and megabytes for a whole command."""
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, *REFEREE, *words])
    return tuple(map(float, printed.split()))


def seconds_to_ready(state):
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock", "SDL_VIDEODRIVER": "dummy"}
    command = [*REFEREE, "play", "--json", "--state-dir", state]
    began = time.perf_counter()
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as box:
        assert json.loads(box.stdout.readline()) == {"event": "ready"}
        seconds = time.perf_counter() - began
        box.terminate()
    return seconds


def a_record(folder, duels):
    """As the box writes it, with its ruling lines."""
    table, rng = Bench(folder, "Lily:chick,Noah:cow,Mia:pig"), Random(0)
    for _ in range(duels):
        table.duel(*rng.sample([1, 2, 3], 2), gap_ms=rng.uniform(10, 900))
    for _ in range(3):
        table.token()
    table.press(1, BARN)
    table.close()
    return table.box.archive.latest()


def main(folder, most):
    usual = a_record(folder / "usual", 30).read_text()
    for games in sorted({1, most}):
        state = folder / f"family-{games}"
        (state / "games").mkdir(parents=True)
        for number in range(1, games + 1):
            text = usual.replace('"id":"', f'"id":"{number}')  # or it would count as a copy
            (state / "games" / f"{number:06}-crazy-farm.jsonl").write_text(text)
        first, _ = measured("history", "--state-dir", state)
        usually = median(measured("history", "--state-dir", state)[0] for _ in range(5))
        ready = median(seconds_to_ready(state) for _ in range(5))
        print(
            f"{games} games: ready in {ready:.2f} s; history in {usually:.2f} s,"
            f" or {first:.2f} s if it has never seen any of them"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="that a family has stored")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().games)
