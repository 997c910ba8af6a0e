"""How long a frame takes to draw: `python -m tests.tools.benchmarks.screens`.

Each gallery screen is drawn by a new painter, which is also what every frame would cost with
nothing kept, and then again and again. The floor is one plain copy of a whole frame.
Times are this thread's processor time, so other programs disturb them less.
"""

import argparse
import statistics
import time

import psutil
import pygame

from referee.app.hardware import new_painter
from referee.ui.views import Notice, Screen
from tests.tools.gallery import GALLERY, START

SIZES = ((320, 240), (800, 480), (1920, 1080))
FRAMES = 30


def milliseconds(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return (time.thread_time() - start) * 1000


def summary(times):
    return f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"


def time_frames(size):
    surface, copy = pygame.Surface(size), pygame.Surface(size)
    first, warm = [], []
    for screen in GALLERY.values():
        painter = new_painter()
        first.append(milliseconds(painter.draw, surface, screen, START))
        moments = (START + frame / FRAMES for frame in range(FRAMES))
        times = [milliseconds(painter.draw, surface, screen, now) for now in moments]
        warm.append(statistics.median(times))
    floor = [milliseconds(copy.blit, surface, (0, 0)) for _ in range(FRAMES)]
    print(f"{size[0]}x{size[1]}, over {len(GALLERY)} screens")
    print(f"  first frame: {summary(first)}")
    print(f"  warm frame:  {summary(warm)}")
    print(f"  plain copy:  {summary(floor)}")


def weigh(tours):
    surface, painter, process = pygame.Surface((800, 480)), new_painter(), psutil.Process()
    before = process.memory_info().rss
    for tour in range(1, tours + 1):
        notices = (Screen(Notice("timer", f"{tour}.{count} ms")) for count in range(200))
        for screen in (*GALLERY.values(), *notices):
            painter.draw(surface, screen, START)
        if tour in (1, tours):
            grown = (process.memory_info().rss - before) / 1e6
            print(f"memory at 800x480 after tour {tour} of every screen: +{grown:.1f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=10, help="of every screen, for the memory")
    parser.add_argument("--sizes", type=int, default=len(SIZES), help="from the smallest")
    asked = parser.parse_args()
    weigh(asked.tours)
    for size in SIZES[: asked.sizes]:
        time_frames(size)
