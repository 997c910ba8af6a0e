"""Random inputs over every screen: no crash, always a way out, and no growth in memory."""

import argparse
import gc
import logging
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

import psutil
import pygame

from referee.app.hardware import new_painter
from referee.ui.scene import Scene
from tests.app.bench import Bench, find_outputs
from tests.app.monkey import Monkey
from tests.tools.benchmarks import MISSED

STRETCH = 125  # inputs between looks for the way out
WITH_ONE_MONKEY = 2500  # inputs, before the camera starts or stops reporting
DRAWN = 5  # one input in this many is followed by a frame
MOST_GROWTH = 1.05  # from a tenth of the inputs (the baseline) to all of them


def scenes(kind=Scene):
    """Those that nothing else is built on, and so must be seen themselves."""
    below = [leaf for each in kind.__subclasses__() for leaf in scenes(each)]
    return below or [kind]


def main(folder, inputs):
    logging.disable(logging.WARNING)  # or each pretended fault would be printed
    table, visits, megabytes = find_outputs(Bench(folder)), Counter(), []
    monkeys = [Monkey(table, seed=0), Monkey(table, seed=1, has_a_camera=True)]
    surface, painter = pygame.Surface((480, 320)), new_painter()
    for done in range(1, inputs + 1):
        monkey = monkeys[done // WITH_ONE_MONKEY % 2]
        visits[type(table.box.scene)] += 1
        monkey.act()
        if done % DRAWN == 0:
            painter.draw(surface, table.screen, table.now)
        if done % STRETCH == 0:
            monkey.find_the_way_out()
            table.press(*[1] * monkey.rng.randrange(9))  # or most games would be the same again
        if done % (inputs // 10) == 0:
            gc.collect()
            memory = psutil.Process().memory_info()
            # The kernel may drop a library's pages at any time, and that would hide a leak.
            megabytes.append((memory.rss - memory.shared) / 1e6)
            print(
                f"{done} inputs: {megabytes[-1]:.1f} MB, {sys.getallocatedblocks()} Python"
                f" allocations, {threading.active_count()} threads",
                flush=True,
            )
    table.close()
    unseen = [kind.__name__ for kind in scenes() if not visits[kind]]
    print(f"{len(visits)} kinds of scene, {len(table.box.archive.names())} games; unseen: {unseen}")
    return MISSED if unseen or megabytes[-1] > megabytes[0] * MOST_GROWTH else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), parser.parse_args().inputs))
