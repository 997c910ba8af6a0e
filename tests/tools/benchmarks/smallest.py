"""Runs each benchmark that needs no outside data at its smallest size, to show that it still runs.

Figures from so short a run mean nothing, so one that misses its limit is let pass.
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.tools.benchmarks import MISSED

IN_REAL_TIME = {
    "buzzers": "--duels 6 --races 3 --throttled 2 --idle 1",
    "sight_live": "--seconds 10 --height 720",
}
OTHERS = {
    "hard_moments": "",
    "sight_games": "--rows easy everything --seconds 3",
    "power_cuts": "--kills 10",
    "families": "--families 3",
    "random_inputs": "--inputs 3000",
    "records": "--games 1",
    "screens": "--tours 1 --sizes 1",
    "largest_records": "--lines 50",
    "untidy_table": "--games 1",
    "computer_games": "--games 5",
}
NEED_OUTSIDE_DATA = {"calls", "evenings", "shouts_live", "sight_photographs"}
RUN_BY_OTHERS = {"buzzers_baseline", "family_evening", "smallest"}


def runs(name):
    began, options = time.monotonic(), (IN_REAL_TIME | OTHERS)[name].split()
    done = subprocess.run(
        [sys.executable, "-m", f"{__package__}.{name}", *options], capture_output=True, text=True
    )
    has_run = done.returncode in (0, MISSED)
    outcome = "ran" if has_run else f"FAILED\n{done.stdout}{done.stderr}"
    print(f"{name}, {time.monotonic() - began:.0f} s: {outcome}", flush=True)
    return has_run


def main():
    files = Path(__file__).parent.glob("*.py")
    programs = {path.stem for path in files if "__main__" in path.read_text()}
    if unlisted := programs - {*IN_REAL_TIME, *OTHERS} - NEED_OUTSIDE_DATA - RUN_BY_OTHERS:
        return f"Give these benchmarks a smallest size: {sorted(unlisted)}"
    alone = [*map(runs, IN_REAL_TIME)]
    with ThreadPoolExecutor(2) as pool:
        return not all([*alone, *pool.map(runs, OTHERS)])


if __name__ == "__main__":
    sys.exit(main())
